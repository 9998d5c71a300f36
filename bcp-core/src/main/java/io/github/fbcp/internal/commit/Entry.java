package io.github.fbcp.internal.commit;

import io.github.fbcp.internal.batch.Tally;
import io.github.fbcp.internal.failure.Failure;

/**
 * What one row of the ledger says, besides who wrote it and when.
 *
 * @param step counts the stagings and commits under one claim
 * @param tally all that the load had come to, not only in this step
 * @param detail the work tables of a staging, the place of a file, or the cause of a failure
 * @param rejects the journal of rejected rows
 */
public record Entry(
    Event event, long step, Tally tally, String fingerprint, String detail, Journal rejects) {

  /** The fingerprint of a writer's commit, whose detail is its offset. */
  public static final String OF_WRITER = "writer";

  /** The fingerprint of a commit that left out rows which the target had, and added the rest. */
  public static final String OF_OVERLAP = "overlap";

  /** Says that a run has taken its claim. */
  static final Entry START = of(Event.START, "");

  /** Stored by name. */
  public enum Event {
    START,
    /** Batches are safe in work tables. */
    STAGED,
    /** The target has changed, and more rows may follow. */
    COMMIT,
    /** The target has changed for the last time. */
    FINISH,
    /** The target holds a file, for loads of new files only. */
    FILE,
    FAILURE
  }

  /** A file on the machine that ran the load, and how much of it counts. */
  public record Journal(String path, long bytes) {
    public static final Journal NONE = new Journal("", 0);
  }

  /** Says that a run has ended with this failure. */
  public static Entry of(Failure failure) {
    return of(Event.FAILURE, failure.code().name());
  }

  private static Entry of(Event event, String detail) {
    return new Entry(event, 0, Tally.NONE, "", detail, Journal.NONE);
  }

  public boolean changedTarget() {
    return event == Event.COMMIT || event == Event.FINISH;
  }
}
