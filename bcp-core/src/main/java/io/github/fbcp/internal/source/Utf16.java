package io.github.fbcp.internal.source;

import io.github.fbcp.internal.type.Words;

/** Turns UTF-16LE into UTF-8. This is hot code; its tests compare it with the JDK. */
public final class Utf16 {
  private static final long NOT_ASCII = 0xFF80FF80FF80FF80L;

  private Utf16() {}

  /** The room that {@link #toUtf8} needs for that many bytes. */
  public static int mostUtf8(int length) {
    return length / 2 * 3 + Long.BYTES;
  }

  /**
   * Converts an even number of bytes, and returns where the result ends, or -1 if they hold half a
   * surrogate pair. The source array reaches a word past the end.
   */
  public static int toUtf8(byte[] from, int start, int end, byte[] to, int at) {
    while (start < end) {
      long word = Words.get(from, start);
      int ascii = Math.min(Long.numberOfTrailingZeros(word & NOT_ASCII) >>> 4, (end - start) >>> 1);
      long pairs = word & 0x007F007F007F007FL;
      pairs |= pairs >>> 8;
      Words.put(to, at, (pairs & 0xFFFF) | ((pairs >>> 16) & 0xFFFF0000L));
      if (ascii == 4) {
        // A constant step lets the next word be fetched before this one is known.
        start += 8;
        at += 4;
        continue;
      }
      start += 2 * ascii;
      at += ascii;
      if (start == end) {
        break;
      }
      int c = (char) (word >>> (16 * ascii));
      start += 2;
      if (c < 0x800) {
        to[at++] = (byte) (0xC0 | (c >> 6));
      } else if (!Character.isSurrogate((char) c)) {
        to[at++] = (byte) (0xE0 | (c >> 12));
        to[at++] = continuation(c >> 6);
      } else {
        char low = start < end ? (char) Words.get(from, start) : 0;
        if (!Character.isSurrogatePair((char) c, low)) {
          return -1;
        }
        start += 2;
        c = Character.toCodePoint((char) c, low);
        to[at++] = (byte) (0xF0 | (c >> 18));
        to[at++] = continuation(c >> 12);
        to[at++] = continuation(c >> 6);
      }
      to[at++] = continuation(c);
    }
    return at;
  }

  private static byte continuation(int bits) {
    return (byte) (0x80 | (bits & 0x3F));
  }
}
