package io.github.fbcp.internal.source.jdbc;

import com.microsoft.sqlserver.jdbc.ISQLServerBulkData;
import com.microsoft.sqlserver.jdbc.SQLServerBulkCSVFileRecord;
import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.source.Cell;
import io.github.fbcp.internal.source.JavaValues;
import io.github.fbcp.internal.source.Limits;
import io.github.fbcp.internal.source.RowReader;
import java.io.IOException;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rows of a source that was written for {@code SQLServerBulkCopy}. */
final class BulkDataRows implements RowReader {
  private static final Map<Integer, String> SQL_SERVER_TYPES =
      Map.of(
          microsoft.sql.Types.GUID, "uniqueidentifier",
          microsoft.sql.Types.MONEY, "money",
          microsoft.sql.Types.SMALLMONEY, "smallmoney",
          microsoft.sql.Types.DATETIME, "datetime",
          microsoft.sql.Types.SMALLDATETIME, "smalldatetime",
          Types.TINYINT, "tinyint",
          Types.CHAR, "nchar",
          Types.NCHAR, "nchar",
          Types.VARCHAR, "nvarchar",
          Types.NVARCHAR, "nvarchar");

  private final ISQLServerBulkData data;
  private final int[] ordinals;
  private final @Nullable Object[] values;
  private long line = -1;

  BulkDataRows(ISQLServerBulkData data) {
    this.data = data;
    ordinals = ordinalsOf(data);
    values = new Object[ordinals.length];
  }

  static List<ResultColumn> columnsOf(ISQLServerBulkData data) {
    int[] ordinals = ordinalsOf(data);
    if (ordinals.length > Limits.COLUMNS) {
      throw Limits.tooManyColumns();
    }
    return Arrays.stream(ordinals).mapToObj(ordinal -> column(data, ordinal)).toList();
  }

  private static ResultColumn column(ISQLServerBulkData data, int ordinal) {
    int type = data.getColumnType(ordinal);
    return new ResultColumn(
        Dialect.SQL_SERVER,
        Objects.toString(data.getColumnName(ordinal), ""),
        type,
        SQL_SERVER_TYPES.getOrDefault(type, ""),
        data.getPrecision(ordinal),
        data.getScale(ordinal),
        true);
  }

  private static int[] ordinalsOf(ISQLServerBulkData data) {
    return data.getColumnOrdinals().stream().mapToInt(Integer::intValue).sorted().toArray();
  }

  @Override
  public boolean next() {
    line++;
    try {
      if (!data.next()) {
        return false;
      }
      Object[] row = row();
      for (int i = 0; i < ordinals.length; i++) {
        if (ordinals[i] > row.length) {
          throw badRow("the row has no value for column " + ordinals[i], null);
        }
        values[i] = JavaValues.inMemory(row[ordinals[i] - 1]);
      }
      return true;
    } catch (SQLException | IOException | RuntimeException e) {
      throw Faults.AS_THROWN.failure(e).atLine(line);
    }
  }

  private Object[] row() throws SQLException {
    try {
      return data.getRowData();
    } catch (SQLException e) {
      // Of other classes we cannot know whether the next row would be sound.
      if (data instanceof SQLServerBulkCSVFileRecord) {
        throw badRow("the driver cannot parse the row: " + e.getMessage(), e);
      }
      throw e;
    }
  }

  private Failure badRow(String problem, @Nullable SQLException cause) {
    Arrays.fill(values, null);
    return new Failure(ErrorCode.BAD_ROW, problem, cause);
  }

  @Override
  public void read(int column, Cell cell) {
    JavaValues.set(values[column], cell);
  }

  @Override
  public long line() {
    return line;
  }
}
