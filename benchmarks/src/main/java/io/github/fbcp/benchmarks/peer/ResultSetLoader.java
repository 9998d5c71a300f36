package io.github.fbcp.benchmarks.peer;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.StringJoiner;
import org.postgresql.PGStatement;

/**
 * Hands a PostgreSQL result set to the driver's bulk copy. Arguments: PostgreSQL's URL, the table
 * there, and the target.
 */
public final class ResultSetLoader {
  private static final int ROWS_PER_FETCH = 1000;

  private ResultSetLoader() {}

  public static void main(String[] args) throws SQLException {
    try (Connection source = DriverManager.getConnection(args[0]);
        Connection target = Driver.connect(System.getenv());
        PreparedStatement query = source.prepareStatement(select(source, args[1]))) {
      source.setAutoCommit(false);
      query.setFetchSize(ROWS_PER_FETCH);
      // Binary transfer from the first execution on.
      query.unwrap(PGStatement.class).setPrepareThreshold(-1);
      Driver.copy(copy -> copy.writeToServer(query.executeQuery()), target, args[2]);
    }
  }

  /** The bulk copy refuses a uuid, so those come as text. */
  private static String select(Connection source, String table) throws SQLException {
    try (Statement statement = source.createStatement();
        ResultSet none = statement.executeQuery("SELECT * FROM " + table + " LIMIT 0")) {
      ResultSetMetaData columns = none.getMetaData();
      StringJoiner select = new StringJoiner(", ", "SELECT ", " FROM " + table);
      for (int i = 1; i <= columns.getColumnCount(); i++) {
        boolean isUuid = columns.getColumnTypeName(i).equals("uuid");
        select.add(columns.getColumnName(i) + (isUuid ? "::char(36)" : ""));
      }
      return select.toString();
    }
  }
}
