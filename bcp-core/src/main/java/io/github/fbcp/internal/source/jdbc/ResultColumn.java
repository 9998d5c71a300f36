package io.github.fbcp.internal.source.jdbc;

import io.github.fbcp.internal.source.Limits;
import io.github.fbcp.internal.source.SourceColumn;
import io.github.fbcp.internal.type.SqlType;
import io.github.fbcp.internal.type.SqlType.Kind;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A column of a result, as its driver describes it.
 *
 * @param typeName the database's own name for the type, in lower case
 */
record ResultColumn(
    Dialect dialect,
    String label,
    int jdbcType,
    String typeName,
    int precision,
    int scale,
    boolean signed) {

  private static final int DATETIMEOFFSET = -155;
  private static final int ORACLE_FLOAT = 100;
  private static final int ORACLE_DOUBLE = 101;
  private static final int ORACLE_ZONED = -101;
  private static final int ORACLE_LOCAL_ZONED = -102;

  /** What a value of no stated length is taken to need, when sizing a fetch. */
  private static final long UNBOUNDED_BYTES = 256 << 10;

  static List<ResultColumn> listOf(ResultSetMetaData facts, Dialect dialect) throws SQLException {
    if (facts.getColumnCount() > Limits.COLUMNS) {
      throw Limits.tooManyColumns();
    }
    List<ResultColumn> columns = new ArrayList<>();
    for (int i = 1; i <= facts.getColumnCount(); i++) {
      String label = facts.getColumnLabel(i);
      columns.add(
          new ResultColumn(
              dialect,
              Objects.toString(label == null ? facts.getColumnName(i) : label, ""),
              facts.getColumnType(i),
              Objects.toString(facts.getColumnTypeName(i), "").toLowerCase(Locale.ROOT),
              facts.getPrecision(i),
              facts.getScale(i),
              facts.isSigned(i)));
    }
    return columns;
  }

  static List<SourceColumn> describe(List<ResultColumn> columns) {
    return IntStream.range(0, columns.size()).mapToObj(i -> columns.get(i).describe(i)).toList();
  }

  private SourceColumn describe(int index) {
    return label.isEmpty()
        ? SourceColumn.unnamed(index, type())
        : new SourceColumn(label, true, type());
  }

  /** The type of {@link Types} that the column really has, where drivers report another. */
  int standardType() {
    if (jdbcType == DATETIMEOFFSET
        || jdbcType == ORACLE_ZONED
        || jdbcType == ORACLE_LOCAL_ZONED
        || typeName.equals("timestamptz")) {
      return Types.TIMESTAMP_WITH_TIMEZONE;
    } else if (typeName.equals("timetz")) {
      return Types.TIME_WITH_TIMEZONE;
    } else if (jdbcType == ORACLE_FLOAT || jdbcType == ORACLE_DOUBLE) {
      return jdbcType == ORACLE_FLOAT ? Types.REAL : Types.DOUBLE;
    } else if (isPostgres("bit")) {
      return Types.VARCHAR;
    } else if (isPostgres("money")) {
      return Types.NUMERIC;
    } else if (dialect.isLikeMySql() && typeName.equals("year")) {
      return Types.SMALLINT;
    } else if (dialect.isLikeMySql() && (jdbcType == Types.BIT || jdbcType == Types.BOOLEAN)) {
      return !typeName.equals("bit") ? Types.TINYINT : precision > 1 ? Types.DECIMAL : Types.BIT;
    }
    return jdbcType;
  }

  private boolean isPostgres(String name) {
    return dialect == Dialect.POSTGRESQL && typeName.equals(name);
  }

  boolean isGuid() {
    return typeName.equals("uuid") || typeName.equals("uniqueidentifier");
  }

  /** The nearest SQL Server type, or null where only the values can tell. */
  @Nullable SqlType type() {
    if (dialect == Dialect.SQLITE) {
      return null;
    } else if (isGuid()) {
      return SqlType.of(Kind.UNIQUEIDENTIFIER);
    } else if (dialect == Dialect.SQL_SERVER) {
      return SqlType.named(typeName, precision < 0 ? SqlType.MAX : precision, scale)
          .orElseGet(this::nearestType);
    }
    return nearestType();
  }

  private SqlType nearestType() {
    boolean unsigned = dialect.isLikeMySql() && !signed;
    return switch (standardType()) {
      case Types.BIT, Types.BOOLEAN -> SqlType.of(Kind.BIT);
      case Types.TINYINT -> SqlType.of(Kind.SMALLINT);
      case Types.SMALLINT -> SqlType.of(unsigned ? Kind.INT : Kind.SMALLINT);
      case Types.INTEGER -> SqlType.of(unsigned ? Kind.BIGINT : Kind.INT);
      case Types.BIGINT -> unsigned ? SqlType.decimal(20, 0) : SqlType.of(Kind.BIGINT);
      case Types.DECIMAL, Types.NUMERIC -> decimal();
      case Types.REAL -> SqlType.of(Kind.REAL);
      case Types.FLOAT, Types.DOUBLE -> SqlType.of(Kind.FLOAT);
      case Types.DATE -> SqlType.of(Kind.DATE);
      case Types.TIME, Types.TIME_WITH_TIMEZONE -> SqlType.timed(Kind.TIME, fractionDigits());
      case Types.TIMESTAMP -> SqlType.timed(Kind.DATETIME2, fractionDigits());
      // PostgreSQL keeps only the moment, which is stored in UTC.
      case Types.TIMESTAMP_WITH_TIMEZONE ->
          SqlType.timed(
              typeName.equals("timestamptz") ? Kind.DATETIME2 : Kind.DATETIMEOFFSET,
              fractionDigits());
      case Types.BINARY, Types.VARBINARY -> sized(Kind.VARBINARY, 1);
      case Types.LONGVARBINARY, Types.BLOB -> SqlType.sized(Kind.VARBINARY, SqlType.UNKNOWN);
      // Other databases count characters, and one character may take two UTF-16 units.
      case Types.CHAR, Types.VARCHAR, Types.NCHAR, Types.NVARCHAR -> sized(Kind.NVARCHAR, 2);
      default -> SqlType.sized(Kind.NVARCHAR, SqlType.UNKNOWN);
    };
  }

  private SqlType decimal() {
    boolean fits =
        precision > 0
            && precision <= SqlType.MAX_PRECISION
            && scale >= 0
            && scale <= precision
            && !typeName.equals("bit");
    return fits ? SqlType.decimal(precision, scale) : SqlType.decimal(SqlType.UNKNOWN, 0);
  }

  /** Many drivers report a scale of 0 whatever the column's is. */
  private int fractionDigits() {
    return scale > 0 || dialect == Dialect.POSTGRESQL ? Math.min(scale, 9) : 6;
  }

  private SqlType sized(Kind kind, int unitsEach) {
    SqlType stated = SqlType.sized(kind, (long) Math.max(0, precision) * unitsEach);
    return stated.isMax() ? SqlType.sized(kind, SqlType.UNKNOWN) : stated;
  }

  /** The memory that a driver may need for one value. */
  long bytes() {
    SqlType type = type();
    if (type != null && !type.isText() && !type.isBinary()) {
      return 64;
    }
    return type == null || type.size() <= 0 ? UNBOUNDED_BYTES : 64 + 2L * type.size();
  }
}
