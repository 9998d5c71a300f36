package io.github.fbcp.internal.source.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.fbcp.internal.source.Cell;
import io.github.fbcp.internal.type.Words;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads an object of known keys in place, leaves nested values to Jackson, and gives up on faults.
 * This is hot code; its tests compare it with Jackson.
 *
 * <p>Rows mostly repeat their keys in order, so it remembers the bytes that led from each value to
 * the next, such as {@code , "price": }, and passes over them with one comparison.
 */
final class ObjectScanner {
  private static final int GIVE_UP = -1;
  private static final long QUOTES = Words.repeat((byte) '"');
  private static final long BACKSLASHES = Words.repeat((byte) '\\');
  private static final long TRUE = 0x65757274L;
  private static final long FALSE = 0x65736C6166L;
  private static final long NULL = 0x6C6C756EL;

  private static final byte IS_TEXT = 0;
  private static final byte IS_UNESCAPED = 1;
  private static final byte IS_NUMBER = 2;
  private static final byte IS_TRUE = 3;
  private static final byte IS_FALSE = 4;
  private static final byte IS_NULL = 5;
  private static final byte IS_NESTED = 6;

  private final byte[] bytes;
  private final int size;
  private final boolean oneLine;
  private final Map<String, Integer> keys;

  // By key, with one more place for the start of a row and for the key being read.
  private final int spare;
  private final byte[] @Nullable [] gaps;
  private final int[] followers;
  private final int[] lastRows;
  private final byte[] kinds;
  private final int[] starts;
  private final int[] ends;
  private final @Nullable Object[] trees;

  private final Unescaper unescaped = new Unescaper();
  private int row;
  private int reach;

  /** Takes each key with its index, which is less than their number. */
  ObjectScanner(Block block, Map<String, Integer> keys) {
    bytes = block.bytes();
    size = block.size();
    oneLine = block.framing() == Framing.LINES;
    this.keys = keys;
    spare = keys.size();
    gaps = new byte[spare + 1][];
    followers = new int[spare + 1];
    lastRows = new int[spare + 1];
    kinds = new byte[spare + 1];
    starts = new int[spare + 1];
    ends = new int[spare + 1];
    trees = new Object[spare + 1];
  }

  /** Returns the position after the object, or a negative number on giving up. */
  int scan(int from) {
    row++;
    reach = oneLine ? -1 : size;
    unescaped.clear();
    int at = from;
    int key = spare;
    while (true) {
      byte[] gap = gaps[key];
      if (gap != null && isAt(gap, at)) {
        at += gap.length - Long.BYTES;
      } else {
        int next = skipSpace(at);
        if (bytes[next] == '}' && key != spare) {
          return next + 1;
        }
        at = bytes[next] == (key == spare ? '{' : ',') ? learnGap(key, at, next + 1) : GIVE_UP;
        if (at < 0) {
          return GIVE_UP;
        }
      }
      key = followers[key];
      if (lastRows[key] == row) {
        return GIVE_UP;
      }
      lastRows[key] = row;
      at = value(key, at);
      if (at < 0) {
        return GIVE_UP;
      }
    }
  }

  void read(int key, Cell cell) throws IOException {
    switch (lastRows[key] == row ? kinds[key] : IS_NULL) {
      case IS_TEXT -> cell.setText(bytes, starts[key], ends[key], true);
      case IS_UNESCAPED -> cell.setText(unescaped.bytes(), starts[key], ends[key], true);
      case IS_NUMBER -> cell.setNumber(bytes, starts[key], ends[key]);
      case IS_NESTED -> Tree.read(trees[key], cell);
      case IS_NULL -> cell.setNull();
      default -> cell.setBoolean(kinds[key] == IS_TRUE);
    }
  }

  /** The key's value if it is an object or an array. */
  @Nullable Object nested(int key) {
    return lastRows[key] == row && kinds[key] == IS_NESTED ? trees[key] : null;
  }

  /** A gap is padded with a word. The zero after the block differs from every byte of it. */
  private boolean isAt(byte[] gap, int at) {
    int length = gap.length - Long.BYTES;
    int i = 0;
    for (; length - i > Long.BYTES; i += Long.BYTES) {
      if (Words.get(gap, i) != Words.get(bytes, at + i)) {
        return false;
      }
    }
    return (Words.get(gap, i) ^ Words.get(bytes, at + i)) << (64 - 8 * (length - i)) == 0;
  }

  private int learnGap(int previous, int from, int afterComma) {
    int at = skipSpace(afterComma);
    at = bytes[at] == '"' ? string(spare, at + 1) : GIVE_UP;
    if (at < 0) {
      return GIVE_UP;
    }
    byte[] text = kinds[spare] == IS_TEXT ? bytes : unescaped.bytes();
    Integer key = keys.get(new String(text, starts[spare], ends[spare] - starts[spare], UTF_8));
    at = skipSpace(at);
    if (key == null || bytes[at] != ':') {
      return GIVE_UP;
    }
    at = skipSpace(at + 1);
    gaps[previous] = Arrays.copyOfRange(bytes, from, at + Long.BYTES);
    followers[previous] = key;
    return at;
  }

  private int skipSpace(int from) {
    int at = from;
    while (bytes[at] == ' ' || bytes[at] == '\t' || (!oneLine && Syntax.isLineEnd(bytes[at]))) {
      at++;
    }
    return at;
  }

  private int value(int key, int at) {
    byte first = bytes[at];
    if (first == '"') {
      return string(key, at + 1);
    } else if (first == '-' || isDigit(first)) {
      return number(key, at);
    } else if (first == '{' || first == '[') {
      return tree(key, at);
    }
    long word = Words.get(bytes, at);
    if ((word & 0xFF_FFFF_FFFFL) == FALSE) {
      kinds[key] = IS_FALSE;
      return at + 5;
    } else if ((int) word == TRUE || (int) word == NULL) {
      kinds[key] = first == 't' ? IS_TRUE : IS_NULL;
      return at + 4;
    }
    int later = skipSpace(at);
    return later > at ? value(key, later) : GIVE_UP;
  }

  private int tree(int key, int from) {
    reach = reach < 0 ? Syntax.lineEnd(bytes, from, size) : reach;
    int end = Syntax.valueEnd(bytes, from, reach);
    trees[key] = end < 0 ? null : Tree.tryNested(bytes, from, end);
    return trees[key] == null ? GIVE_UP : keep(key, IS_NESTED, from, end);
  }

  private int string(int key, int from) {
    int at = plainTextEnd(from);
    if (bytes[at] == '"') {
      return keep(key, IS_TEXT, from, at) + 1;
    }
    int start = unescaped.size();
    unescaped.add(bytes, from, at);
    while (bytes[at] == '\\') {
      int plain = unescaped.addEscape(bytes, at);
      if (plain < 0 || plain > size) {
        return GIVE_UP;
      }
      at = plainTextEnd(plain);
      unescaped.add(bytes, plain, at);
    }
    keep(key, IS_UNESCAPED, start, unescaped.size());
    return bytes[at] == '"' ? at + 1 : GIVE_UP;
  }

  /** Finds the next quote, backslash or control character. */
  private int plainTextEnd(int from) {
    for (int at = from; ; at += Long.BYTES) {
      long word = Words.get(bytes, at);
      long found =
          Words.firstZero(word ^ QUOTES)
              | Words.firstZero(word ^ BACKSLASHES)
              | Words.firstBelow(word, ' ');
      if (found != 0) {
        return at + (Long.numberOfTrailingZeros(found) >>> 3);
      }
    }
  }

  private int number(int key, int from) {
    int at = bytes[from] == '-' ? from + 1 : from;
    at = bytes[at] == '0' ? at + 1 : digits(at);
    if (at >= 0 && bytes[at] == '.') {
      at = digits(at + 1);
    }
    if (at >= 0 && (bytes[at] | 0x20) == 'e') {
      at = digits(bytes[at + 1] == '+' || bytes[at + 1] == '-' ? at + 2 : at + 1);
    }
    return at - from > Tree.LONGEST_NUMBER ? GIVE_UP : keep(key, IS_NUMBER, from, at);
  }

  private int digits(int from) {
    for (int at = from; ; at += Long.BYTES) {
      long others = Words.nonDigits(Words.get(bytes, at) ^ Words.ZEROS);
      if (others != 0) {
        at += Long.numberOfTrailingZeros(others) >>> 3;
        return at > from ? at : GIVE_UP;
      }
    }
  }

  private static boolean isDigit(byte b) {
    return b >= '0' && b <= '9';
  }

  private int keep(int key, byte kind, int start, int end) {
    kinds[key] = kind;
    starts[key] = start;
    ends[key] = end;
    return end;
  }
}
