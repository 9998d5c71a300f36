package io.github.fbcp.internal.source.jdbc;

import io.github.fbcp.internal.source.Cell;
import io.github.fbcp.internal.type.Wire;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteOrder;
import java.sql.Types;
import java.util.UUID;

/** The forms in which values come through binary COPY. The server turns other types into text. */
enum PostgresType {
  BOOL,
  INT2,
  INT4,
  INT8,
  NUMERIC,
  FLOAT4,
  FLOAT8,
  DATE,
  TIME,
  TIMETZ,
  TIMESTAMP,
  TIMESTAMPTZ,
  UUID,
  BYTEA,
  TEXT,
  /** Padded text, which a cast to text would trim. */
  BPCHAR,
  /** An array, as JSON. */
  ARRAY,
  /** Any other type, as the server prints it. */
  PRINTED;

  private static final VarHandle SHORTS = bigEndian(short[].class);
  private static final VarHandle INTS = bigEndian(int[].class);
  private static final VarHandle LONGS = bigEndian(long[].class);

  /** 2000-01-01, from which PostgreSQL counts. */
  private static final long DAY_ZERO = 10_957;

  private static final long MICROS_PER_DAY = 86_400_000_000L;

  /** A numeric has its count of digits, weight, sign and scale, then digits in base 10,000. */
  private static final int NUMERIC_HEADER_BYTES = 8;

  private static final int NEGATIVE = 0x4000;
  private static final int NAN = 0xC000;
  private static final int PLUS_INFINITY = 0xD000;
  private static final int LONG_DIGITS = 18;
  private static final BigInteger FOUR_DIGITS = BigInteger.valueOf(10_000).pow(4);

  static PostgresType of(ResultColumn column) {
    return switch (column.standardType()) {
      case Types.BIT, Types.BOOLEAN -> BOOL;
      case Types.SMALLINT -> INT2;
      case Types.INTEGER -> INT4;
      case Types.BIGINT -> INT8;
      case Types.NUMERIC -> NUMERIC;
      case Types.REAL -> FLOAT4;
      case Types.DOUBLE -> FLOAT8;
      case Types.DATE -> DATE;
      case Types.TIME -> TIME;
      case Types.TIME_WITH_TIMEZONE -> TIMETZ;
      case Types.TIMESTAMP -> TIMESTAMP;
      case Types.TIMESTAMP_WITH_TIMEZONE -> TIMESTAMPTZ;
      case Types.BINARY -> BYTEA;
      case Types.ARRAY -> ARRAY;
      default ->
          switch (column.typeName()) {
            case "text", "varchar", "json", "jsonb" -> TEXT;
            case "bpchar" -> BPCHAR;
            case "uuid" -> UUID;
            default -> PRINTED;
          };
    };
  }

  /** The expression that gives the column in this form. A cast to its own type costs nothing. */
  String select(String column) {
    return switch (this) {
      case ARRAY -> "pg_catalog.to_json(" + column + ")::pg_catalog.text";
      case PRINTED ->
          "CASE pg_catalog.num_nulls(%1$s) WHEN 0 THEN pg_catalog.concat(%1$s) END"
              .formatted(column);
      default -> column + "::pg_catalog." + name();
    };
  }

  void decode(byte[] row, int at, int length, Cell cell) {
    switch (this) {
      case BOOL -> cell.setBoolean(row[at] != 0);
      case INT2 -> cell.setLong(int16(row, at));
      case INT4 -> cell.setLong(int32(row, at));
      case INT8 -> cell.setLong(int64(row, at));
      case NUMERIC -> numeric(row, at, cell);
      case FLOAT4 -> cell.setFloat(Float.intBitsToFloat(int32(row, at)));
      case FLOAT8 -> cell.setDouble(Double.longBitsToDouble(int64(row, at)));
      case DATE -> date(int32(row, at), cell);
      case TIME -> cell.setTime(int64(row, at) * 1000);
      case TIMETZ -> {
        cell.setTime(int64(row, at) * 1000);
        cell.atOffset(-int32(row, at + Long.BYTES));
      }
      case TIMESTAMP -> timestamp(int64(row, at), cell);
      case TIMESTAMPTZ -> {
        timestamp(int64(row, at), cell);
        cell.atOffset(0);
      }
      case UUID -> cell.setGuid(int64(row, at), int64(row, at + Long.BYTES));
      case BYTEA -> cell.setBytes(row, at, at + length);
      case TEXT, BPCHAR, ARRAY, PRINTED -> cell.setText(row, at, at + length, false);
    }
  }

  private static void date(int days, Cell cell) {
    if (days == Integer.MAX_VALUE || days == Integer.MIN_VALUE) {
      infinity(days, cell);
    } else {
      cell.setDate(DAY_ZERO + days);
    }
  }

  private static void timestamp(long micros, Cell cell) {
    if (micros == Long.MAX_VALUE || micros == Long.MIN_VALUE) {
      infinity(micros, cell);
    } else {
      cell.setTimestamp(
          DAY_ZERO + Math.floorDiv(micros, MICROS_PER_DAY),
          Math.floorMod(micros, MICROS_PER_DAY) * 1000);
    }
  }

  private static void infinity(long sign, Cell cell) {
    cell.setText(sign < 0 ? "-infinity" : "infinity");
  }

  private static void numeric(byte[] row, int at, Cell cell) {
    int count = Short.toUnsignedInt(int16(row, at));
    int weight = int16(row, at + 2);
    int sign = Short.toUnsignedInt(int16(row, at + 4));
    int scale = int16(row, at + 6);
    if (sign > NEGATIVE) {
      double infinity = sign == PLUS_INFINITY ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
      cell.setDouble(sign == NAN ? Double.NaN : infinity);
      return;
    }
    int digits = at + NUMERIC_HEADER_BYTES;
    int exponent = 4 * (weight + 1 - count);
    if (count > 4 || scale > LONG_DIGITS || 4 * (weight + 1) + scale > LONG_DIGITS) {
      BigDecimal value = new BigDecimal(bigDigits(row, digits, count), -exponent).setScale(scale);
      cell.setDecimal(sign == NEGATIVE ? value.negate() : value);
      return;
    }
    long unscaled = fewDigits(row, digits, count);
    int shift = count == 0 ? 0 : scale + exponent;
    // What the division drops is the padding of the last digit.
    unscaled = shift < 0 ? unscaled / Wire.powerOfTen(-shift) : unscaled * Wire.powerOfTen(shift);
    cell.setDecimal(sign == NEGATIVE ? -unscaled : unscaled, scale);
  }

  /** Takes up to four digits of base 10,000. */
  private static long fewDigits(byte[] row, int at, int count) {
    long value = 0;
    for (int i = 0; i < count; i++) {
      value = value * 10_000 + int16(row, at + 2 * i);
    }
    return value;
  }

  /** Joins halves, since one digit at a time would take seconds for the longest numeric. */
  private static BigInteger bigDigits(byte[] row, int at, int count) {
    if (count <= 4) {
      return BigInteger.valueOf(fewDigits(row, at, count));
    }
    int high = count <= 12 ? count - 4 : count / 2;
    return bigDigits(row, at, high)
        .multiply(count <= 12 ? FOUR_DIGITS : BigInteger.TEN.pow(4 * (count - high)))
        .add(bigDigits(row, at + 2 * high, count - high));
  }

  static short int16(byte[] bytes, int at) {
    return (short) SHORTS.get(bytes, at);
  }

  static int int32(byte[] bytes, int at) {
    return (int) INTS.get(bytes, at);
  }

  private static long int64(byte[] bytes, int at) {
    return (long) LONGS.get(bytes, at);
  }

  private static VarHandle bigEndian(Class<?> array) {
    return MethodHandles.byteArrayViewVarHandle(array, ByteOrder.BIG_ENDIAN);
  }
}
