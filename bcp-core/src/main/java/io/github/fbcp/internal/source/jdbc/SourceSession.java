package io.github.fbcp.internal.source.jdbc;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.type.Sql;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One connection to the source, set up to stream exact values. One thread uses it at a time. */
final class SourceSession {
  private static final long FETCH_BYTES = 16 << 20;
  private static final int MOST_ROWS_FETCHED = 10_000;

  final Connection connection;
  final Dialect dialect;
  private final DatabaseMetaData facts;
  private final boolean hadAutoCommit;
  private @Nullable Statement latest;

  SourceSession(Connection connection) throws SQLException {
    this.connection = connection;
    dialect = Dialect.of(connection);
    facts = connection.getMetaData();
    hadAutoCommit = connection.getAutoCommit();
  }

  /** Takes a PostgreSQL snapshot to read from, or null for one of its own. */
  void begin(@Nullable String snapshot) throws SQLException {
    if (dialect == Dialect.POSTGRESQL) {
      // Outside a transaction, the driver fetches the whole result at once.
      connection.setAutoCommit(false);
      execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY");
      if (snapshot != null) {
        execute("SET TRANSACTION SNAPSHOT '" + snapshot.replace("'", "''") + "'");
      }
      // The driver has set the JVM's zone, which would then show in values and decide filters.
      execute("SET LOCAL TIME ZONE 'UTC'");
    } else if (dialect.isLikeMySql()) {
      // A TIMESTAMP is a moment, and is shown in the session's zone.
      execute("SET @fbcp_time_zone = @@session.time_zone, time_zone = '+00:00'");
      // The server would drop us if the warehouse held the rows up for a minute.
      execute("SET @fbcp_timeout = @@session.net_write_timeout, net_write_timeout = 3600");
    }
  }

  /** Leaves the connection as it was found, since it may go back to a pool. */
  void end() throws SQLException {
    closeStatement();
    if (dialect.isLikeMySql()) {
      execute("SET time_zone = @fbcp_time_zone, net_write_timeout = @fbcp_timeout");
    }
    if (!connection.getAutoCommit()) {
      connection.rollback();
      connection.setAutoCommit(hadAutoCommit);
    }
  }

  /** Whether {@link PostgresCopy} can be used: not so with servers that only speak the protocol. */
  boolean canCopy() throws SQLException {
    try {
      return dialect == Dialect.POSTGRESQL
          && facts.getDatabaseMajorVersion() >= 10
          && connection.isWrapperFor(Class.forName("org.postgresql.PGConnection"));
    } catch (ClassNotFoundException e) {
      return false;
    }
  }

  /** Runs a query that streams. It takes the place of the one before. */
  ResultSet query(String sql, List<Object> parameters) throws SQLException {
    closeStatement();
    // Only a prepared statement gets MySQL's binary values. Elsewhere, a ? may be an operator.
    if (parameters.isEmpty() && !dialect.isLikeMySql()) {
      return streaming(connection.createStatement()).executeQuery(sql);
    }
    PreparedStatement statement = streaming(connection.prepareStatement(sql));
    for (int i = 0; i < parameters.size(); i++) {
      statement.setObject(i + 1, parameters.get(i));
    }
    return statement.executeQuery();
  }

  /** The columns of what follows FROM, without reading a row. */
  List<ResultColumn> columnsOf(String source) throws SQLException {
    try (ResultSet none = query("SELECT * FROM " + source + " WHERE 1 = 0", List.of())) {
      return ResultColumn.listOf(none.getMetaData(), dialect);
    }
  }

  private <S extends Statement> S streaming(S statement) throws SQLException {
    latest = statement;
    // One row at first, since their width is not known yet.
    statement.setFetchSize(streamsRowByRow() ? Integer.MIN_VALUE : 1);
    return statement;
  }

  private void closeStatement() throws SQLException {
    if (latest != null) {
      latest.close();
    }
  }

  /** Fetches as many rows at a time as memory allows if all are as wide as they may be. */
  void sizeFetches(ResultSet rows, List<ResultColumn> columns) throws SQLException {
    if (!streamsRowByRow()) {
      long rowBytes = Math.max(1, columns.stream().mapToLong(ResultColumn::bytes).sum());
      rows.setFetchSize((int) Math.max(1, Math.min(MOST_ROWS_FETCHED, FETCH_BYTES / rowBytes)));
    }
  }

  /** MySQL's own driver ignores every fetch size but one, which MariaDB's refuses. */
  private boolean streamsRowByRow() {
    return dialect == Dialect.MYSQL;
  }

  String quote(String name) throws SQLException {
    if (dialect == Dialect.SQL_SERVER) {
      return Sql.name(name);
    }
    String mark = facts.getIdentifierQuoteString().strip();
    if (mark.isEmpty() && !name.matches("\\w+")) {
      throw Failure.usage("this driver has no way to quote the name " + Wording.quote(name));
    }
    return mark.isEmpty() ? name : mark + name.replace(mark, mark + mark) + mark;
  }

  /** Returns the name that the database would look for if it were written without quotes. */
  String fold(String name) throws SQLException {
    if (!name.matches("[\\p{L}\\p{N}_$#]+") || dialect == Dialect.SQL_SERVER) {
      return name;
    } else if (facts.storesUpperCaseIdentifiers()) {
      return name.toUpperCase(Locale.ROOT);
    } else if (facts.storesLowerCaseIdentifiers()) {
      return Pattern.compile("[A-Z]+")
          .matcher(name)
          .replaceAll(capitals -> capitals.group().toLowerCase(Locale.ROOT));
    }
    return name;
  }

  private void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
