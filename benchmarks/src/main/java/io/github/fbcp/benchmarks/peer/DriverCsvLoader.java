package io.github.fbcp.benchmarks.peer;

import com.microsoft.sqlserver.jdbc.SQLServerBulkCSVFileRecord;
import java.sql.Connection;
import java.sql.SQLException;

/**
 * Loads a CSV file with the driver's own reader. Arguments: the file, the table, and "true" if it
 * has quotes.
 */
public final class DriverCsvLoader {
  private DriverCsvLoader() {}

  public static void main(String[] args) throws SQLException {
    String table = args[1];
    try (Connection connection = Driver.connect(System.getenv());
        SQLServerBulkCSVFileRecord rows =
            new SQLServerBulkCSVFileRecord(args[0], "UTF-8", ",", true)) {
      rows.setEscapeColumnDelimitersCSV(Boolean.parseBoolean(args[2]));
      int position = 1;
      for (Driver.Target column : Driver.columns(connection, table)) {
        rows.addColumnMetadata(
            position++, column.name(), column.type(), column.precision(), column.scale());
      }
      Driver.copy(rows, connection, table);
    }
  }
}
