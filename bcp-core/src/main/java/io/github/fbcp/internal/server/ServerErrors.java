package io.github.fbcp.internal.server;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Causes;
import io.github.fbcp.internal.failure.Failure;
import java.sql.SQLException;

/** Turns the driver's exceptions into failures. */
public final class ServerErrors {
  private ServerErrors() {}

  public static Failure explain(SQLException e) {
    // A failure that a bulk copy's source threw comes back wrapped.
    return Causes.find(e, Failure.class).orElseGet(() -> explainRoot(root(e)));
  }

  private static Failure explainRoot(SQLException root) {
    if (String.valueOf(root.getSQLState()).startsWith("08")) {
      return new Failure(
          ErrorCode.CONNECTION_FAILED, "the connection was lost: " + message(root), root);
    }
    String number = root.getErrorCode() == 0 ? "" : " with error " + root.getErrorCode();
    return new Failure(
        ErrorCode.SERVER_ERROR, "the server refused" + number + ": " + message(root), root);
  }

  /** The number of the server's error behind a failure, or 0. */
  public static int number(Failure failure) {
    return failure.getCause() instanceof SQLException cause ? cause.getErrorCode() : 0;
  }

  private static SQLException root(SQLException e) {
    return e.getErrorCode() == 0 && e.getCause() instanceof SQLException cause ? root(cause) : e;
  }

  static String message(SQLException e) {
    // The driver puts the first before an error that comes among a result's rows.
    return String.valueOf(e.getMessage())
        .replaceFirst("^[^.]*\\(Done status \\d+\\)\\. (?=\\S)", "")
        .replaceAll("\\s*ClientConnectionId:\\S+", "")
        .strip();
  }
}
