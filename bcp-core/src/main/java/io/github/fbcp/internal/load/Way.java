package io.github.fbcp.internal.load;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.server.Session;
import io.github.fbcp.internal.server.Sessions;

/** A way for rows to reach the target. */
interface Way {
  /** Takes the load to its next safe point. */
  void step();

  /** Whether the target may hold rows of an attempt that failed, as far as is known. */
  boolean mayHaveLeftRows();

  /** Looks for such rows, and returns whether the failed attempt's rows may be sent again. */
  boolean checkRolledBack(Session session, Failure cause);

  /** Does what is left to do once the last commit has landed. */
  default void finish(Sessions sessions) {}
}
