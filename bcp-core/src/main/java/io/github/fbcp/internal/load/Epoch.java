package io.github.fbcp.internal.load;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.commit.Entry;
import io.github.fbcp.internal.commit.Ledger;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import java.util.List;
import org.slf4j.LoggerFactory;

/** One of a stream's epochs, with the count of rows that the query gave for it. */
record Epoch(long number, long rows) {
  /** The one that was committed last. Before the first, its number is -1. */
  static Epoch last(List<Ledger.Recorded> state) {
    return state.stream()
        .map(Ledger.Recorded::entry)
        .filter(entry -> entry.fingerprint().equals(Entry.OF_WRITER))
        .map(entry -> entry.detail().split(" ", -1))
        .map(words -> new Epoch(Long.parseLong(words[0]), Long.parseLong(words[1])))
        .findFirst()
        .orElse(new Epoch(-1, 0));
  }

  /** Spark repeats only its last epoch. Earlier ones would be cut from the source anew. */
  void checkNotBefore(Epoch last) {
    if (number < last.number) {
      throw new Failure(
              ErrorCode.ID_USED,
              "the table has this stream's epoch %s, but its checkpoint has gone back to epoch %s"
                  .formatted(last.number, number))
          .advise("Restore the latest checkpoint, or start a new one after what the table holds.");
    }
  }

  /**
   * It is not refused: a join with a table that has changed repeats an epoch so, and loses nothing.
   */
  void warnIfOtherThan(Epoch committed, String loadId) {
    if (rows != committed.rows) {
      LoggerFactory.getLogger(Epoch.class)
          .warn(
              "Epoch {} of {} was committed with {}, and is skipped though it now has {}. If the checkpoint was restored or edited, rows may be missing or doubled.",
              number,
              loadId,
              Wording.count(committed.rows, "row"),
              rows);
    }
  }

  /** As the ledger keeps it. */
  String detail() {
    return number + " " + rows;
  }
}
