package io.github.fbcp.internal.source.delimited;

import io.github.fbcp.internal.type.Words;

/**
 * Finds the bytes at which a field may end, in CSV and in bcp's character files alike.
 *
 * <p>This is hot code. For each 64 bytes it makes a mask of them, so that a field costs a few
 * instructions and no branch that depends on its length.
 */
public final class Marks {
  /** How far past the end of the data the array must reach. */
  public static final int PADDING = 80;

  private static final long LOW_BITS = ~Words.HIGH_BITS;
  private static final long GATHER_HIGH_BITS = 0x0002040810204081L;

  private final byte[] bytes;
  private final int limit;
  private final long first;
  private final long second;
  private final long third;
  private int maskStart = -Long.SIZE;
  private long mask;

  /** Takes the first bytes of the terminators, which may repeat. */
  public Marks(byte[] bytes, int limit, byte first, byte second, byte third) {
    this.bytes = bytes;
    this.limit = limit;
    this.first = Words.repeat(first) & LOW_BITS;
    this.second = Words.repeat(second) & LOW_BITS;
    this.third = Words.repeat(third) & LOW_BITS;
  }

  /** Marks the bytes that equal one of the three, ignoring their high bit. */
  long at(int base) {
    long marks = 0;
    for (int i = 0; i < Long.SIZE; i += Long.BYTES) {
      long word = Words.get(bytes, base + i) & LOW_BITS;
      long differs =
          ((word ^ first) + LOW_BITS) & ((word ^ second) + LOW_BITS) & ((word ^ third) + LOW_BITS);
      marks |= (((~differs & Words.HIGH_BITS) * GATHER_HIGH_BITS) >>> 56) << i;
    }
    int left = limit - base;
    return left >= Long.SIZE ? marks : marks & ((1L << left) - 1);
  }

  /**
   * Returns where a terminator that starts with one of the three next occurs, or the limit. Others
   * are passed over, as bcp does.
   */
  public int find(byte[] terminator, int from) {
    if (((from - maskStart) & -Long.SIZE) != 0) {
      maskStart = from;
      mask = at(from);
    }
    long marks = mask & (-1L << (from - maskStart));
    while (true) {
      for (; marks != 0; marks &= marks - 1) {
        int at = maskStart + Long.numberOfTrailingZeros(marks);
        if (bytes[at] == terminator[0] && (terminator.length == 1 || continues(terminator, at))) {
          return at;
        }
      }
      if (maskStart + Long.SIZE >= limit) {
        return limit;
      }
      maskStart += Long.SIZE;
      mask = at(maskStart);
      marks = mask;
    }
  }

  private boolean continues(byte[] terminator, int at) {
    for (int i = 1; i < terminator.length; i++) {
      if (bytes[at + i] != terminator[i]) {
        return false;
      }
    }
    return at + terminator.length <= limit;
  }
}
