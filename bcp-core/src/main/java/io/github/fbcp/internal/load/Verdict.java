package io.github.fbcp.internal.load;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.LoadResult;
import io.github.fbcp.internal.batch.Tally;
import io.github.fbcp.internal.commit.Transaction;
import io.github.fbcp.internal.commit.WorkTable;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.source.StoredPart;
import io.github.fbcp.internal.transfer.Checkpoint;
import io.github.fbcp.internal.transfer.Commits;
import io.github.fbcp.internal.transfer.Shipment;
import io.github.fbcp.internal.transfer.Way;
import java.util.List;
import java.util.Locale;

/**
 * What a load that has failed knows of its table.
 *
 * @param doubt why it cannot say more, or nothing
 * @param unsettled whether a commit may yet land
 * @param finishable whether a run under the same id would finish the load
 * @param kept the work tables that another run can go on from
 */
record Verdict(
    Failure failure,
    LoadResult.Status status,
    Checkpoint committed,
    String doubt,
    boolean unsettled,
    boolean finishable,
    List<WorkTable> kept) {

  static Verdict beforeAnyRow(Failure failure) {
    return new Verdict(
        failure, LoadResult.Status.FAILED, Checkpoint.START, "", false, false, List.of());
  }

  static Verdict of(Failure cause, Shipment shipment, Way way) {
    Commits commits = shipment.commits();
    Failure failure =
        commits.superseded()
            ? new Failure(
                ErrorCode.SUPERSEDED, "another run, or fbcp clean, has taken this load over", cause)
            : cause;
    String doubt =
        commits.inDoubt() ? "Whether the last commit landed is not known." : way.doubt().orElse("");
    LoadResult.Status sure =
        commits.changedTarget() ? LoadResult.Status.PARTIAL : LoadResult.Status.FAILED;
    List<WorkTable> staged = shipment.plan().recordsStaging() ? commits.safe().staged() : List.of();
    boolean begun =
        commits.inDoubt() || commits.committed().tally().rowsRead() > 0 || !staged.isEmpty();
    boolean repeatable =
        shipment.hasLedger() && way.doubt().isEmpty() && StoredPart.all(shipment.plan().parts());
    boolean finishable = begun && repeatable && (commits.inDoubt() || leavesAWayOn(failure));
    return new Verdict(
        failure,
        doubt.isEmpty() ? sure : LoadResult.Status.UNKNOWN,
        commits.committed(),
        doubt,
        commits.unsettled(),
        finishable,
        finishable || commits.superseded() ? staged : List.of());
  }

  /** Whether the same source, read in the same way, can get past the failure. */
  private static boolean leavesAWayOn(Failure failure) {
    return switch (failure.code()) {
      case CONNECTION_FAILED,
          SIGN_IN_FAILED,
          DATABASE_NOT_FOUND,
          SOURCE_UNREADABLE,
          REJECTS_UNWRITABLE,
          STORAGE_UNAVAILABLE,
          STORAGE_REFUSED,
          VERIFICATION_FAILED,
          CANCELLED ->
          true;
      // Work tables that have lost rows stay that way.
      case SERVER_ERROR -> !Transaction.Check.ROW_COUNT.stopped(failure);
      // A row can be set aside, but a merge's repeated key cannot.
      case BAD_ROW, BAD_VALUE -> failure.line() >= 0;
      default -> false;
    };
  }

  boolean superseded() {
    return failure.code() == ErrorCode.SUPERSEDED;
  }

  String sentences(String id) {
    String sure = whatIsSure(committed.tally());
    String again = "Running the load again with --id " + id;
    return sure
        + switch (status) {
          case PARTIAL ->
              finishable
                  ? again + " adds the rest, as long as the source is unchanged."
                  : "The rest are not, by this run.";
          case UNKNOWN ->
              finishable
                  ? doubt + " " + again + " finds out, and adds only what is missing."
                  : doubt + " Look in the table before loading again.";
          default -> sure.isEmpty() ? "Nothing was loaded." : "This run added none.";
        };
  }

  private static String whatIsSure(Tally tally) {
    if (tally.rowsRead() == 0) {
      return "";
    }
    String first = tally.rowsRead() == 1 ? "row" : Wording.count(tally.rowsRead(), "row");
    String verb = tally.rows() == 1 ? "is" : "are";
    return tally.rows() == tally.rowsRead()
        ? "The source's first " + first + " " + verb + " committed. "
        : String.format(
            Locale.ROOT, "Of the source's first %s, %,d %s committed. ", first, tally.rows(), verb);
  }
}
