package io.github.fbcp.internal.server;

import static java.util.Objects.requireNonNull;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.type.TableName;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Short work on a server other than a load. Each step is tried again after a passing fault. */
public final class Errand implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final int RETRIES = 5;

  private final Sessions sessions;
  private final Retries retries;
  private final Cancellation.Hook stopping;

  public Errand(Connector connector, Cancellation cancellation) {
    sessions = new Sessions(connector, PATIENCE);
    retries = new Retries(sessions, RETRIES, cancellation);
    stopping = cancellation.onCancel(sessions::dropAll);
  }

  /** Reads a table's name. It connects only if the name has a database to check. */
  public static TableName tableName(String text, Connector connector, Cancellation cancellation) {
    return TableName.parse(
        text,
        () -> {
          try (Errand errand = new Errand(connector, cancellation)) {
            return errand.database();
          }
        });
  }

  public TableName tableName(String text) {
    return TableName.parse(text, this::database);
  }

  private String database() {
    return get(session -> session.row("SELECT DB_NAME()", row -> row.getString(1)));
  }

  public Sessions sessions() {
    return sessions;
  }

  /** Runs a step that does no harm if it runs twice. */
  public void run(Consumer<Session> step) {
    retries.run(fault -> step.accept(sessions.main()));
  }

  /** The same, for a step with a result. */
  public <T> T get(Function<Session, T> step) {
    AtomicReference<@Nullable T> result = new AtomicReference<>();
    run(session -> result.set(step.apply(session)));
    return requireNonNull(result.get());
  }

  /** Whether the server itself said no, and would say so again. */
  public boolean isRefusal(Failure failure) {
    return failure.code() == ErrorCode.SERVER_ERROR
        && ServerErrors.number(failure) != 0
        && !retries.isTransient(failure);
  }

  @Override
  public void close() {
    stopping.close();
    sessions.close();
  }
}
