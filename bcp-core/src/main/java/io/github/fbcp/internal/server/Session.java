package io.github.fbcp.internal.server;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** One connection, in auto-commit mode: transactions are begun and ended in so many words. */
public final class Session implements AutoCloseable {
  /** Reads the row that a result is on. */
  @FunctionalInterface
  public interface RowMapper<T> {
    T map(ResultSet row) throws SQLException;
  }

  private final Connection connection;

  public Session(Connection connection) {
    this.connection = connection;
  }

  public Connection connection() {
    return connection;
  }

  public void execute(String sql) {
    query(sql, row -> true);
  }

  /**
   * Runs a batch to its end, so that no error goes unseen, and maps the rows of all its results.
   */
  public <T> List<T> query(String sql, RowMapper<T> mapper) {
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      List<T> mapped = new ArrayList<>();
      for (boolean rows = statement.execute(sql);
          rows || statement.getLargeUpdateCount() >= 0;
          rows = statement.getMoreResults()) {
        for (ResultSet result = statement.getResultSet(); rows && result.next(); ) {
          mapped.add(mapper.map(result));
        }
      }
      return mapped;
    } catch (SQLException e) {
      throw ServerErrors.explain(e);
    }
  }

  /** Runs a batch that selects one number. */
  public long number(String sql) {
    return query(sql, row -> row.getLong(1)).get(0);
  }

  /** Drops the connection, from any thread. The server rolls back what is open. */
  @Override
  public void close() {
    try {
      connection.abort(Runnable::run);
    } catch (SQLException e) {
      // It is closed already.
    }
  }
}
