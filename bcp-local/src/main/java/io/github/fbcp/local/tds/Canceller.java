package io.github.fbcp.local.tds;

import io.github.fbcp.local.engine.Session;
import io.github.fbcp.local.tds.transport.Channel;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Cancels a running request when its client sends ATTENTION or leaves. The connection's own thread
 * is busy then, so another calls {@link #check}, and the lock keeps the two from reading at once.
 */
final class Canceller {
  /** Quick requests are not worth a look at the socket. */
  private static final long GRACE_NANOS = Duration.ofMillis(20).toNanos();

  private final Channel channel;
  private @Nullable Session watched;
  private long sinceNanos;
  private boolean cancelled;

  Canceller(Channel channel) {
    this.channel = channel;
  }

  synchronized void watch(Session session) {
    watched = session;
    sinceNanos = System.nanoTime();
    cancelled = false;
  }

  synchronized void stopWatching() {
    watched = null;
  }

  synchronized boolean isCancelled() {
    return cancelled;
  }

  synchronized void check() {
    if (watched != null && System.nanoTime() - sinceNanos > GRACE_NANOS && channel.hasNews()) {
      cancelled = true;
      watched.cancel();
    }
  }
}
