package io.github.fbcp.internal.failure;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Lets another thread stop a load, by closing whatever it may be blocked on. */
public final class Cancellation {
  /** Ends an action's registration. */
  public interface Hook extends AutoCloseable {
    @Override
    void close();
  }

  private final Set<Runnable> actions = ConcurrentHashMap.newKeySet();
  private final CountDownLatch cancelled = new CountDownLatch(1);

  public void cancel() {
    cancelled.countDown();
    actions.forEach(Runnable::run);
  }

  public boolean isCancelled() {
    return cancelled.getCount() == 0;
  }

  /** Throws if the load has been cancelled or its thread interrupted. */
  public void check() {
    if (isCancelled() || Thread.currentThread().isInterrupted()) {
      throw Failure.cancelled();
    }
  }

  /** Waits, unless the load is cancelled first. */
  public void pause(Duration time) {
    try {
      if (cancelled.await(time.toMillis(), TimeUnit.MILLISECONDS)) {
        throw Failure.cancelled();
      }
    } catch (InterruptedException e) {
      throw Failure.of(e);
    }
  }

  /** Runs the action on cancelling, or at once if that has happened. It may run twice. */
  public Hook onCancel(Runnable action) {
    actions.add(action);
    if (isCancelled()) {
      action.run();
    }
    return () -> actions.remove(action);
  }
}
