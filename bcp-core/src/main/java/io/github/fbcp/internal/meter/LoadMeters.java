package io.github.fbcp.internal.meter;

import io.github.fbcp.internal.batch.Tally;
import io.github.fbcp.internal.type.TableName;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns one load's running totals into its table's meters, and logs its commits. */
public final class LoadMeters implements Meters.Backlog, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(LoadMeters.class);

  private record Waiting(long bytes, long since) {}

  private final TableName name;
  private final Meters.OfTable table;
  private final Meters.Handle gauges;
  private volatile @Nullable Waiting waiting;
  private Tally committed = Tally.NONE;
  private long mostRejected;

  public LoadMeters(Meters meters, TableName name) {
    this.name = name;
    table = meters.of(name);
    gauges = table.watch(this);
  }

  public Meters.OfTable table() {
    return table;
  }

  /** What earlier runs have committed is not this one's to count. */
  public void startFrom(Tally earlier) {
    committed = earlier;
  }

  public void advanced(Tally tally) {
    Waiting before = waiting;
    long bytes = tally.bytes() - committed.bytes();
    if (bytes > 0) {
      waiting = new Waiting(bytes, before == null ? System.nanoTime() : before.since);
    }
  }

  /** Takes the row's place among the rejected ones, since a retry meets them again. */
  public void rejected(long count) {
    if (count > mostRejected) {
      mostRejected = count;
      table.rejected();
    }
  }

  public void committed(Tally tally, Duration time) {
    long rows = tally.rows() - committed.rows();
    table.committed(rows, tally.bytes() - committed.bytes(), time);
    LOG.debug("Committed {} rows to {} in {} ms", rows, name, time.toMillis());
    committed = tally;
    waiting = null;
  }

  @Override
  public long bytes() {
    Waiting now = waiting;
    return now == null ? 0 : now.bytes;
  }

  @Override
  public Duration age() {
    Waiting now = waiting;
    return now == null ? Duration.ZERO : Duration.ofNanos(System.nanoTime() - now.since);
  }

  @Override
  public void close() {
    gauges.close();
  }
}
