package io.github.fbcp.internal.source.jdbc;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;

/** Turns what drivers throw into failures. */
record Faults(UnaryOperator<Exception> withoutSecrets) {
  /** For objects that the caller connected, whose secrets we never had. */
  static final Faults AS_THROWN = new Faults(UnaryOperator.identity());

  <T> T guard(Callable<T> call) {
    try {
      return call.call();
    } catch (Exception e) {
      throw failure(e);
    }
  }

  Failure failure(Exception thrown) {
    return failure("reading from the source failed", thrown);
  }

  Failure failure(String problem, Exception thrown) {
    if (thrown instanceof Failure || thrown instanceof InterruptedException) {
      return Failure.of(thrown);
    }
    Exception cause = withoutSecrets.apply(thrown);
    String said = Objects.toString(cause.getMessage(), cause.toString());
    // PostgreSQL's position counts in our statement, not in the user's.
    List<String> lines =
        said.lines().map(String::strip).filter(line -> !line.startsWith("Position: ")).toList();
    return new Failure(
        ErrorCode.SOURCE_UNREADABLE, problem + ": " + String.join(" ", lines), cause);
  }
}
