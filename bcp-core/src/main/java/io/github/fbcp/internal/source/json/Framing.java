package io.github.fbcp.internal.source.json;

/** How a text sets its rows apart. */
enum Framing {
  LINES("one object on each line"),
  ARRAY("an array of objects"),
  SEQUENCE("objects one after another");

  final String description;

  Framing(String description) {
    this.description = description;
  }

  /** Tells from the start of the text. */
  static Framing of(byte[] bytes, int size) {
    int first = Syntax.skipSpace(bytes, 0, size);
    if (first == size || bytes[first] != '{') {
      return first < size && bytes[first] == '[' ? ARRAY : LINES;
    }
    int lineEnd = Syntax.lineEnd(bytes, first, size);
    int valueEnd = Syntax.valueEnd(bytes, first, lineEnd);
    if (valueEnd >= 0) {
      int next = Syntax.skipSpace(bytes, valueEnd, lineEnd);
      return next < lineEnd && bytes[next] == '{' ? SEQUENCE : LINES;
    }
    // An object that is open at the end of its line is either spread out or broken off.
    int second = Syntax.skipSpace(bytes, lineEnd, size);
    int last = lineEnd - 1;
    while (Syntax.isSpace(bytes[last])) {
      last--;
    }
    boolean awaitsValue = "[:,".indexOf(bytes[last]) >= 0;
    return second < size && bytes[second] == '{' && !awaitsValue ? LINES : SEQUENCE;
  }
}
