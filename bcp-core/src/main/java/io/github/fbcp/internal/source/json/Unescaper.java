package io.github.fbcp.internal.source.json;

import java.util.Arrays;
import java.util.HexFormat;

/** Collects the strings of one row that hold escapes, as UTF-8. */
final class Unescaper {
  private static final String LETTERS = "\"\\/bfnrt";
  private static final String MEANINGS = "\"\\/\b\f\n\r\t";

  private byte[] bytes = new byte[256];
  private int size;

  byte[] bytes() {
    return bytes;
  }

  int size() {
    return size;
  }

  void clear() {
    size = 0;
  }

  /** Adds plain text, and leaves room for one escape after it. */
  void add(byte[] text, int from, int to) {
    if (size + to - from + Block.PADDING > bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * size + to - from + Block.PADDING);
    }
    System.arraycopy(text, from, bytes, size, to - from);
    size += to - from;
  }

  /** Returns the position after the escape, or -1 if it stands for no whole character. */
  int addEscape(byte[] text, int at) {
    int letter = LETTERS.indexOf(text[at + 1]);
    if (letter >= 0) {
      put(MEANINGS.charAt(letter));
      return at + 2;
    }
    int unit = unit(text, at);
    if (unit < 0) {
      return -1;
    } else if (!Character.isSurrogate((char) unit)) {
      put(unit);
      return at + 6;
    }
    int low = unit(text, at + 6);
    if (!Character.isSurrogatePair((char) unit, (char) low)) {
      return -1;
    }
    put(Character.toCodePoint((char) unit, (char) low));
    return at + 12;
  }

  private static int unit(byte[] text, int at) {
    int unit = text[at] == '\\' && text[at + 1] == 'u' ? 0 : -1;
    for (int i = at + 2; i < at + 6 && unit >= 0; i++) {
      unit = HexFormat.isHexDigit(text[i]) ? 16 * unit + HexFormat.fromHexDigit(text[i]) : -1;
    }
    return unit;
  }

  private void put(int codePoint) {
    int following = codePoint < 0x80 ? 0 : codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
    int lead = following == 0 ? 0 : 0xFF80 >> following;
    bytes[size++] = (byte) (lead | (codePoint >> (6 * following)));
    for (int i = following - 1; i >= 0; i--) {
      bytes[size++] = (byte) (0x80 | ((codePoint >> (6 * i)) & 0x3F));
    }
  }
}
