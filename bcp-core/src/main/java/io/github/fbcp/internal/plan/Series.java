package io.github.fbcp.internal.plan;

import io.github.fbcp.internal.commit.Overlap;
import io.github.fbcp.internal.server.Session;
import io.github.fbcp.internal.type.Table;
import org.jspecify.annotations.Nullable;

/**
 * Makes a load one of a series under one claim, each of which commits once and goes on from the
 * position that the one before it committed. A copy job has a series for each table.
 */
public interface Series {
  String loadId();

  String claimKey();

  /** The last step under the claim when the position was read. Any other makes it out of date. */
  long step();

  /** Refuses a target, or the lack of one, of which the position is not true. */
  void checkTarget(@Nullable Table found);

  /** The step before which the ledger's files have been forgotten. */
  long filesSince();

  /** What the ledger calls the file that has this identity. */
  String place(String identity);

  /** Whether the table's rows go in the commit that brings the new ones, whatever the mode. */
  boolean replaces();

  /** How to append rows of which the table may have some, or null if it has none of them. */
  @Nullable Overlap overlap();

  /** Whether the source has the column {@link Merge#DELETED}. */
  boolean deletes();

  /** Has the last word before rows that wait in work tables reach the target. */
  void checkBeforePublishing(Session session);

  /** The position to commit with that many rows. */
  String position(long rowsWritten);
}
