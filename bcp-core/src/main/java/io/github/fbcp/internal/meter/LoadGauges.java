package io.github.fbcp.internal.meter;

import io.github.fbcp.internal.batch.Tally;
import java.time.Duration;

/** Shows what one load has read and not yet committed, until it is closed. */
public final class LoadGauges implements Meters.Backlog, AutoCloseable {
  /** Takes all the bytes read, committed or not, and when the first uncommitted one was. */
  private record Read(long bytes, long sinceNanos) {}

  private final LoadMeters meters;
  private final Meters.Handle handle;
  private volatile Read read = new Read(0, 0);

  public LoadGauges(LoadMeters meters) {
    this.meters = meters;
    handle = meters.table().watch(this);
  }

  public void advanced(Tally tally) {
    if (tally.bytes() > meters.committedBytes()) {
      read = new Read(tally.bytes(), bytes() > 0 ? read.sinceNanos : System.nanoTime());
    }
  }

  @Override
  public long bytes() {
    return Math.max(0, read.bytes - meters.committedBytes());
  }

  @Override
  public Duration age() {
    return bytes() == 0 ? Duration.ZERO : Duration.ofNanos(System.nanoTime() - read.sinceNanos);
  }

  @Override
  public void close() {
    handle.close();
  }
}
