package io.github.fbcp.internal.load;

import io.github.fbcp.Progress;
import io.github.fbcp.internal.batch.Feed;
import io.github.fbcp.internal.batch.Reject;
import io.github.fbcp.internal.batch.Tally;
import io.github.fbcp.internal.meter.LoadGauges;
import io.github.fbcp.internal.meter.LoadMeters;
import io.github.fbcp.internal.rejects.Rejects;
import java.util.function.Consumer;

/** Takes rejected rows as they are read, stops the load at one too many, and reports progress. */
record Watcher(
    Rejects rejects,
    long maxErrors,
    long sourceBytes,
    LoadMeters meters,
    LoadGauges gauges,
    Consumer<Progress> listener)
    implements Feed.Listener {

  @Override
  public void rejected(Reject reject, long count) {
    rejects.add(reject);
    meters.rejected(count);
    reject.checkAllowed(count, maxErrors);
  }

  @Override
  public void advanced(Tally tally, long progress) {
    gauges.advanced(tally);
    listener.accept(new Progress(tally.rows(), progress, sourceBytes));
  }

  @Override
  public void drawn(long rows, long bytes) {
    meters.table().sent(rows, bytes);
  }
}
