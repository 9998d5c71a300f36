package io.github.fbcp.internal.source.parquet;

import io.github.fbcp.internal.type.Words;

/**
 * The DELTA_BINARY_PACKED encoding: a first value, then blocks of differences. Each block has a
 * least difference, and miniblocks that pack the excess over it.
 */
final class DeltaIntegers implements Values {
  private final Bytes page;
  private final int unusedBits;
  private final int miniblocks;
  private final int miniblockSize;
  private int left;
  private long value;
  private boolean started;
  private long leastDifference;
  private int nextWidth;
  private int miniblocksLeft;
  private int leftInMiniblock;
  private int bits;
  private long nextBit;

  /** Reading the last value leaves the page at what follows. Takes the values' width in bytes. */
  DeltaIntegers(Bytes page, int width, int mostValues) {
    this.page = page;
    unusedBits = Long.SIZE - 8 * width;
    long blockSize = page.readVarLong();
    long parts = page.readVarLong();
    long count = page.readVarLong();
    value = page.readZigZag();
    boolean blocksFit = parts > 0 && parts <= blockSize && blockSize <= Integer.MAX_VALUE;
    if (!blocksFit || blockSize % (8 * parts) != 0 || count < 0 || count > mostValues) {
      throw Refusals.corrupt("the header of a page's differences is not valid");
    }
    miniblocks = (int) parts;
    miniblockSize = (int) (blockSize / parts);
    left = (int) count;
  }

  /** Passes lengths that are in this encoding, and returns the greatest. */
  static long skipLengths(Bytes page, int mostValues) {
    DeltaIntegers lengths = new DeltaIntegers(page, Integer.BYTES, mostValues);
    long greatest = 0;
    while (lengths.left > 0) {
      greatest = Math.max(greatest, lengths.next());
    }
    return greatest;
  }

  @Override
  public void read(long[] into, int count) {
    for (int i = 0; i < count; i++) {
      into[i] = next();
    }
  }

  @Override
  public byte[] bytes() {
    return page.array;
  }

  long next() {
    if (left == 0) {
      throw Refusals.corrupt("a page has too few values");
    } else if (started) {
      if (leftInMiniblock == 0) {
        beginMiniblock();
      }
      leftInMiniblock--;
      value += leastDifference + unpack();
    }
    started = true;
    left--;
    // Differences wrap around at the width of the values.
    return value << unusedBits >> unusedBits;
  }

  private long unpack() {
    int at = (int) (nextBit >>> 3);
    int shift = (int) (nextBit & 7);
    nextBit += bits;
    long word = Words.get(page.array, at) >>> shift;
    if (shift + bits > Long.SIZE) {
      word |= (long) page.array[at + 8] << (Long.SIZE - shift);
    }
    return bits == Long.SIZE ? word : word & ((1L << bits) - 1);
  }

  private void beginMiniblock() {
    if (miniblocksLeft == 0) {
      leastDifference = page.readZigZag();
      nextWidth = page.take(miniblocks);
      miniblocksLeft = miniblocks;
    }
    miniblocksLeft--;
    bits = page.array[nextWidth++] & 0xFF;
    if (bits > Long.SIZE) {
      throw Refusals.corrupt("a page's differences have " + bits + " bits");
    }
    leftInMiniblock = Math.min(miniblockSize, left);
    // Some writers leave out the padding at the end of a page.
    long needed = ((long) leftInMiniblock * bits + 7) / 8;
    long padded = (long) miniblockSize * bits / 8;
    nextBit = 8L * page.take(Math.max(needed, Math.min(padded, page.remaining())));
  }
}
