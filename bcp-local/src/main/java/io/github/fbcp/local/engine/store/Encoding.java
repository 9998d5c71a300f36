package io.github.fbcp.local.engine.store;

import static io.github.fbcp.local.type.Temporals.FIRST_DAY;

import io.github.fbcp.local.type.Binaries;
import io.github.fbcp.local.type.Kind;
import io.github.fbcp.local.type.SqlError;
import io.github.fbcp.local.type.SqlType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.UUID;
import java.util.stream.Collectors;
import org.duckdb.DuckDBAppender;
import org.jspecify.annotations.Nullable;

/**
 * How values lie in DuckDB. Its own types for dates, times and GUIDs have other ranges, precisions
 * or orders than T-SQL's, so these are kept as numbers and bytes that sort as they should.
 */
public final class Encoding {
  private static final long TICKS_PER_DAY = 864_000_000_000L;

  private static final int OFFSETS = 2048;
  private static final int[] GUID_SORT_ORDER = {
    10, 11, 12, 13, 14, 15, 8, 9, 6, 7, 4, 5, 0, 1, 2, 3
  };

  /** A DuckDB type. */
  enum Form {
    BIGINT,
    DECIMAL,
    DOUBLE,
    VARCHAR,
    BLOB
  }

  private Encoding() {}

  /** The DuckDB type that holds a T-SQL type. */
  public static String duckType(SqlType type) {
    if (type.kind() == Kind.DATETIMEOFFSET) {
      return "DECIMAL(38,0)";
    }
    return type.kind().isDecimal()
        ? "DECIMAL(" + type.precision() + "," + type.scale() + ")"
        : form(type).name();
  }

  public static String cast(String sql, SqlType type) {
    return "CAST(" + sql + " AS " + duckType(type) + ")";
  }

  /** A value as DuckDB SQL. No text of a user's reaches DuckDB in any other way. */
  public static String literal(@Nullable Object value, SqlType type) {
    if (value == null) {
      return cast("NULL", type);
    }
    String text = toText(value, type);
    if (text.indexOf('\0') >= 0) {
      return "decode(unhex('"
          + HexFormat.of().formatHex(text.getBytes(StandardCharsets.UTF_8))
          + "'))";
    }
    return sqlFromText("'" + text.replace("'", "''") + "'", type);
  }

  /** One of the warehouse's own paths as DuckDB SQL. */
  public static String path(Path path) {
    return "'" + path.toString().replace("'", "''") + "'";
  }

  /**
   * SQL for a GUID, from SQL for its 36 characters.
   *
   * @param swapped whether the text gives the bytes in SQL Server's order, and not as it prints
   *     them
   */
  public static String guidFromText(String sql, boolean swapped) {
    int[] printed = {7, 5, 3, 1, 12, 10, 17, 15, 20, 22, 25, 27, 29, 31, 33, 35};
    if (swapped) {
      Arrays.sort(printed);
    }
    return Arrays.stream(GUID_SORT_ORDER)
        .mapToObj(index -> "substr(" + sql + ", " + printed[index] + ", 2)")
        .collect(Collectors.joining(" || ", "unhex(", ")"));
  }

  /** SQL for a value that compares, sorts and groups as T-SQL would have the given one do. */
  public static String key(String sql, SqlType type) {
    Kind kind = type.kind();
    if (kind == Kind.TEXT || kind == Kind.NTEXT || kind == Kind.IMAGE || kind == Kind.XML) {
      throw new SqlError(
          306, "The text, ntext, image and xml data types cannot be compared or sorted.");
    }
    if (kind.isText()) {
      String trimmed = "rtrim(" + sql + ", ' ')";
      return type.textCollation().ignoresCase() ? "lower(" + trimmed + ")" : trimmed;
    }
    return kind == Kind.DATETIMEOFFSET ? "(CAST(" + sql + " AS HUGEINT) // " + OFFSETS + ")" : sql;
  }

  /** DuckDB's compression takes -0.0 for 0.0, so tables hold it as NaN, which T-SQL lacks. */
  static String toTable(String sql, SqlType type) {
    return type.kind().isFloat()
        ? "CASE WHEN "
            + sql
            + " = 0 AND signbit("
            + sql
            + ") THEN 'NaN'::DOUBLE ELSE "
            + sql
            + " END"
        : sql;
  }

  static String fromTable(String column, SqlType type) {
    return type.kind().isFloat()
        ? "CASE WHEN isnan(" + column + ") THEN '-0.0'::DOUBLE ELSE " + column + " END"
        : column;
  }

  static void append(DuckDBAppender appender, @Nullable Object value, SqlType type)
      throws SQLException {
    Object stored = value == null ? null : encode(value, type);
    if (stored instanceof Long number) {
      appender.append(number.longValue());
    } else if (stored instanceof String text) {
      appender.append(text);
    } else if (stored instanceof BigDecimal decimal) {
      appender.append(decimal);
    } else if (stored instanceof Double number) {
      appender.append(number.equals(-0.0) ? Double.NaN : number.doubleValue());
    } else if (stored instanceof byte[] bytes) {
      appender.append(bytes);
    } else {
      appender.appendNull();
    }
  }

  static @Nullable Object read(ResultSet row, int column, SqlType type) throws SQLException {
    Object stored = form(type) == Form.BLOB ? row.getBytes(column) : row.getObject(column);
    return stored == null ? null : decode(stored, type);
  }

  static String sqlToText(String sql, SqlType type) {
    return form(type) == Form.BLOB ? "hex(" + sql + ")" : "CAST(" + sql + " AS VARCHAR)";
  }

  static String sqlFromText(String sql, SqlType type) {
    return form(type) == Form.BLOB ? "unhex(" + sql + ")" : cast(sql, type);
  }

  static String toText(Object value, SqlType type) {
    Object stored = encode(value, type);
    if (stored instanceof byte[] bytes) {
      return HexFormat.of().formatHex(bytes);
    }
    return stored instanceof BigDecimal decimal ? decimal.toPlainString() : stored.toString();
  }

  static Object fromText(String text, SqlType type) {
    return decode(
        switch (form(type)) {
          case BIGINT -> Long.valueOf(text);
          case DECIMAL -> new BigDecimal(text);
          // A sum that has overflowed is inf, or nan if it went both ways.
          case DOUBLE -> Double.valueOf(text.replace("inf", "Infinity").replace("nan", "NaN"));
          case VARCHAR -> text;
          case BLOB -> HexFormat.of().parseHex(text);
        },
        type);
  }

  private static Form form(SqlType type) {
    Kind kind = type.kind();
    if (kind.isDecimal() || kind == Kind.DATETIMEOFFSET) {
      return Form.DECIMAL;
    }
    if (kind.isInteger() || kind.isTemporal() || kind == Kind.BIT) {
      return Form.BIGINT;
    }
    if (kind.isBinary() || kind == Kind.UNIQUEIDENTIFIER) {
      return Form.BLOB;
    }
    return kind.isFloat() ? Form.DOUBLE : Form.VARCHAR;
  }

  private static Object encode(Object value, SqlType type) {
    return switch (type.kind()) {
      case BIT -> (Boolean) value ? 1L : 0L;
      case REAL -> ((Float) value).doubleValue();
      case DATE -> (((LocalDate) value).toEpochDay() - FIRST_DAY) * TICKS_PER_DAY;
      case TIME -> ((LocalTime) value).toNanoOfDay() / 100;
      case SMALLDATETIME, DATETIME, DATETIME2 -> ticks((LocalDateTime) value);
      case DATETIMEOFFSET -> encodeWithOffset((OffsetDateTime) value);
      case UNIQUEIDENTIFIER -> encodeGuid((UUID) value);
      default -> value;
    };
  }

  private static Object decode(Object stored, SqlType type) {
    return switch (type.kind()) {
      case BIT -> (Long) stored != 0;
      case REAL -> ((Double) stored).floatValue();
      case DATE -> dateTime((Long) stored).toLocalDate();
      case TIME -> LocalTime.ofNanoOfDay((Long) stored * 100);
      case SMALLDATETIME, DATETIME, DATETIME2 -> dateTime((Long) stored);
      case DATETIMEOFFSET -> decodeWithOffset(((BigDecimal) stored).toBigInteger());
      case UNIQUEIDENTIFIER -> decodeGuid((byte[]) stored);
      default -> stored;
    };
  }

  /** Units of 100 ns since the start of the year 1. */
  private static long ticks(LocalDateTime value) {
    return (value.toLocalDate().toEpochDay() - FIRST_DAY) * TICKS_PER_DAY
        + value.toLocalTime().toNanoOfDay() / 100;
  }

  private static LocalDateTime dateTime(long ticks) {
    return LocalDate.ofEpochDay(FIRST_DAY + ticks / TICKS_PER_DAY)
        .atTime(LocalTime.ofNanoOfDay(ticks % TICKS_PER_DAY * 100));
  }

  /** The ticks in UTC, with the offset's minutes in the low bits. */
  private static BigDecimal encodeWithOffset(OffsetDateTime value) {
    return BigDecimal.valueOf(ticks(value.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime()))
        .multiply(BigDecimal.valueOf(OFFSETS))
        .add(BigDecimal.valueOf(value.getOffset().getTotalSeconds() / 60 + OFFSETS / 2));
  }

  private static OffsetDateTime decodeWithOffset(BigInteger stored) {
    BigInteger[] parts = stored.divideAndRemainder(BigInteger.valueOf(OFFSETS));
    ZoneOffset offset = ZoneOffset.ofTotalSeconds((parts[1].intValue() - OFFSETS / 2) * 60);
    return dateTime(parts[0].longValue()).atOffset(ZoneOffset.UTC).withOffsetSameInstant(offset);
  }

  private static byte[] encodeGuid(UUID guid) {
    byte[] bytes = Binaries.bytesOf(guid);
    byte[] stored = new byte[bytes.length];
    for (int i = 0; i < stored.length; i++) {
      stored[i] = bytes[GUID_SORT_ORDER[i]];
    }
    return stored;
  }

  private static UUID decodeGuid(byte[] stored) {
    byte[] bytes = new byte[stored.length];
    for (int i = 0; i < stored.length; i++) {
      bytes[GUID_SORT_ORDER[i]] = stored[i];
    }
    return Binaries.toGuid(bytes);
  }
}
