package io.github.fbcp.internal.plan;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.Mode;
import io.github.fbcp.Route;
import io.github.fbcp.internal.batch.BatchSize;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.route.Hints;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How rows are sent, and what becomes of those that the table has.
 *
 * @param key empty for the table's primary key
 */
public record Writing(
    Mode mode,
    boolean recreate,
    boolean allowEmpty,
    List<String> key,
    @Nullable String latestBy,
    BatchSize batchSize,
    int streams,
    boolean commitEachBatch,
    Hints hints,
    Route route) {
  private static final int MOST_STREAMS = 32;

  public Writing {
    if (streams < 1 || streams > MOST_STREAMS) {
      throw Failure.usage("the number of streams is from 1 to " + MOST_STREAMS);
    } else if (recreate && mode != Mode.OVERWRITE) {
      throw Failure.usage("--recreate goes with --mode overwrite");
    } else if ((!key.isEmpty() || latestBy != null) && mode != Mode.MERGE) {
      throw Failure.usage("--key and --latest-by go with --mode merge");
    } else if (commitEachBatch && mode != Mode.APPEND) {
      throw Failure.usage(
          "an overwrite or a merge is one commit, so --commit batch and --flush-every are only for appending");
    }
  }

  /** An export that failed often leaves an empty file, which must not empty the table. */
  public void checkNotEmpty(long rows) {
    if (rows == 0 && mode == Mode.OVERWRITE && !allowEmpty) {
      throw new Failure(
              ErrorCode.SOURCE_EMPTY,
              "the source has no good rows, so the overwrite would empty the table")
          .use("--allow-empty if that is meant");
    }
  }
}
