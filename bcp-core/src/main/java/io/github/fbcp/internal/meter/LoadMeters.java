package io.github.fbcp.internal.meter;

import io.github.fbcp.internal.batch.Tally;
import io.github.fbcp.internal.type.TableName;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns one run's totals into its table's counters, and logs its commits. */
public final class LoadMeters {
  private static final Logger LOG = LoggerFactory.getLogger(LoadMeters.class);

  private final TableName name;
  private final Meters.OfTable table;
  private volatile Tally committed = Tally.NONE;
  private long mostRejected;

  public LoadMeters(Meters meters, TableName name) {
    this.name = name;
    table = meters.of(name);
  }

  public Meters.OfTable table() {
    return table;
  }

  /** What earlier runs have committed is not this one's to count. */
  public void startFrom(Tally earlier) {
    committed = earlier;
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
  }

  long committedBytes() {
    return committed.bytes();
  }
}
