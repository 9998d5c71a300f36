package io.github.fbcp.internal.transfer;

import io.github.fbcp.internal.batch.Tally;
import io.github.fbcp.internal.commit.Entry;
import java.util.List;

/** What a run's commits record in the ledger, and what must go back with the rows on a retry. */
public interface Bookkeeping {
  /** Takes what the step would record of the rows alone. The first entry stands for the step. */
  List<Entry> entries(Entry.Event event, long step, Tally tally, String detail);

  default void rewindTo(Checkpoint point) {}

  /** Completes a commit's entry, once it is known how many rows the commit writes. */
  default Entry withRowsWritten(Entry commit, long rows) {
    return commit;
  }
}
