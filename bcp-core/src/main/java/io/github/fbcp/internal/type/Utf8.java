package io.github.fbcp.internal.type;

/** Checks and measures UTF-8 in place. This is hot code; its tests compare it with the JDK. */
public final class Utf8 {
  private Utf8() {}

  /** Returns the length in UTF-16 units, or -1 if the bytes are not valid UTF-8. */
  public static int units(byte[] bytes, int start, int end) {
    int units = end - start;
    int at = start;
    while (at < end) {
      int lead = bytes[at];
      if (lead >= 0) {
        at++;
        while (at <= end - Long.BYTES && (Words.get(bytes, at) & Words.HIGH_BITS) == 0) {
          at += Long.BYTES;
        }
        continue;
      }
      lead &= 0xFF;
      int following = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
      if (lead < 0xC2 || lead > 0xF4 || at + following >= end) {
        return -1;
      }
      // The second byte's range shuts out overlong forms, surrogates and what is past U+10FFFF.
      int second = bytes[at + 1] & 0xFF;
      int least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
      int greatest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
      if (second < least
          || second > greatest
          || !continues(bytes[at + following])
          || (following == 3 && !continues(bytes[at + 2]))) {
        return -1;
      }
      units -= Math.min(following, 2);
      at += following + 1;
    }
    return units;
  }

  /** Whether the byte belongs to the character that an earlier byte starts. */
  private static boolean continues(byte value) {
    return value < (byte) 0xC0;
  }

  /**
   * Copies the bytes, and returns true only if they are surely ASCII. It may write up to a word too
   * many.
   */
  public static boolean copyAscii(byte[] from, int start, int length, byte[] to, int at) {
    if (length > 128 || start + length > from.length - Long.BYTES) {
      System.arraycopy(from, start, to, at, length);
      return false;
    }
    long seen = 0;
    int i = 0;
    do {
      long word = Words.get(from, start + i);
      Words.put(to, at + i, word);
      seen |= word;
      i += Long.BYTES;
    } while (i < length);
    return (seen & Words.HIGH_BITS) == 0;
  }
}
