package io.github.fbcp.internal.source.bcp;

import io.github.fbcp.internal.source.delimited.Marks;
import io.github.fbcp.internal.type.Words;

/** Where the values of a block lie, row after row. It is a byte array so that it can be pooled. */
final class Bounds implements Marks.Spans {
  /** The length of NULL, as in a prefix. */
  static final int NULL = -1;

  /** The length of a value that is stored in chunks, as in a prefix. */
  static final int CHUNKED = -2;

  final byte[] words;

  Bounds(int places) {
    this(new byte[places * Long.BYTES]);
  }

  Bounds(byte[] words) {
    this.words = words;
  }

  int places() {
    return words.length / Long.BYTES;
  }

  @Override
  public void set(int place, int start, int length) {
    Words.put(words, place * Long.BYTES, ((long) length << 32) | start);
  }

  int start(int place) {
    return (int) Words.get(words, place * Long.BYTES);
  }

  int length(int place) {
    return (int) (Words.get(words, place * Long.BYTES) >> 32);
  }
}
