package io.github.fbcp.internal.source.parquet;

import io.github.fbcp.internal.type.Words;

/** The unread part of a page, or of a section of it. */
final class Bytes {
  /** Arrays have this much room after a page, so that its last values can be read as words. */
  static final int SLACK = 16;

  final byte[] array;
  private int at;
  private final int end;

  Bytes(byte[] array, int start, int end) {
    this.array = array;
    at = start;
    this.end = end;
  }

  int remaining() {
    return end - at;
  }

  /** Passes that many bytes, and returns where in the array they start. */
  int take(long count) {
    if (count < 0 || count > end - at) {
      throw Refusals.corrupt("a page ends before its values do");
    }
    int start = at;
    at += (int) count;
    return start;
  }

  Bytes section(long length) {
    int start = take(length);
    return new Bytes(array, start, at);
  }

  /** The same bytes, to be read without moving these. */
  Bytes copy() {
    return new Bytes(array, at, end);
  }

  int readByte() {
    return array[take(1)] & 0xFF;
  }

  int readInt() {
    return (int) Words.get(array, take(Integer.BYTES));
  }

  long readVarLong() {
    long value = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      int next = readByte();
      value |= (long) (next & 0x7F) << shift;
      if (next < 0x80) {
        return value;
      }
    }
    throw Refusals.corrupt("a number in a page has no end");
  }

  long readZigZag() {
    long value = readVarLong();
    return (value >>> 1) ^ -(value & 1);
  }
}
