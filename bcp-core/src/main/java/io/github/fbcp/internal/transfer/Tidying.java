package io.github.fbcp.internal.transfer;

import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.server.Retries;
import io.github.fbcp.internal.server.Sessions;
import java.util.function.Consumer;

/**
 * Work on which no row depends. It is worth a few tries and no more, and never changes an outcome.
 *
 * @param onFailure is told of work that is left undone
 */
public record Tidying(Sessions sessions, Cancellation cancellation, Consumer<Failure> onFailure) {
  public static final int RETRIES = 3;

  /** Returns whether the work was done. */
  public boolean tryTo(Runnable work) {
    return tryTo(RETRIES, work);
  }

  /** The same, with another number of retries. */
  public boolean tryTo(int retries, Runnable work) {
    try {
      new Retries(sessions, retries, cancellation).run(fault -> work.run());
      return true;
    } catch (Failure failure) {
      onFailure.accept(failure);
      return false;
    }
  }
}
