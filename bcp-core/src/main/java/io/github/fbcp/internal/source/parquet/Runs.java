package io.github.fbcp.internal.source.parquet;

import io.github.fbcp.internal.type.Words;
import java.util.Arrays;

/**
 * The RLE encoding of levels, booleans and dictionary indexes. Each run either repeats one small
 * number or packs several.
 */
final class Runs implements Values {
  private final Bytes page;
  private final int bits;
  private final long mask;
  private long left;
  private boolean packed;
  private long repeated;
  private long nextBit;

  Runs(Bytes page, int bits) {
    if (bits > Integer.SIZE) {
      throw Refusals.corrupt("a page's dictionary indexes have " + bits + " bits");
    }
    this.page = page;
    this.bits = bits;
    mask = (1L << bits) - 1;
  }

  @Override
  public void read(long[] into, int count) {
    for (int from = 0; from < count; ) {
      findRun();
      int to = from + (int) Math.min(left, count - from);
      if (packed) {
        unpack(into, from, to);
      } else {
        Arrays.fill(into, from, to, repeated);
      }
      left -= to - from;
      from = to;
    }
  }

  /** Passes that many numbers if one run says that they all equal the value. */
  boolean skipIfAll(long value, int count) {
    findRun();
    boolean all = !packed && repeated == value && left >= count;
    left -= all ? count : 0;
    return all;
  }

  @Override
  public byte[] bytes() {
    return page.array;
  }

  private void unpack(long[] into, int from, int to) {
    byte[] array = page.array;
    long bit = nextBit;
    for (int i = from; i < to; i++, bit += bits) {
      into[i] = (Words.get(array, (int) (bit >>> 3)) >>> (bit & 7)) & mask;
    }
    nextBit = bit;
  }

  private void findRun() {
    while (left == 0) {
      long header = page.readVarLong();
      if (header >>> Integer.SIZE != 0) {
        throw Refusals.corrupt("a run is longer than any page");
      }
      packed = (header & 1) != 0;
      left = header >>> 1;
      if (packed) {
        // Some writers leave out the padding of the last group of eight.
        long length = Math.min(left * bits, page.remaining());
        nextBit = 8L * page.take(length);
        left = bits == 0 ? 8 * left : 8 * length / bits;
      } else {
        int length = (bits + 7) / 8;
        repeated = Words.get(page.array, page.take(length)) & ((1L << (8 * length)) - 1);
      }
    }
  }
}
