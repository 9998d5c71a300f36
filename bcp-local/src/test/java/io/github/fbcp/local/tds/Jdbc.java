package io.github.fbcp.local.tds;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.github.fbcp.local.LocalWarehouse;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.StringJoiner;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Short ways to use the driver. */
final class Jdbc {
  private Jdbc() {}

  /** Connects once, with no retry. Each override is {@code name=value}, or a name to remove. */
  static Connection connect(LocalWarehouse warehouse, String... overrides) throws SQLException {
    Properties properties = warehouse.jdbcProperties();
    properties.setProperty("connectRetryCount", "0");
    for (String override : overrides) {
      String[] parts = override.split("=", 2);
      if (parts.length == 1) {
        properties.remove(override);
      } else {
        properties.setProperty(parts[0], parts[1]);
      }
    }
    return DriverManager.getConnection(warehouse.jdbcUrl(), properties);
  }

  static void execute(Connection connection, String... batches) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String sql : batches) {
        statement.execute(sql);
      }
    }
  }

  static void execute(LocalWarehouse warehouse, String... batches) throws SQLException {
    try (Connection connection = connect(warehouse)) {
      execute(connection, batches);
    }
  }

  /** Each row as its values' text, joined by bars. */
  static List<String> query(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet results = statement.executeQuery(sql)) {
      return rows(results);
    }
  }

  static List<String> query(LocalWarehouse warehouse, String sql) throws SQLException {
    try (Connection connection = connect(warehouse)) {
      return query(connection, sql);
    }
  }

  static List<String> rows(ResultSet results) throws SQLException {
    List<String> rows = new ArrayList<>();
    while (results.next()) {
      StringJoiner row = new StringJoiner("|");
      for (int i = 1; i <= results.getMetaData().getColumnCount(); i++) {
        row.add(results.getString(i));
      }
      rows.add(row.toString());
    }
    return rows;
  }

  static long count(Connection connection, String table) throws SQLException {
    return Long.parseLong(query(connection, "SELECT COUNT_BIG(*) FROM " + table).get(0));
  }

  static SQLException failure(ThrowingCallable action) {
    SQLException failure = catchThrowableOfType(SQLException.class, action);
    if (failure == null) {
      throw new AssertionError("The driver reported no failure.");
    }
    return failure;
  }
}
