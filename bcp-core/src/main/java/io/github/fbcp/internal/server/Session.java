package io.github.fbcp.internal.server;

import static java.util.stream.Collectors.joining;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.type.TableName;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** One connection, in auto-commit mode: transactions are begun and ended in so many words. */
public final class Session implements AutoCloseable {
  /** A server is taken to work through what it has been sent at least this fast. */
  private static final long NANOS_PER_BYTE = 200;

  private static final long NANOS_TO_WAKE = 500_000_000;

  /** Reads the row that a result is on. */
  @FunctionalInterface
  public interface RowMapper<T> {
    T map(ResultSet row) throws SQLException;
  }

  /** Since when the server has been waited for, and how much it may have to do. */
  private record Wait(long since, long bytes) {}

  /** A session stays busy after a request that failed, since what that left is not known. */
  private enum State {
    IDLE,
    BUSY,
    ENDED
  }

  private final Connection connection;
  private final Tenure tenure;
  private final AtomicReference<State> state = new AtomicReference<>(State.IDLE);
  private volatile @Nullable Wait waiting;
  private volatile @Nullable Duration stalledFor;

  public Session(Connection connection) {
    this(connection, new Tenure.Own(connection, List.of()));
  }

  Session(Connection connection, Tenure tenure) {
    this.connection = connection;
    this.tenure = tenure;
  }

  /** Begins a request. Call {@link #finished} once it has succeeded. */
  public Connection connection() throws SQLException {
    // By now a pool may have given the connection to somebody else.
    if (state.updateAndGet(now -> now == State.ENDED ? now : State.BUSY) == State.ENDED) {
      throw new SQLException("The connection is closed.", "08S01");
    }
    return connection;
  }

  public void finished() {
    state.compareAndSet(State.BUSY, State.IDLE);
  }

  public void execute(String sql) {
    query(sql, row -> true);
  }

  /** Runs a batch that selects one number. */
  public long number(String sql) {
    return row(sql, row -> row.getLong(1));
  }

  /** Runs a batch that selects one row. */
  public <T> T row(String sql, RowMapper<T> mapper) {
    return query(sql, mapper).get(0);
  }

  /** Counts the rows of a table that holds about that many bytes, or 0 if that is not known. */
  public long count(TableName table, long bytes) {
    return query("SELECT COUNT_BIG(*) FROM " + table.sql(), bytes, row -> row.getLong(1)).get(0);
  }

  /**
   * Runs a batch to its end, so that no error goes unseen, and maps the rows of all its results.
   */
  public <T> List<T> query(String sql, RowMapper<T> mapper) {
    return query(sql, 0, mapper);
  }

  /** The same, for a batch that has to work through that many bytes of rows. */
  public <T> List<T> query(String sql, long bytes, RowMapper<T> mapper) {
    List<T> mapped = new ArrayList<>();
    run(sql, bytes, result -> row -> mapped.add(mapper.map(row)));
    return mapped;
  }

  /** Runs the queries in one round trip. Each gives one result, but the last may give none. */
  public void ask(long bytes, List<Query<?>> queries) {
    queries.forEach(Query::forget);
    String sql = queries.stream().map(Query::sql).collect(joining(";\n"));
    run(sql, bytes, result -> queries.get(result).collector());
  }

  private void run(String sql, long bytes, IntFunction<RowMapper<?>> mapperOfResult) {
    beginWaiting(bytes);
    try (Statement statement = connection().createStatement()) {
      statement.setEscapeProcessing(false);
      int results = 0;
      for (boolean rows = statement.execute(sql);
          rows || statement.getLargeUpdateCount() >= 0;
          rows = statement.getMoreResults()) {
        if (rows) {
          RowMapper<?> mapper = mapperOfResult.apply(results++);
          for (ResultSet result = statement.getResultSet(); result.next(); ) {
            mapper.map(result);
          }
        }
      }
    } catch (SQLException e) {
      throw explain(e);
    } finally {
      endWaiting();
    }
    finished();
  }

  /** Whether the connection has been lost or dropped. */
  public boolean isClosed() {
    try {
      return state.get() == State.ENDED || connection.isClosed();
    } catch (SQLException e) {
      return true;
    }
  }

  /** Starts the clock by which a stall is noticed. */
  public void beginWaiting(long bytes) {
    waiting = new Wait(System.nanoTime(), bytes);
  }

  public void endWaiting() {
    waiting = null;
  }

  /** Drops the session, and returns true, if the server has been silent for too long. */
  boolean endIfStalled(Duration patience) {
    Wait wait = waiting;
    long waited = wait == null ? 0 : System.nanoTime() - wait.since;
    if (wait == null
        || stalledFor != null
        || waited < patience.toNanos() + wait.bytes * NANOS_PER_BYTE) {
      return false;
    }
    stalledFor = Duration.ofNanos(waited);
    abort();
    return true;
  }

  public Failure explain(SQLException e) {
    Duration stall = stalledFor;
    return stall == null
        ? ServerErrors.explain(e)
        : new Failure(
                ErrorCode.CONNECTION_FAILED,
                "the server was silent for " + stall.toSeconds() + " s",
                e)
            .use("--stall-timeout if it needs longer");
  }

  /** Drops the connection at once, from any thread. The server rolls back what is open. */
  public synchronized void abort() {
    if (state.getAndSet(State.ENDED) != State.ENDED) {
      Tenure.closeAll(tenure.sockets());
      if (!tenure.sockets().isEmpty()) {
        awaitEndOfRequest();
      }
      tenure.drop();
    }
  }

  /**
   * The thread that a closed socket wakes closes the connection too. If two do so at once, the
   * driver miscounts the users of a timer that all its connections share, and throws.
   */
  private void awaitEndOfRequest() {
    long start = System.nanoTime();
    while (waiting != null && System.nanoTime() - start < NANOS_TO_WAKE) {
      LockSupport.parkNanos(100_000);
    }
  }

  /** The same, except that a pool gets its connection back if the last request on it succeeded. */
  @Override
  public void close() {
    if (state.compareAndSet(State.IDLE, State.ENDED)) {
      tenure.release();
    } else {
      abort();
    }
  }
}
