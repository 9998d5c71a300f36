package io.github.fbcp.internal.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.fbcp.internal.failure.Failure;
import java.io.IOException;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class InOrderTest {
  private final AtomicInteger started = new AtomicInteger();

  @Test
  void givesResultsAndTheFirstFailureInTheOrderOfTheJobs() {
    Random random = new Random(1);
    InOrder.Jobs<Integer> jobs =
        () -> {
          int job = started.getAndIncrement();
          int nanos = random.nextInt(500_000);
          return results -> {
            for (int i = 0; i < 3; i++) {
              LockSupport.parkNanos(nanos);
              results.add(3 * job + i, 20 << 20);
            }
            if (job >= 100) {
              throw new IOException("job " + job);
            }
          };
        };
    try (InOrder<Integer> inOrder = new InOrder<>(jobs, 8)) {
      inOrder.start();
      for (int i = 0; i < 303; i++) {
        assertThat(inOrder.take()).isEqualTo(i);
        assertThat(started.get()).as("jobs ahead").isLessThanOrEqualTo(i / 3 + 18);
      }
      assertThatThrownBy(inOrder::take).hasMessageContaining("job 100");
    }
  }

  @Test
  void closingWakesTheTakerWhileAJobIsStuck() {
    CompletableFuture<Integer> stuck = new CompletableFuture<>();
    InOrder<Integer> inOrder = new InOrder<>(() -> results -> results.add(stuck.join(), 0), 2);
    inOrder.start();
    CompletableFuture<Integer> taken = CompletableFuture.supplyAsync(inOrder::take);
    inOrder.close();
    assertThatThrownBy(taken::join)
        .cause()
        .isInstanceOf(Failure.class)
        .hasMessageContaining("cancelled");
    stuck.complete(0);
  }
}
