package io.github.fbcp.internal.route;

import com.microsoft.sqlserver.jdbc.ISQLServerBulkData;
import io.github.fbcp.internal.batch.Batch;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.type.SqlType;
import io.github.fbcp.internal.type.Wire;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A batch as the driver sees it. Each column is declared as the target's own type. */
abstract class BulkData implements ISQLServerBulkData {
  final Batch batch;

  BulkData(Batch batch) {
    this.batch = batch;
  }

  abstract boolean advance() throws SQLException;

  @Override
  public final boolean next() throws SQLException {
    try {
      return advance();
    } catch (RuntimeException | OutOfMemoryError e) {
      // Only after an SQLException does the driver cancel the message that it has begun.
      throw new SQLException(Failure.of(e));
    }
  }

  final SqlType type(int ordinal) {
    return batch.columns().get(ordinal - 1).type();
  }

  @Override
  public final Set<Integer> getColumnOrdinals() {
    return IntStream.rangeClosed(1, batch.columns().size())
        .boxed()
        .collect(Collectors.toCollection(TreeSet::new));
  }

  @Override
  public final String getColumnName(int ordinal) {
    return batch.columns().get(ordinal - 1).name();
  }

  @Override
  public int getColumnType(int ordinal) {
    return switch (type(ordinal).kind()) {
      case BIT -> Types.BIT;
      case TINYINT -> Types.TINYINT;
      case SMALLINT -> Types.SMALLINT;
      case INT -> Types.INTEGER;
      case BIGINT -> Types.BIGINT;
      case DECIMAL, SMALLMONEY, MONEY -> Types.DECIMAL;
      case REAL -> Types.REAL;
      case FLOAT -> Types.DOUBLE;
      case DATE -> Types.DATE;
      case TIME -> Types.TIME;
      case SMALLDATETIME, DATETIME, DATETIME2 -> Types.TIMESTAMP;
      case DATETIMEOFFSET -> microsoft.sql.Types.DATETIMEOFFSET;
      case CHAR, UNIQUEIDENTIFIER -> Types.CHAR;
      case VARCHAR -> Types.VARCHAR;
      case NCHAR -> Types.NCHAR;
      case NVARCHAR -> Types.NVARCHAR;
      case BINARY -> Types.BINARY;
      case VARBINARY -> Types.VARBINARY;
    };
  }

  @Override
  public final int getPrecision(int ordinal) {
    SqlType type = type(ordinal);
    if (type.isTemporal()) {
      // The length of its text. The driver declares this one for smalldatetime whatever is said.
      return 50;
    }
    return type.isMax()
        ? Integer.MAX_VALUE
        : type.kind() == SqlType.Kind.UNIQUEIDENTIFIER ? Wire.GUID_LENGTH : type.size();
  }

  @Override
  public final int getScale(int ordinal) {
    return type(ordinal).scale();
  }
}
