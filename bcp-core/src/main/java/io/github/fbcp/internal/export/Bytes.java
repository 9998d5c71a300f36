package io.github.fbcp.internal.export;

import io.github.fbcp.internal.source.Limits;
import io.github.fbcp.internal.type.Words;
import java.util.Arrays;

/** A growing run of bytes, with a word to spare at its end. */
final class Bytes {
  byte[] array = new byte[1 << 16];
  int size;

  /** Makes room for that many more, and returns the array. */
  byte[] room(int length) {
    if (array.length - size - Long.BYTES < length) {
      if ((long) size + length > Limits.ROW_BYTES) {
        throw Limits.rowTooLong();
      }
      array =
          Arrays.copyOf(array, (int) Math.min(2L * (size + length), Limits.ROW_BYTES) + Long.BYTES);
    }
    return array;
  }

  void put(int value) {
    room(1)[size++] = (byte) value;
  }

  void put(byte[] from) {
    put(from, 0, from.length);
  }

  void put(byte[] from, int start, int end) {
    System.arraycopy(from, start, room(end - start), size, end - start);
    size += end - start;
  }

  /** Appends the low bytes of a number, lowest first. */
  void putNumber(int width, long value) {
    Words.put(room(width), size, value);
    size += width;
  }

  /** Appends that many decimal digits of a number that is not negative. */
  void putDigits(int count, long value) {
    byte[] to = room(count);
    for (int at = size + count - 1; at >= size; at--) {
      to[at] = (byte) ('0' + value % 10);
      value /= 10;
    }
    size += count;
  }
}
