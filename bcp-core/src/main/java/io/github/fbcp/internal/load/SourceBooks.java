package io.github.fbcp.internal.load;

import io.github.fbcp.internal.batch.Feed;
import io.github.fbcp.internal.batch.Tally;
import io.github.fbcp.internal.commit.Entry;
import io.github.fbcp.internal.plan.Series;
import io.github.fbcp.internal.rejects.Rejects;
import io.github.fbcp.internal.transfer.Bookkeeping;
import io.github.fbcp.internal.transfer.Checkpoint;
import io.github.fbcp.internal.type.Table;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The books of a load: which source its rows came from, and where its rejected ones are. */
record SourceBooks(
    Feed feed,
    Fingerprint fingerprint,
    Table table,
    Rejects rejects,
    NewFiles files,
    @Nullable Series series)
    implements Bookkeeping {
  @Override
  public List<Entry> entries(Entry.Event event, long step, Tally tally, String detail) {
    String print = fingerprint.of(tally, table);
    fingerprint.checkSourceUnchanged();
    boolean commits = event == Entry.Event.COMMIT;
    Entry.Event recorded = commits && feed.ended() ? Entry.Event.FINISH : event;
    List<Entry> entries = new ArrayList<>();
    entries.add(new Entry(recorded, step, tally, print, detail, rejects.sync()));
    entries.addAll(commits ? files.entries(step) : List.of());
    return entries;
  }

  @Override
  public void rewindTo(Checkpoint point) {
    fingerprint.checkSourceUnchanged();
    rejects.cutBackTo(point.rejects());
  }

  @Override
  public Entry withRowsWritten(Entry commit, long rows) {
    if (series == null) {
      return commit;
    }
    String print = rows < commit.tally().rows() ? Entry.OF_OVERLAP : commit.fingerprint();
    return new Entry(
        commit.event(),
        commit.step(),
        commit.tally(),
        print,
        series.position(rows),
        commit.rejects());
  }
}
