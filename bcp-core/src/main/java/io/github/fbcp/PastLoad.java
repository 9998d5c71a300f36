package io.github.fbcp;

import java.time.Instant;
import java.util.Optional;

/**
 * A load as the ledger knows it. Times are by the server's clock.
 *
 * @param rowsLoaded the committed rows, of all its runs
 * @param runs how often it was started, less the runs that {@link Warehouse#clean} has pruned
 * @param cause the name of the {@link ErrorCode} that ended its last run, if that failed
 */
public record PastLoad(
    String id,
    String table,
    State state,
    Instant started,
    Instant lastActive,
    long rowsLoaded,
    long rowsRejected,
    int runs,
    Optional<String> cause) {

  /** How far a load has come. */
  public enum State {
    /** All of it is committed. */
    FINISHED,
    /** Its last run has not ended: it is running, or it was killed. */
    UNFINISHED,
    /** It stopped with some rows committed. */
    PARTIAL,
    /** It failed with nothing committed. */
    FAILED,
    /** It committed nothing and recorded no failure, as when there are no new files. */
    NOTHING_LOADED
  }
}
