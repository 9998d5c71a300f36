package io.github.fbcp.internal.type;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Byte arrays read and written eight bytes at a time, with the first byte lowest. */
public final class Words {
  /** Multiplying a byte by this repeats it across a word. */
  public static final long ONES = 0x0101010101010101L;

  public static final long HIGH_BITS = ONES << 7;

  /** An exclusive or with this turns digits into their values. */
  public static final long ZEROS = '0' * ONES;

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle SHORTS =
      MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);

  private Words() {}

  public static long get(byte[] bytes, int at) {
    return (long) LONGS.get(bytes, at);
  }

  public static void put(byte[] bytes, int at, long word) {
    LONGS.set(bytes, at, word);
  }

  public static void putShort(byte[] bytes, int at, int value) {
    SHORTS.set(bytes, at, (short) value);
  }

  public static long repeat(byte value) {
    return (value & 0xFF) * ONES;
  }

  /** Sets the high bit of the word's first zero byte. Later bytes may be marked in error. */
  public static long firstZero(long word) {
    return firstBelow(word, 1);
  }

  /** The same for the first byte that is less than a bound of up to 128. */
  public static long firstBelow(long word, int bound) {
    return (word - bound * ONES) & ~word & HIGH_BITS;
  }

  /** Sets the high bit of each byte that is not 0 to 9, and perhaps of later ones. */
  public static long nonDigits(long digits) {
    return ((digits + 0x76 * ONES) | digits) & HIGH_BITS;
  }

  /** Returns the index of the value's first occurrence, or {@code to}. */
  public static int indexOf(byte[] bytes, int from, int to, byte value) {
    long pattern = repeat(value);
    int at = from;
    for (; at <= to - Long.BYTES; at += Long.BYTES) {
      long found = firstZero(get(bytes, at) ^ pattern);
      if (found != 0) {
        return at + (Long.numberOfTrailingZeros(found) >>> 3);
      }
    }
    while (at < to && bytes[at] != value) {
      at++;
    }
    return at;
  }
}
