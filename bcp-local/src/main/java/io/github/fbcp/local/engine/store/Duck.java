package io.github.fbcp.local.engine.store;

import io.github.fbcp.local.type.SqlError;
import io.github.fbcp.local.type.SqlType;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.function.Consumer;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.jspecify.annotations.Nullable;

/** One connection to DuckDB. Whatever goes wrong there comes out as a {@link SqlError}. */
public final class Duck implements AutoCloseable {
  private interface Work<T> {
    T with(Statement statement) throws SQLException;
  }

  private final DuckDBConnection connection;
  private final Routines routines;
  private final List<Long> routineIds = new ArrayList<>();
  private volatile @Nullable SqlError routineError;
  private volatile @Nullable Statement running;
  private volatile boolean cancelled;

  private Duck(DuckDBConnection connection, Routines routines) {
    this.connection = connection;
    this.routines = routines;
  }

  /**
   * Opens a file, or memory, with no way from SQL to the network, or to files outside one folder.
   */
  static Duck open(@Nullable Path file, Path readable) throws Exception {
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("autoload_known_extensions", "false");
    settings.setProperty("enable_external_file_cache", "false");
    settings.setProperty(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
    if (file == null) {
      settings.setProperty("temp_directory", "");
    }
    String url = "jdbc:duckdb:" + (file == null ? "" : file.toAbsolutePath());
    // The driver class would read options out of a path that holds a semicolon.
    DuckDBConnection connection = DuckDBConnection.newConnection(url, false, settings);
    Duck duck = new Duck(connection, new Routines(connection));
    // The order matters, so these cannot be properties.
    duck.execute(
        "SET allowed_directories = ["
            + Encoding.path(readable)
            + "]; SET enable_external_access = false; SET lock_configuration = true");
    return duck;
  }

  /**
   * Runs statements about one file in a database of their own. A damaged file can raise an internal
   * error, after which DuckDB refuses all work in the database that met it.
   */
  public static void tryApart(Path file, String sql) {
    try (Duck apart = open(null, Objects.requireNonNull(file.getParent()))) {
      apart.execute(sql);
    } catch (SqlError e) {
      throw e;
    } catch (Exception e) {
      throw SqlError.storageFailed(e.toString());
    }
  }

  Duck duplicate() {
    try {
      return new Duck(connection.duplicate(), routines);
    } catch (SQLException e) {
      throw translate(e);
    }
  }

  /** SQL that calls a routine, valid until the statement ends. */
  public String call(Routine routine, List<String> arguments, List<SqlType> types, SqlType result) {
    long id = routines.add(routine, types, result, error -> routineError = error);
    routineIds.add(id);
    return routines.call(id, arguments);
  }

  /**
   * Runs a query whose result may be long. The driver takes an error after the first rows for the
   * end of the result; only the broken transaction shows it.
   */
  public void stream(String sql, List<SqlType> types, Consumer<@Nullable Object[]> consumer) {
    boolean complete;
    execute("BEGIN");
    try {
      query(sql, types, consumer);
      complete = transactionIsSound();
    } finally {
      execute("ROLLBACK");
    }
    if (!complete) {
      // Asked for one row only, the driver does report the error.
      value("SELECT count(COLUMNS(*)) FROM (" + sql + ")", SqlType.BIGINT);
      throw SqlError.storageFailed("a query broke off");
    }
  }

  /** Runs a query with a short result. The consumer may keep each row. */
  public void query(String sql, List<SqlType> types, Consumer<@Nullable Object[]> consumer) {
    run(
        statement -> {
          try (ResultSet rows = statement.executeQuery(sql)) {
            while (rows.next()) {
              @Nullable Object[] row = new Object[types.size()];
              for (int i = 0; i < row.length; i++) {
                row[i] = Encoding.read(rows, i + 1, types.get(i));
              }
              consumer.accept(row);
              checkCancelled();
            }
          }
          return true;
        });
  }

  /** The first value of a query, or null if it has no rows. */
  public @Nullable Object value(String sql, SqlType type) {
    List<@Nullable Object> values = new ArrayList<>();
    query(sql, List.of(type), row -> values.add(row[0]));
    return values.isEmpty() ? null : values.get(0);
  }

  /** The number of rows in a FROM clause. */
  public long count(String from) {
    return (Long) Objects.requireNonNull(value("SELECT count(*) FROM " + from, SqlType.BIGINT));
  }

  /** Stops the running query, and marks the batch as cancelled. Any thread may call this. */
  public void cancel() {
    cancelled = true;
    Statement statement = running;
    try {
      if (statement != null) {
        statement.cancel();
      }
    } catch (SQLException ignored) {
      // The query ended meanwhile.
    }
  }

  public void clearCancel() {
    cancelled = false;
  }

  public void checkCancelled() {
    if (cancelled) {
      throw new Cancelled();
    }
  }

  /** Runs a statement that {@link #cancel} may stop, and returns its count of rows. */
  long update(String sql) {
    return run(statement -> statement.executeLargeUpdate(sql));
  }

  /** Runs statements to their end. */
  void execute(String sql) {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    } catch (SQLException e) {
      throw translate(e);
    }
  }

  DuckDBAppender appender(String table) throws SQLException {
    return connection.createAppender(table);
  }

  void forgetRoutines() {
    routineIds.forEach(routines::remove);
    routineIds.clear();
    routineError = null;
  }

  static SqlError translate(SQLException e) {
    String message = String.valueOf(e.getMessage());
    if (message.contains("More than one row returned by a subquery")) {
      return new SqlError(512, "Subquery returned more than 1 value.");
    }
    if (message.contains("Conversion Error") || message.contains("Out of Range Error")) {
      return new SqlError(
          8115, "Arithmetic overflow error converting expression to its data type.");
    }
    return SqlError.storageFailed(message);
  }

  private boolean transactionIsSound() {
    try {
      execute("SELECT 1");
      return true;
    } catch (SqlError e) {
      return false;
    }
  }

  private <T> T run(Work<T> work) {
    try (Statement statement = connection.createStatement()) {
      running = statement;
      checkCancelled();
      return work.with(statement);
    } catch (SQLException e) {
      checkCancelled();
      SqlError error = routineError;
      throw error == null ? translate(e) : error;
    } finally {
      running = null;
    }
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw translate(e);
    }
  }
}
