package io.github.fbcp.internal.type;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads back what a {@link RowBuffer} holds. */
public final class RowCursor {
  private final List<Column> columns;
  private final ByteBuffer rows;

  public RowCursor(List<Column> columns, byte[] bytes, int from, int to) {
    this.columns = columns;
    this.rows = ByteBuffer.wrap(bytes, from, to - from).order(ByteOrder.LITTLE_ENDIAN);
  }

  public boolean hasNext() {
    return rows.hasRemaining();
  }

  /**
   * Returns the next row as Boolean, Long, BigDecimal, Float, Double, String, byte[] and java.time
   * values. A GUID is its text.
   */
  public @Nullable Object[] next() {
    beginRow();
    @Nullable Object[] row = new Object[columns.size()];
    for (int i = 0; i < row.length; i++) {
      int length = nextLength(columns.get(i).type());
      row[i] = length < 0 ? null : value(columns.get(i), length);
    }
    return row;
  }

  /** A time or a float as text that the server reads as the same value. */
  public static String text(Object value) {
    if (value instanceof LocalTime time) {
      return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    } else if (value instanceof LocalDateTime time) {
      return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
    } else if (value instanceof OffsetDateTime time) {
      return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time);
    }
    return value.toString();
  }

  /** Starts a row that is then read value by value, each after its {@link #nextLength}. */
  public void beginRow() {
    rows.get();
  }

  /** Whether {@link #unscaled} can read the type. */
  public static boolean fitsLong(SqlType type) {
    return switch (type.kind()) {
      case BIT, TINYINT, SMALLINT, INT, BIGINT, SMALLMONEY, MONEY -> true;
      default -> type.kind() == SqlType.Kind.DECIMAL && type.size() <= 18;
    };
  }

  /** Reads a number without its decimal point. */
  public long unscaled(SqlType type, int length) {
    if (type.kind() == SqlType.Kind.DECIMAL) {
      long value = rows.get() == 0 ? -rows.getLong() : rows.getLong();
      rows.getLong();
      return value;
    }
    return switch (length) {
      case 1 -> unsigned(1);
      case 2 -> rows.getShort();
      case 4 -> rows.getInt();
      default -> Long.rotateLeft(rows.getLong(), type.kind() == SqlType.Kind.MONEY ? 32 : 0);
    };
  }

  public void skip(SqlType type, int length) {
    // A max value that is not empty ends in an empty chunk.
    rows.position(rows.position() + length + (type.isMax() && length > 0 ? 4 : 0));
  }

  /** Reads the next value's prefix, and returns -1 for NULL. */
  public int nextLength(SqlType type) {
    return switch (Wire.prefixWidth(type)) {
      case 8 -> rows.getLong() == -1 ? -1 : rows.getInt();
      case 2 -> rows.getShort();
      default -> {
        int length = rows.get();
        yield length == 0 ? -1 : length;
      }
    };
  }

  public Object value(Column column, int length) {
    SqlType type = column.type();
    int scale = type.scale();
    return switch (type.kind()) {
      case BIT -> rows.get() != 0;
      case TINYINT, SMALLINT, INT, BIGINT -> unscaled(type, length);
      case DECIMAL -> decimal(scale);
      case SMALLMONEY, MONEY -> BigDecimal.valueOf(unscaled(type, length), scale);
      case REAL -> rows.getFloat();
      case FLOAT -> rows.getDouble();
      case DATE -> date();
      case TIME -> time(scale);
      case DATETIME2 -> time(scale).atDate(date());
      case DATETIMEOFFSET ->
          time(scale)
              .atDate(date())
              .atOffset(ZoneOffset.UTC)
              .withOffsetSameInstant(ZoneOffset.ofTotalSeconds(60 * rows.getShort()));
      case DATETIME ->
          legacyDay(rows.getInt()).plus(Wire.millisOfTicks(rows.getInt()), ChronoUnit.MILLIS);
      case SMALLDATETIME -> legacyDay(unsigned(2)).plusMinutes(unsigned(2));
      case CHAR, VARCHAR -> new String(bytes(type, length), column.collation().charset());
      case NCHAR, NVARCHAR -> new String(bytes(type, length), UTF_16LE);
      case UNIQUEIDENTIFIER -> new String(bytes(type, length), US_ASCII);
      case BINARY, VARBINARY -> bytes(type, length);
    };
  }

  private BigDecimal decimal(int scale) {
    int signum = rows.get() == 0 ? -1 : 1;
    long low = rows.getLong();
    byte[] magnitude = ByteBuffer.allocate(16).putLong(rows.getLong()).putLong(low).array();
    return new BigDecimal(new BigInteger(signum, magnitude), scale);
  }

  private LocalDate date() {
    return LocalDate.ofEpochDay(Wire.FIRST_DAY + unsigned(3));
  }

  private LocalTime time(int scale) {
    return LocalTime.ofNanoOfDay(unsigned(Wire.timeWidth(scale)) * Wire.powerOfTen(9 - scale));
  }

  private static LocalDateTime legacyDay(long days) {
    return LocalDate.ofEpochDay(Wire.LEGACY_DAY_ZERO + days).atStartOfDay();
  }

  private long unsigned(int width) {
    long value = 0;
    for (int i = 0; i < width; i++) {
      value |= (rows.get() & 0xFFL) << (8 * i);
    }
    return value;
  }

  private byte[] bytes(SqlType type, int length) {
    byte[] value = new byte[length];
    rows.get(rows.position(), value);
    skip(type, length);
    return value;
  }
}
