package io.github.fbcp.internal.transfer;

import io.github.fbcp.internal.server.Session;
import io.github.fbcp.internal.server.Sessions;
import java.util.Optional;

/** A way for rows to reach the target. */
public interface Way {
  /** Takes the load to its next safe point. */
  void step();

  /** Why the target may hold rows of an attempt that failed, if it may. */
  default Optional<String> doubt() {
    return Optional.empty();
  }

  /** Looks for such rows, and returns whether the failed attempt's rows may be sent again. */
  default boolean checkRolledBack(Session session) {
    return true;
  }

  /** Does what is left to do once the last commit has landed. */
  default void finish(Sessions sessions) {}
}
