package io.github.fbcp.internal.transfer;

import io.github.fbcp.internal.batch.Tally;
import io.github.fbcp.internal.commit.Entry;
import io.github.fbcp.internal.commit.WorkTable;
import java.util.List;

/**
 * A point in the source up to which the rows are safe: in the target, or in work tables.
 *
 * @param step the ledger's last step by then
 * @param staged the work tables that wait to be published
 */
public record Checkpoint(
    long step, Tally tally, Entry.Journal rejects, List<WorkTable> staged, boolean finished) {

  public static final Checkpoint START =
      new Checkpoint(0, Tally.NONE, Entry.Journal.NONE, List.of(), false);

  public static Checkpoint of(Entry entry, long step, List<WorkTable> staged) {
    return new Checkpoint(
        step, entry.tally(), entry.rejects(), staged, entry.event() == Entry.Event.FINISH);
  }
}
