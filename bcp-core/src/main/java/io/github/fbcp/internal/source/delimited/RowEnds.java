package io.github.fbcp.internal.source.delimited;

import io.github.fbcp.internal.type.Words;

/** Finds where a block can be cut between rows, for far less than scanning its fields costs. */
final class RowEnds {
  private RowEnds() {}

  /**
   * Returns the start of the last row that starts at or before {@code limit}, which may be 0. The
   * bytes start with a row, and go on past the limit to {@code size}.
   */
  static int lastRowStart(Dialect dialect, byte[] bytes, int limit, int size) {
    if (!dialect.isSimple()) {
      FieldScanner scanner = new FieldScanner(dialect, bytes, 0, size);
      int start = 0;
      while (scanner.nextRow() && scanner.position() <= limit) {
        start = scanner.position();
      }
      return start;
    }
    int found = hopQuotes(dialect, bytes, limit - limit / 8, limit, size);
    return found > 0 ? found : hopQuotes(dialect, bytes, 0, limit, size);
  }

  /** Only quotes can hide a line break. Those that open before {@code near} are merely passed. */
  private static int hopQuotes(Dialect dialect, byte[] bytes, int near, int limit, int size) {
    int found = 0;
    int outside = 0;
    if (!dialect.quote().isEmpty()) {
      byte quote = (byte) dialect.quote().charAt(0);
      byte delimiter = (byte) dialect.delimiter().charAt(0);
      for (int at = Words.indexOf(bytes, 0, limit, quote);
          at < limit;
          at = Words.indexOf(bytes, at + 1, limit, quote)) {
        if (at == 0 || bytes[at - 1] == delimiter || isLineBreak(bytes[at - 1])) {
          if (at >= near) {
            found = Math.max(found, afterLastBreak(bytes, outside, at));
          }
          at = closingQuote(bytes, at + 1, size, quote);
          outside = at + 1;
        }
      }
    }
    return Math.max(found, afterLastBreak(bytes, outside, limit));
  }

  private static int closingQuote(byte[] bytes, int from, int size, byte quote) {
    int at = Words.indexOf(bytes, from, size, quote);
    while (at + 1 < size && bytes[at + 1] == quote) {
      at = Words.indexOf(bytes, at + 2, size, quote);
    }
    return at;
  }

  private static int afterLastBreak(byte[] bytes, int from, int to) {
    for (int at = to; at > from; at--) {
      if (bytes[at - 1] == '\n' || (bytes[at - 1] == '\r' && bytes[at] != '\n')) {
        return at;
      }
    }
    return 0;
  }

  private static boolean isLineBreak(byte value) {
    return value == '\n' || value == '\r';
  }
}
