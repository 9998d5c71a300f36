package io.github.fbcp.internal.commit;

import io.github.fbcp.internal.server.Session;
import java.util.List;

/** Ends transactions, and finds out afterwards what became of one whose reply never came. */
public interface Committer {
  /**
   * What a new connection has found.
   *
   * @param landed whether the step in question was committed
   * @param held whether this run may still commit
   */
  record Settled(boolean landed, boolean held) {}

  /**
   * Adds the entries to the transaction and commits it. After any failure, {@link #settle}.
   *
   * @param rowsAdded how many rows it appends to the target
   * @param bytes how much the server has to work through
   */
  void commit(
      Session session, Transaction changes, List<Entry> entries, long rowsAdded, long bytes);

  /** Shuts out whatever the run has in flight, and looks for the step. */
  Settled settle(Session session, long step);

  /** An expression that changes if rows reach the target outside a commit. */
  String unrecordedRows();
}
