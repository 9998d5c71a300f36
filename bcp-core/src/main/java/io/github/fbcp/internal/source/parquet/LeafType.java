package io.github.fbcp.internal.source.parquet;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.source.Cell;
import io.github.fbcp.internal.source.Limits;
import io.github.fbcp.internal.type.SqlType;
import io.github.fbcp.internal.type.Wire;
import io.github.fbcp.internal.type.Words;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.UUID;
import org.apache.parquet.format.Type;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** Turns a leaf's stored values into cells. */
final class LeafType {
  private static final long JULIAN_DAY_OF_1970 = 2_440_588;
  private static final int LONGEST_DECIMAL_BYTES = 256;

  private final Type physical;
  private final int width;
  private final Meaning.Form form;
  private final @Nullable SqlType sqlType;
  private final int size;
  private final boolean utc;
  private final SparkCalendar calendar;

  LeafType(PrimitiveType type, SparkCalendar calendar) {
    PrimitiveTypeName name = type.getPrimitiveTypeName();
    physical = name == PrimitiveTypeName.BINARY ? Type.BYTE_ARRAY : Type.valueOf(name.name());
    width =
        switch (physical) {
          case BOOLEAN, BYTE_ARRAY -> 0;
          case INT32, FLOAT -> 4;
          case INT64, DOUBLE -> 8;
          case INT96 -> 12;
          case FIXED_LEN_BYTE_ARRAY -> type.getTypeLength();
        };
    Meaning meaning = Meaning.of(type.getLogicalTypeAnnotation(), physical, width);
    form = meaning.form();
    sqlType = meaning.sqlType();
    size = meaning.size();
    utc = meaning.utc();
    this.calendar = calendar;
  }

  Type physical() {
    return physical;
  }

  /** The bytes of each stored value, or 0 for booleans and byte arrays of varying length. */
  int width() {
    return width;
  }

  /** Null for a column that can hold only NULL. */
  @Nullable SqlType sqlType() {
    return sqlType;
  }

  /** The Fabric type that holds the values as they are stored, or null if they need more care. */
  @Nullable SqlType plainType() {
    return switch (form) {
      case BOOLEAN, FLOAT, DOUBLE -> sqlType;
      case SIGNED, BINARY_DECIMAL ->
          SqlType.decimal(SqlType.UNKNOWN, 0).equals(sqlType) ? null : sqlType;
      case DATE -> calendar.legacy() ? null : sqlType;
      case TIME -> size == 6 ? sqlType : null;
      case TIMESTAMP ->
          size == 6 && !calendar.legacy() ? SqlType.timed(SqlType.Kind.DATETIME2, 6) : null;
      case TEXT -> SqlType.sized(SqlType.Kind.VARCHAR, SqlType.MAX);
      case BYTES -> width == 0 ? SqlType.sized(SqlType.Kind.VARBINARY, SqlType.MAX) : null;
      case UNSIGNED, FLOAT16, INT96, UUID, INTERVAL -> null;
    };
  }

  /** Takes a value as {@link Values} gives it. */
  void fill(Cell cell, long value, byte[] bytes) {
    switch (form) {
      case SIGNED -> cell.setDecimal(value, size);
      case TEXT -> cell.setText(bytes, Values.start(value), checkedEnd(value), true);
      case DOUBLE -> cell.setDouble(Double.longBitsToDouble(value));
      case DATE -> setDate(cell, value);
      case TIMESTAMP -> setTimestamp(cell, value);
      case BINARY_DECIMAL -> setDecimal(cell, bytes, Values.start(value), Values.end(value));
      // Kept apart so that the compiler inlines the commonest forms.
      default -> fillRarer(cell, value, bytes);
    }
  }

  private void fillRarer(Cell cell, long value, byte[] bytes) {
    int start = Values.start(value);
    switch (form) {
      case BOOLEAN -> cell.setBoolean(value != 0);
      case UNSIGNED -> setUnsigned(cell, value);
      case FLOAT -> cell.setFloat(Float.intBitsToFloat((int) value));
      case FLOAT16 -> cell.setFloat(widen((short) Words.get(bytes, start)));
      case TIME -> setTime(cell, value);
      case INT96 -> setInt96(cell, Words.get(bytes, start), (int) Words.get(bytes, start + 8));
      case UUID -> cell.setGuid(bigEndian(bytes, start), bigEndian(bytes, start + 8));
      case INTERVAL -> cell.setText(interval(bytes, start));
      default -> cell.setBytes(bytes, start, checkedEnd(value));
    }
  }

  private static int checkedEnd(long range) {
    if (Values.end(range) - Values.start(range) > Limits.FIELD_BYTES) {
      throw Limits.fieldTooLong();
    }
    return Values.end(range);
  }

  private void setUnsigned(Cell cell, long value) {
    if (value >= 0) {
      cell.setLong(value);
    } else if (size < Long.SIZE) {
      cell.setLong(value + (1L << size));
    } else {
      cell.setDecimal(false, 0, value, 0);
    }
  }

  /** Takes two's complement with the highest byte first. Most such values fit a long. */
  private void setDecimal(Cell cell, byte[] bytes, int start, int end) {
    int length = end - start;
    if (length == 0) {
      throw Refusals.corrupt("a decimal has no digits");
    } else if (length <= 8) {
      cell.setDecimal(bigEndian(bytes, start) >> (64 - 8 * length), size);
    } else if (length <= 16) {
      setDecimal(cell, bigEndian(bytes, start) >> (128 - 8 * length), bigEndian(bytes, end - 8));
    } else if (length <= LONGEST_DECIMAL_BYTES) {
      cell.setDecimal(new BigDecimal(new BigInteger(bytes, start, length), size));
    } else {
      throw Failure.badValue("the decimal is longer than the limit of 256 bytes");
    }
  }

  private void setDecimal(Cell cell, long high, long low) {
    long sign = high >> 63;
    if (high == low >> 63) {
      cell.setDecimal(low, size);
    } else {
      // Negated with no branch on the sign. The carry reaches the high half if the low one is zero.
      cell.setDecimal(sign != 0, (high ^ sign) - (low == 0 ? sign : 0), (low ^ sign) - sign, size);
    }
  }

  private void setDate(Cell cell, long day) {
    cell.setDate(day);
    if (calendar.legacy()) {
      SparkCalendar.correctDay(cell);
    }
  }

  private void setTime(Cell cell, long units) {
    long nanosPerUnit = Wire.powerOfTen(9 - size);
    if (units < 0 || units > Wire.NANOS_PER_DAY / nanosPerUnit) {
      throw Failure.badValue("is not a time of day").withValue(Long.toString(units));
    }
    cell.setTime(units * nanosPerUnit);
    if (utc) {
      cell.atOffset(0);
    }
  }

  private void setTimestamp(Cell cell, long units) {
    cell.setSinceEpoch(units, Wire.powerOfTen(size));
    if (utc) {
      cell.atOffset(0);
      // Spark never wrote zoneless timestamps in its legacy calendar.
      if (calendar.legacy()) {
        calendar.correctTimestamp(cell);
      }
    }
  }

  /** Day and time stay apart: nanoseconds since 1970 would overflow outside 1677 to 2262. */
  private void setInt96(Cell cell, long nanos, int julianDay) {
    cell.setTimestamp(
        julianDay - JULIAN_DAY_OF_1970 + Math.floorDiv(nanos, Wire.NANOS_PER_DAY),
        Math.floorMod(nanos, Wire.NANOS_PER_DAY));
    if (calendar.legacyInt96()) {
      calendar.correctTimestamp(cell);
    }
  }

  private static float widen(short half) {
    int exponent = (half >> 10) & 0x1F;
    int fraction = half & 0x3FF;
    float magnitude =
        switch (exponent) {
          case 0 -> Math.scalb((float) fraction, -24);
          case 0x1F -> fraction == 0 ? Float.POSITIVE_INFINITY : Float.NaN;
          default -> Math.scalb((float) (0x400 | fraction), exponent - 25);
        };
    return half < 0 ? -magnitude : magnitude;
  }

  /** Months, days and milliseconds, as ISO 8601 writes a duration. */
  private static String interval(byte[] bytes, int start) {
    long months = Words.get(bytes, start) & 0xFFFFFFFFL;
    long days = Words.get(bytes, start + 4) & 0xFFFFFFFFL;
    long millis = Words.get(bytes, start + 8) & 0xFFFFFFFFL;
    String seconds = BigDecimal.valueOf(millis, 3).stripTrailingZeros().toPlainString();
    return "P" + months + "M" + days + "DT" + seconds + "S";
  }

  private static long bigEndian(byte[] bytes, int at) {
    return Long.reverseBytes(Words.get(bytes, at));
  }
}
