package io.github.fbcp.internal.source.bcp;

import io.github.fbcp.internal.layout.Storage;
import io.github.fbcp.internal.source.Cell;
import io.github.fbcp.internal.type.SqlType;
import io.github.fbcp.internal.type.Wire;
import io.github.fbcp.internal.type.Words;
import java.time.LocalDate;

/** Decodes the native values of fixed width. */
final class NativeValues {
  private static final long TIME_UNITS_PER_DAY = Wire.NANOS_PER_DAY / 100;
  private static final long TICKS_PER_DAY = 300L * 86_400;
  private static final long FIRST_DATETIME_DAY = LocalDate.of(1753, 1, 1).toEpochDay();
  private static final long FIVE_BYTES = (1L << 40) - 1;

  private NativeValues() {}

  /**
   * Fills the cell, and returns false for bytes that SQL Server cannot have written. The array
   * reaches a word past the value.
   */
  static boolean read(Storage storage, byte[] bytes, int at, Cell cell) {
    long word = Words.get(bytes, at);
    switch (storage) {
      case SQLBIT -> {
        cell.setBoolean(bytes[at] != 0);
        return (bytes[at] & ~1) == 0;
      }
      case SQLTINYINT -> cell.setLong(word & 0xFF);
      case SQLSMALLINT -> cell.setLong((short) word);
      case SQLINT -> cell.setLong((word << 32) >> 32);
      case SQLBIGINT -> cell.setLong(word);
      case SQLFLT4 -> cell.setFloat(Float.intBitsToFloat((int) word));
      case SQLFLT8 -> cell.setDouble(Double.longBitsToDouble(word));
      case SQLMONEY4 -> cell.setDecimal((word << 32) >> 32, 4);
      case SQLMONEY -> cell.setDecimal(Long.rotateLeft(word, 32), 4);
      case SQLDECIMAL, SQLNUMERIC -> {
        return decimal(bytes, at, cell);
      }
      case SQLUNIQUEID ->
          cell.setGuid(
              (word << 32) | ((word >>> 16) & 0xFFFF0000L) | (word >>> 48),
              Long.reverseBytes(Words.get(bytes, at + Long.BYTES)));
      case SQLDATETIM4, SQLDATETIME -> {
        return legacyTime(storage, word, cell);
      }
      case SQLDATE -> {
        cell.setDate(Wire.FIRST_DAY + (word & 0xFFFFFF));
        return cell.day <= Wire.LAST_DAY;
      }
      case SQLTIME -> {
        cell.setTime(100 * (word & FIVE_BYTES));
        return (word & FIVE_BYTES) < TIME_UNITS_PER_DAY;
      }
      case SQLDATETIME2 -> {
        return timestamp(word, cell);
      }
      case SQLDATETIMEOFFSET -> {
        return timestamp(word, cell) && toLocal((short) Words.get(bytes, at + Long.BYTES), cell);
      }
      case SQLCHAR, SQLNCHAR, SQLBINARY, SQLUDT ->
          throw new IllegalArgumentException(storage.name());
    }
    return true;
  }

  private static boolean decimal(byte[] bytes, int at, Cell cell) {
    int precision = bytes[at];
    int scale = bytes[at + 1];
    int positive = bytes[at + 2];
    long low = Words.get(bytes, at + 3);
    long high = Words.get(bytes, at + 11);
    if (high == 0 && low >= 0) {
      // Without a branch, since signs come in no order.
      cell.setDecimal(low * (2 * positive - 1), scale);
    } else {
      cell.setDecimal(positive == 0, high, low, scale);
    }
    return precision > 0
        && precision <= SqlType.MAX_PRECISION
        && scale >= 0
        && scale <= precision
        && (positive & ~1) == 0;
  }

  /** A datetime's value is the three-digit one that SQL Server prints. */
  private static boolean legacyTime(Storage storage, long word, Cell cell) {
    if (storage == Storage.SQLDATETIM4) {
      long minutes = (word >>> 16) & 0xFFFF;
      cell.setTimestamp(Wire.LEGACY_DAY_ZERO + (word & 0xFFFF), minutes * Wire.NANOS_PER_MINUTE);
      return cell.nanos < Wire.NANOS_PER_DAY;
    }
    long ticks = word >>> 32;
    cell.setTimestamp(Wire.LEGACY_DAY_ZERO + (int) word, Wire.millisOfTicks(ticks) * 1_000_000);
    return ticks < TICKS_PER_DAY && cell.day >= FIRST_DATETIME_DAY && cell.day <= Wire.LAST_DAY;
  }

  private static boolean timestamp(long word, Cell cell) {
    cell.setTimestamp(Wire.FIRST_DAY + (word >>> 40), 100 * (word & FIVE_BYTES));
    return cell.day <= Wire.LAST_DAY && cell.nanos < Wire.NANOS_PER_DAY;
  }

  /** The file has the time in UTC, and a cell has it as the clock showed it. */
  private static boolean toLocal(int offsetMinutes, Cell cell) {
    long nanos = cell.nanos + offsetMinutes * Wire.NANOS_PER_MINUTE;
    cell.setTimestamp(
        cell.day + Math.floorDiv(nanos, Wire.NANOS_PER_DAY),
        Math.floorMod(nanos, Wire.NANOS_PER_DAY));
    cell.atOffset(60 * offsetMinutes);
    return Math.abs(offsetMinutes) <= 14 * 60;
  }
}
