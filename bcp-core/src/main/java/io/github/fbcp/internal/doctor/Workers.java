package io.github.fbcp.internal.doctor;

import static java.util.Objects.requireNonNull;

import io.github.fbcp.internal.failure.Failure;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;

/** Does a list of things on several threads, since each spends its time waiting for the server. */
final class Workers {
  private Workers() {}

  /**
   * Returns the results in the items' order, or throws a failure, once every thread has ended. The
   * work is also given its thread's number.
   */
  static <T, R> List<R> map(int threads, List<T> items, BiFunction<Integer, T, R> work) {
    AtomicInteger next = new AtomicInteger();
    Map<Integer, R> results = new ConcurrentSkipListMap<>();
    CompletableFuture<?>[] running = new CompletableFuture<?>[threads];
    Arrays.setAll(
        running,
        thread ->
            CompletableFuture.runAsync(
                () -> {
                  for (int i = next.getAndIncrement();
                      i < items.size();
                      i = next.getAndIncrement()) {
                    results.put(i, work.apply(thread, items.get(i)));
                  }
                },
                task -> new Thread(task, "fbcp-doctor-" + thread).start()));
    try {
      CompletableFuture.allOf(running).join();
    } catch (CompletionException e) {
      throw Failure.of(requireNonNull(e.getCause()));
    }
    return List.copyOf(results.values());
  }
}
