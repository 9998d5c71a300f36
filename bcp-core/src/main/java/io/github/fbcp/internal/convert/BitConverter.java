package io.github.fbcp.internal.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.fbcp.internal.source.Cell;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.RowBuffer;

/** For bit. */
final class BitConverter extends Converter {
  private static final long TRUE = word("true");
  private static final long FALSE = word("false");
  private static final long YES = word("yes");
  private static final long NO = word("no");

  BitConverter(Column column, ValueRules rules, Losses losses) {
    super(column, rules, losses);
  }

  @Override
  void putValue(Cell cell, RowBuffer out) {
    long bit =
        switch (cell.kind) {
          case BOOLEAN -> cell.number;
          case TEXT, NUMBER -> read(word(cell.bytes, cell.start, cell.end));
          case DECIMAL -> cell.scale == 0 && cell.number <= 1 ? cell.number : readPrinted(cell);
          case BIG_DECIMAL, FLOAT, DOUBLE -> readPrinted(cell);
          default -> -1;
        };
    if (bit >= 0) {
      out.putFixed(1, bit);
    } else if (!putStripped(cell, out)) {
      throw wrongKind(cell, "one of 0/1, true/false, yes/no, y/n and t/f");
    }
  }

  private static int readPrinted(Cell number) {
    return read(word(number.toString().replaceFirst("\\.0+$", "")));
  }

  private static int read(long word) {
    if ((word | 1) == '1') {
      // No branch between the two, since they come in no order.
      return (int) word & 1;
    } else if (word == TRUE || word == 't' || word == 'y' || word == YES) {
      return 1;
    }
    return word == FALSE || word == 'f' || word == 'n' || word == NO ? 0 : -1;
  }

  private static long word(String text) {
    return word(text.getBytes(UTF_8), 0, text.length());
  }

  /** Packs a short word in lower case, so that it can be compared at one stroke. */
  private static long word(byte[] bytes, int start, int end) {
    if (end - start > 5 || start == end || bytes[start] == 0) {
      return -1;
    }
    long word = 0;
    for (int at = start; at < end; at++) {
      word = word << 8 | (bytes[at] >= 'A' ? bytes[at] | 0x20 : bytes[at] & 0xFF);
    }
    return word;
  }
}
