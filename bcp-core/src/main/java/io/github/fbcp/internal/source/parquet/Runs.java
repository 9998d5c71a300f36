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

  /** Reads up to 64 levels of one bit, with the first lowest. */
  long readBits(int count) {
    long read = 0;
    for (int from = 0; from < count; ) {
      findRun();
      // A word holds this many whatever bit of a byte it starts at.
      int taken = (int) Math.min(Math.min(left, count - from), packed ? 56 : Long.SIZE);
      if (!packed && repeated > 1) {
        throw Refusals.wrongLevel();
      }
      long run = packed ? wordAt(page.array, nextBit) : -repeated;
      read |= (run & lowBits(taken)) << from;
      nextBit += taken;
      left -= taken;
      from += taken;
    }
    return read;
  }

  static long lowBits(int count) {
    return count == Long.SIZE ? -1 : (1L << count) - 1;
  }

  private static long wordAt(byte[] array, long bit) {
    return Words.get(array, (int) (bit >>> 3)) >>> (bit & 7);
  }

  @Override
  public byte[] bytes() {
    return page.array;
  }

  private void unpack(long[] into, int from, int to) {
    byte[] array = page.array;
    long bit = nextBit;
    for (int i = from; i < to; i++, bit += bits) {
      into[i] = wordAt(array, bit) & mask;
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
