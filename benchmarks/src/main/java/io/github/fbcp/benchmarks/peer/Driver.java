package io.github.fbcp.benchmarks.peer;

import static java.util.Objects.requireNonNull;

import com.microsoft.sqlserver.jdbc.ISQLServerBulkData;
import com.microsoft.sqlserver.jdbc.SQLServerBulkCopy;
import com.microsoft.sqlserver.jdbc.SQLServerBulkCopyOptions;
import com.microsoft.sqlserver.jdbc.SQLServerDataSource;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** mssql-jdbc, set up for its best speed. */
public final class Driver {
  private static final int LARGEST_ENCRYPTED_PACKET = 16_384;

  private Driver() {}

  /** A column of the target, with its type from {@link java.sql.Types}. */
  record Target(String name, int type, int precision, int scale) {}

  /** Connects to the local warehouse that wrote these variables. */
  public static Connection connect(Map<String, String> variables) throws SQLException {
    SQLServerDataSource source = new SQLServerDataSource();
    source.setURL(
        "jdbc:sqlserver://" + requireNonNull(variables.get("FBCP_SERVER")).replace(',', ':'));
    source.setDatabaseName(variables.get("FBCP_DATABASE"));
    if (variables.containsKey("FBCP_ACCESS_TOKEN")) {
      source.setAccessToken(variables.get("FBCP_ACCESS_TOKEN"));
    } else {
      source.setUser(variables.get("FBCP_USER"));
      source.setPassword(variables.get("FBCP_PASSWORD"));
    }
    source.setEncrypt("true");
    source.setTrustServerCertificate(true);
    source.setPacketSize(LARGEST_ENCRYPTED_PACKET);
    return source.getConnection();
  }

  static List<Target> columns(Connection connection, String table) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet none = statement.executeQuery("SELECT TOP 0 * FROM " + table)) {
      ResultSetMetaData meta = none.getMetaData();
      List<Target> columns = new ArrayList<>();
      for (int i = 1; i <= meta.getColumnCount(); i++) {
        columns.add(
            new Target(
                meta.getColumnName(i),
                meta.getColumnType(i),
                meta.getPrecision(i),
                meta.getScale(i)));
      }
      return columns;
    }
  }

  /** One of the forms of {@code writeToServer}. */
  interface Writing {
    void writeTo(SQLServerBulkCopy copy) throws SQLException;
  }

  static void copy(ISQLServerBulkData rows, Connection connection, String table)
      throws SQLException {
    copy(copy -> copy.writeToServer(rows), connection, table);
  }

  /** Sends the rows as one batch, with no time limit. */
  static void copy(Writing rows, Connection connection, String table) throws SQLException {
    SQLServerBulkCopyOptions options = new SQLServerBulkCopyOptions();
    options.setBulkCopyTimeout(0);
    options.setKeepNulls(true);
    try (SQLServerBulkCopy copy = new SQLServerBulkCopy(connection)) {
      copy.setBulkCopyOptions(options);
      copy.setDestinationTableName(table);
      rows.writeTo(copy);
    }
  }
}
