package io.github.fbcp.internal.storage;

import static java.util.Objects.requireNonNull;

import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Threads;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** One block on its way to or from storage, on a thread of its own. */
final class BlockTransfer {
  private final FutureTask<byte[]> task;

  BlockTransfer(Callable<byte[]> request) {
    task = new FutureTask<>(request);
    Threads.start("fbcp-storage", task);
  }

  /** Returns the block's bytes. */
  byte[] await(Cancellation cancellation) {
    try (Cancellation.Hook hook = cancellation.onCancel(this::abandon)) {
      return task.get();
    } catch (ExecutionException e) {
      throw Failure.of(requireNonNull(e.getCause()));
    } catch (CancellationException e) {
      throw Failure.cancelled();
    } catch (InterruptedException e) {
      abandon();
      throw Failure.of(e);
    }
  }

  void abandon() {
    task.cancel(true);
  }
}
