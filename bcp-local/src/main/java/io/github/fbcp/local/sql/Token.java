package io.github.fbcp.local.sql;

import java.util.Locale;

/** A piece of SQL text between two offsets. Quoted names and strings have lost their quotes. */
record Token(Form form, String text, int start, int end) {
  enum Form {
    WORD,
    QUOTED_NAME,
    VARIABLE,
    NUMBER,
    STRING,
    UNICODE_STRING,
    BINARY,
    SYMBOL,
    END
  }

  /** Whether this is the given keyword or symbol. */
  boolean is(String expected) {
    return (form == Form.WORD || form == Form.SYMBOL) && text.equalsIgnoreCase(expected);
  }

  String upperCase() {
    return text.toUpperCase(Locale.ROOT);
  }
}
