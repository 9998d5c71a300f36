package io.github.fbcp.internal.source.json;

/** Finds where lines and values end, without judging what they hold. */
final class Syntax {
  private Syntax() {}

  static boolean isSpace(byte b) {
    return b == ' ' || b == '\t' || isLineEnd(b);
  }

  static boolean isLineEnd(byte b) {
    return b == '\n' || b == '\r';
  }

  static int skipSpace(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && isSpace(bytes[at])) {
      at++;
    }
    return at;
  }

  static int lineEnd(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && !isLineEnd(bytes[at])) {
      at++;
    }
    return at;
  }

  /** Counts LF, CRLF and CR. */
  static int countLines(byte[] bytes, int from, int to) {
    int lines = 0;
    for (int at = from; at < to; at++) {
      if (bytes[at] == '\n' || (bytes[at] == '\r' && bytes[at + 1] != '\n')) {
        lines++;
      }
    }
    return lines;
  }

  /** Returns the position after the value that starts here, or -1 if it does not end. */
  static int valueEnd(byte[] bytes, int from, int to) {
    int depth = 0;
    for (int at = from; at < to; at++) {
      byte b = bytes[at];
      if (b == '"') {
        at = closingQuote(bytes, at, to);
      } else if (b == '{' || b == '[') {
        depth++;
      } else if (depth == 0 && at > from && (b == ',' || b == ']' || isSpace(b))) {
        return at;
      } else if ((b == '}' || b == ']') && --depth <= 0) {
        return at + 1;
      }
    }
    return -1;
  }

  /** Returns the position after the last object that closes at the depth of rows, or 0. */
  static int lastObjectEnd(byte[] bytes, int size, int depthAboveRows) {
    int depth = -depthAboveRows;
    int end = 0;
    for (int at = 0; at < size; at++) {
      byte b = bytes[at];
      if (b == '"') {
        at = closingQuote(bytes, at, size);
      } else if (b == '{' || b == '[') {
        depth++;
      } else if ((b == '}' || b == ']') && --depth == 0 && b == '}') {
        end = at + 1;
      }
    }
    return end;
  }

  private static int closingQuote(byte[] bytes, int opening, int to) {
    int at = opening + 1;
    while (at < to && bytes[at] != '"') {
      at += bytes[at] == '\\' ? 2 : 1;
    }
    return at;
  }
}
