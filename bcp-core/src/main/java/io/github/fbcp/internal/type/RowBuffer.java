package io.github.fbcp.internal.type;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;
import java.util.Arrays;

/**
 * A growing run of TDS ROW tokens, in the nullable types that the driver announces. It writes what
 * it is given: converters check values first.
 */
public final class RowBuffer {
  /** Values are stored a whole word at a time, which may reach this far past their end. */
  private static final int SLACK = 32;

  private static final long LENGTH_NOT_STATED = -2;
  private static final int MAX_PREFIX = 12;

  private byte[] bytes;
  private int size;

  public RowBuffer(byte[] bytes) {
    this.bytes = bytes;
  }

  /** The present array. Writing may replace it. */
  public byte[] bytes() {
    return bytes;
  }

  public int size() {
    return size;
  }

  /** Drops everything past that size. */
  public void cutTo(int size) {
    this.size = size;
  }

  public void beginRow() {
    room(0)[size++] = Wire.ROW_TOKEN;
  }

  /** Takes the type's {@link Wire#prefixWidth}. */
  public void putNull(int prefixWidth) {
    Words.put(room(0), size, prefixWidth == 1 ? 0 : -1);
    size += prefixWidth;
  }

  /** Writes the low bytes of a bit, an integer, a smallmoney or the bits of a float. */
  public void putFixed(int width, long value) {
    byte[] to = room(0);
    int at = size;
    to[at] = (byte) width;
    Words.put(to, at + 1, value);
    size = at + 1 + width;
  }

  public void putMoney(long tenThousandths) {
    putFixed(8, Long.rotateLeft(tenThousandths, 32));
  }

  /** Writes a 128-bit magnitude at full width, as the driver does: Fabric may take no other. */
  public void putDecimal(boolean negative, long high, long low) {
    byte[] to = room(0);
    int at = size;
    Words.putShort(to, at, negative && (high | low) != 0 ? 17 : 0x100 | 17);
    Words.put(to, at + 2, low);
    Words.put(to, at + 10, high);
    size = at + 18;
  }

  public void putDate(long epochDay) {
    putFixed(3, epochDay - Wire.FIRST_DAY);
  }

  /** Takes the time of day in units of the last fraction digit. */
  public void putTime(int scale, long units) {
    putFixed(Wire.timeWidth(scale), units);
  }

  public void putDateTime2(int scale, long epochDay, long units) {
    int width = Wire.timeWidth(scale);
    putFixed(width + 3, units | (epochDay - Wire.FIRST_DAY) << (8 * width));
  }

  /** Takes the day and time in UTC. */
  public void putDateTimeOffset(int scale, long epochDay, long units, int offsetMinutes) {
    int prefix = size;
    putDateTime2(scale, epochDay, units);
    bytes[prefix] = (byte) (bytes[prefix] + 2);
    Words.putShort(bytes, size, offsetMinutes);
    size += 2;
  }

  public void putDateTime(long epochDay, long ticks) {
    putFixed(8, ticks << 32 | ((epochDay - Wire.LEGACY_DAY_ZERO) & 0xFFFFFFFFL));
  }

  public void putSmallDateTime(long epochDay, long minutes) {
    putFixed(4, minutes << 16 | (epochDay - Wire.LEGACY_DAY_ZERO));
  }

  /** Makes room for text or binary, and returns where in {@link #bytes} to write it. */
  public int beginVariable(boolean max, int capacity) {
    room(capacity);
    return size + (max ? MAX_PREFIX : 2);
  }

  public void endVariable(boolean max, int length) {
    if (!max) {
      Words.putShort(bytes, size, length);
      size += 2 + length;
      return;
    }
    // One chunk and then an empty one, which for an empty value is the only one.
    Words.put(bytes, size, LENGTH_NOT_STATED);
    Words.putShort(bytes, size + 8, length);
    Words.putShort(bytes, size + 10, length >>> 16);
    size += MAX_PREFIX + length;
    if (length > 0) {
      Words.put(bytes, size, 0);
      size += 4;
    }
  }

  public void putVariable(boolean max, byte[] from, int start, int length) {
    int at = beginVariable(max, length);
    System.arraycopy(from, start, bytes, at, length);
    endVariable(max, length);
  }

  private byte[] room(int length) {
    if (bytes.length - size - SLACK < length) {
      grow(length);
    }
    return bytes;
  }

  private void grow(int length) {
    long needed = (long) size + length + SLACK;
    if (needed > Integer.MAX_VALUE - 16) {
      throw new Failure(ErrorCode.LIMIT_EXCEEDED, "the row takes more than 2 GB once encoded");
    }
    long roomy = Math.min(bytes.length * 3L / 2, Integer.MAX_VALUE - 16);
    bytes = Arrays.copyOf(bytes, (int) Math.max(needed, roomy));
  }
}
