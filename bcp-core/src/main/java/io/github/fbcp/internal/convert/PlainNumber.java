package io.github.fbcp.internal.convert;

import io.github.fbcp.internal.type.SqlType;
import io.github.fbcp.internal.type.Wire;
import io.github.fbcp.internal.type.Words;
import java.math.BigInteger;
import java.util.Arrays;

/**
 * Reads numbers such as {@code -1234.50} into 128 bits, and leaves every other form to {@link
 * NumberText}. This is hot code; its tests compare it with BigDecimal.
 */
public final class PlainNumber {
  /** Stands for a decimal mark that is not settled, so that only whole numbers are plain. */
  public static final int NO_MARK = 0x100;

  static final int DIGITS_IN_LONG = 18;

  public boolean negative;
  public long high;
  public long low;

  /** How many of the digits follow the mark. */
  public int fraction;

  private int marks;

  /** Returns false, and leaves the fields meaningless, if the text is not plain. */
  public boolean parse(byte[] bytes, int start, int end, int mark) {
    if (start == end) {
      return false;
    }
    // No branch, since signs come in no order.
    int sign = (((bytes[start] ^ '-') & 0xFF) - 1) >>> 31;
    int from = start + sign;
    int length = end - from;
    negative = sign != 0;
    high = 0;
    fraction = 0;
    marks = 0;
    if (length < 1) {
      return false;
    }
    // The first word is the one that may be short. Its last character goes to the top byte.
    int first = ((length - 1) & 7) + 1;
    low =
        read((wordAt(bytes, from) ^ Words.ZEROS) << (Long.SIZE - 8 * first), mark, length - first);
    return low >= 0
        && (length == first ? length > marks : readOn(bytes, from + first, end, mark, length));
  }

  private static long wordAt(byte[] bytes, int at) {
    return at <= bytes.length - Long.BYTES
        ? Words.get(bytes, at)
        : Words.get(Arrays.copyOfRange(bytes, at, at + Long.BYTES), 0);
  }

  /** Takes whole words up to the end. */
  private boolean readOn(byte[] bytes, int from, int end, int mark, int length) {
    if (length > SqlType.MAX_PRECISION + 1) {
      return false;
    }
    for (int left = end - from; left != 0; left -= Long.BYTES) {
      int marksBefore = marks;
      long value = read(Words.get(bytes, end - left) ^ Words.ZEROS, mark, left - Long.BYTES);
      if (value < 0) {
        return false;
      }
      multiplyAdd(marks == marksBefore ? 100_000_000 : 10_000_000, value);
    }
    return marks <= 1 && length - marks <= SqlType.MAX_PRECISION;
  }

  /** Returns the value of eight characters that so many more follow, without the mark, or -1. */
  private long read(long digits, int mark, int following) {
    long others = Words.nonDigits(digits);
    if (others != 0) {
      int bit = Long.numberOfTrailingZeros(others) - 7;
      if ((others & (others - 1)) != 0 || (digits >>> bit & 0xFF) != (mark ^ '0')) {
        return -1;
      }
      digits = (digits & (-0x100L << bit)) | (digits & ((1L << bit) - 1)) << 8;
      fraction = following + 7 - (bit >>> 3);
      marks++;
    }
    return valueOf(digits);
  }

  private static long valueOf(long eightDigits) {
    long pairs = ((eightDigits * 2561) >>> 8) & 0x00FF00FF00FF00FFL;
    long fours = ((pairs * 6553601) >>> 16) & 0x0000FFFF0000FFFFL;
    return (fours * 42949672960001L) >>> 32;
  }

  /** Takes a value of any sign and a scale that is not negative. */
  void set(long unscaled, int scale) {
    set(unscaled < 0, 0, Math.abs(unscaled), scale);
  }

  void set(boolean negative, long high, long low, int scale) {
    this.negative = negative;
    this.high = high;
    this.low = low;
    fraction = scale;
  }

  /** Appends zeros. The caller knows that the result has at most 38 digits. */
  void scaleUp(int zeros) {
    for (int left = zeros; left > 0; left -= DIGITS_IN_LONG) {
      multiplyAdd(Wire.powerOfTen(Math.min(left, DIGITS_IN_LONG)), 0);
    }
  }

  private void multiplyAdd(long factor, long addend) {
    long product = low * factor;
    long carry = Math.multiplyHigh(low, factor) + (low >> 63 & factor);
    low = product + addend;
    high = high * factor + carry + ((product & ~low) >>> 63);
  }

  /** Returns the nearest double, or NaN for a number too long or too rare for this quick way. */
  double toDouble() {
    if (high != 0 || low < 0 || fraction > DIGITS_IN_LONG) {
      return Double.NaN;
    }
    long power = Wire.powerOfTen(fraction);
    // While both are exact as doubles, their quotient is rounded once, and rightly.
    long bits = Double.doubleToRawLongBits((double) low / (double) power);
    // They are exact up to 2^53, but values of 16 digits fall on either side of that at random.
    if (low > 1L << 40) {
      // It may be one step out. The remainder tells, and is so small that overflow cannot hide it.
      long stored = bits & ((1L << 52) - 1);
      long fives = power >>> fraction;
      int shift = 1075 - (int) (bits >>> 52) - fraction;
      if (shift < 0 || stored == 0) {
        return Double.NaN;
      }
      long twiceLeft = 2 * ((low << shift) - (stored | 1L << 52) * fives);
      bits += ((fives - twiceLeft) >>> 63) - ((fives + twiceLeft) >>> 63);
    }
    return Double.longBitsToDouble(bits | (negative ? Long.MIN_VALUE : 0));
  }

  /** Whether it has at most that many digits, from 0 to 38. */
  boolean fits(int digits) {
    if (digits <= DIGITS_IN_LONG) {
      return high == 0 && low >= 0 && low < Wire.powerOfTen(digits);
    }
    long limitHigh = LargePowers.HIGH[digits];
    return high < limitHigh
        || (high == limitHigh && Long.compareUnsigned(low, LargePowers.LOW[digits]) < 0);
  }

  private static final class LargePowers {
    static final long[] HIGH = halves(Long.SIZE);
    static final long[] LOW = halves(0);

    private static long[] halves(int shift) {
      long[] halves = new long[SqlType.MAX_PRECISION + 1];
      Arrays.setAll(halves, i -> BigInteger.TEN.pow(i).shiftRight(shift).longValue());
      return halves;
    }
  }
}
