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
    if (dialect.quote().isEmpty()) {
      return afterLastBreak(bytes, 0, limit);
    }
    byte quote = (byte) dialect.quote().charAt(0);
    byte delimiter = (byte) dialect.delimiter().charAt(0);
    int outside = surelyOutside(bytes, limit - limit / 16, limit, quote, delimiter);
    int found = hopQuotes(bytes, outside, limit, size, quote, delimiter);
    return found > 0 ? found : hopQuotes(bytes, 0, limit, size, quote, delimiter);
  }

  /**
   * Returns a place that is outside quotes whatever precedes {@code from}, or else the limit. An
   * odd run of quotes in the middle of a field either closes it or is plain text in a bare one.
   */
  private static int surelyOutside(byte[] bytes, int from, int limit, byte quote, byte delimiter) {
    int at = Words.indexOf(bytes, from, limit, quote);
    while (at < limit) {
      int first = at;
      while (at < limit && bytes[at] == quote) {
        at++;
      }
      if ((at - first) % 2 == 1
          && !mayStartField(bytes, first, delimiter)
          && bytes[first - 1] != quote) {
        return at;
      }
      at = Words.indexOf(bytes, at, limit, quote);
    }
    return limit;
  }

  /** Starts outside quotes, which alone can hide a line break. Returns 0 if it passes none. */
  private static int hopQuotes(
      byte[] bytes, int from, int limit, int size, byte quote, byte delimiter) {
    int found = 0;
    int outside = from;
    for (int at = Words.indexOf(bytes, from, limit, quote);
        at < limit;
        at = Words.indexOf(bytes, at + 1, limit, quote)) {
      if (mayStartField(bytes, at, delimiter)) {
        found = Math.max(found, afterLastBreak(bytes, outside, at));
        at = closingQuote(bytes, at + 1, size, quote);
        outside = at + 1;
      }
    }
    return Math.max(found, afterLastBreak(bytes, outside, limit));
  }

  private static boolean mayStartField(byte[] bytes, int at, byte delimiter) {
    return at == 0 || bytes[at - 1] == delimiter || bytes[at - 1] == '\n' || bytes[at - 1] == '\r';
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
}
