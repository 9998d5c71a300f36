package io.github.fbcp.internal.source.parquet;

import io.github.fbcp.internal.type.Words;

/** The PLAIN encoding: one value after another. */
final class PlainValues implements Values {
  private final LeafType type;
  private final Bytes page;

  /** The unread booleans of the last byte, below a marker bit. */
  private int booleans = 1;

  PlainValues(LeafType type, Bytes page) {
    this.type = type;
    this.page = page;
  }

  /** BYTE_STREAM_SPLIT holds every value's first byte, then every second byte, and so on. */
  static PlainValues ofStreams(LeafType type, Bytes page) {
    int width = type.width();
    int length = page.remaining();
    if (length == 0 || length % width != 0) {
      throw Refusals.corrupt("a page's byte streams differ in length");
    }
    byte[] joined = new byte[length + Bytes.SLACK];
    int from = page.take(length);
    for (int stream = 0; stream < width; stream++) {
      for (int to = stream; to < length; to += width) {
        joined[to] = page.array[from++];
      }
    }
    return new PlainValues(type, new Bytes(joined, 0, length));
  }

  @Override
  public void read(long[] into, int count) {
    switch (type.physical()) {
      case BOOLEAN -> readBooleans(into, count);
      case INT32, FLOAT -> readInts(into, count);
      case INT64, DOUBLE -> readLongs(into, count);
      case BYTE_ARRAY -> readArrays(into, count);
      case INT96, FIXED_LEN_BYTE_ARRAY -> readFixedArrays(into, count);
    }
  }

  @Override
  public byte[] bytes() {
    return page.array;
  }

  private void readBooleans(long[] into, int count) {
    for (int i = 0; i < count; i++) {
      if (booleans == 1) {
        booleans = 0x100 | page.readByte();
      }
      into[i] = booleans & 1;
      booleans >>= 1;
    }
  }

  private void readInts(long[] into, int count) {
    int start = page.take(4L * count);
    for (int i = 0; i < count; i++) {
      into[i] = (int) Words.get(page.array, start + 4 * i);
    }
  }

  private void readLongs(long[] into, int count) {
    int start = page.take(8L * count);
    for (int i = 0; i < count; i++) {
      into[i] = Words.get(page.array, start + 8 * i);
    }
  }

  private void readArrays(long[] into, int count) {
    for (int i = 0; i < count; i++) {
      int length = page.readInt();
      into[i] = Values.range(page.take(length), length);
    }
  }

  private void readFixedArrays(long[] into, int count) {
    int width = type.width();
    int start = page.take((long) width * count);
    for (int i = 0; i < count; i++) {
      into[i] = Values.range(start + width * i, width);
    }
  }
}
