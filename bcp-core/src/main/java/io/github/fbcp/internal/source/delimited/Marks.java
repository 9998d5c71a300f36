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

  /** Takes the fields that are found. */
  public interface Spans {
    void set(int place, int start, int length);
  }

  private final byte[] bytes;
  private final int limit;
  private final long first;
  private final long second;
  private final long third;
  private int maskStart = -Long.SIZE;
  private long mask;
  private boolean passedOthers;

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
   * Finds fields by bcp's rule: each ends at the first match of its own terminator, and other
   * terminators are data.
   *
   * @param terminator starts with one of the three bytes
   * @param oddMask 1 if fields have an even length, and otherwise 0
   * @return where the next field starts; or, if the data ends first, the complement of the place of
   *     the field that reaches the limit
   */
  public int fields(byte[] terminator, int oddMask, int from, Spans spans, int place, int count) {
    int base = maskStart;
    long whole = mask;
    if (((from - base) & -Long.SIZE) != 0) {
      base = from;
      whole = at(from);
    }
    long marks = whole & (-1L << (from - base));
    byte lead = terminator[0];
    int length = terminator.length;
    int start = from;
    passedOthers = false;
    for (int last = place + count; place < last; ) {
      if (marks == 0) {
        base += Long.SIZE;
        if (base >= limit) {
          spans.set(place, start, limit - start);
          return ~place;
        }
        whole = at(base);
        marks = whole;
        continue;
      }
      int end = base + Long.numberOfTrailingZeros(marks);
      marks &= marks - 1;
      if (bytes[end] == lead
          && (length == 1
              || (end >= start && ((end - start) & oddMask) == 0 && continues(terminator, end)))) {
        spans.set(place++, start, end - start);
        start = end + length;
      } else {
        passedOthers = true;
      }
    }
    maskStart = base;
    mask = whole;
    return start;
  }

  /** False if the fields that were last found hold no other terminator. */
  public boolean passedOthers() {
    return passedOthers;
  }

  private boolean continues(byte[] terminator, int at) {
    boolean same = bytes[at + 1] == terminator[1];
    for (int i = 2; i < terminator.length; i++) {
      same &= bytes[at + i] == terminator[i];
    }
    return same && at + terminator.length <= limit;
  }
}
