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
import java.time.ZoneOffset;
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
    rows.get();
    @Nullable Object[] row = new Object[columns.size()];
    for (int i = 0; i < row.length; i++) {
      Column column = columns.get(i);
      int length = length(column.type());
      row[i] = length < 0 ? null : value(column, length);
      if (column.type().isMax() && length > 0) {
        rows.getInt();
      }
    }
    return row;
  }

  /** Returns -1 for NULL. */
  private int length(SqlType type) {
    return switch (Wire.prefixWidth(type)) {
      case 8 -> rows.getLong() == -1 ? -1 : rows.getInt();
      case 2 -> rows.getShort();
      default -> {
        int length = rows.get();
        yield length == 0 ? -1 : length;
      }
    };
  }

  private Object value(Column column, int length) {
    int scale = column.type().scale();
    return switch (column.type().kind()) {
      case BIT -> rows.get() != 0;
      case TINYINT -> unsigned(1);
      case SMALLINT -> (long) rows.getShort();
      case INT -> (long) rows.getInt();
      case BIGINT -> rows.getLong();
      case DECIMAL -> decimal(scale);
      case SMALLMONEY -> BigDecimal.valueOf(rows.getInt(), scale);
      case MONEY -> BigDecimal.valueOf(Long.rotateLeft(rows.getLong(), 32), scale);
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
      case CHAR, VARCHAR -> new String(bytes(length), column.collation().charset());
      case NCHAR, NVARCHAR -> new String(bytes(length), UTF_16LE);
      case UNIQUEIDENTIFIER -> new String(bytes(length), US_ASCII);
      case BINARY, VARBINARY -> bytes(length);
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

  private byte[] bytes(int length) {
    byte[] value = new byte[length];
    rows.get(value);
    return value;
  }
}
