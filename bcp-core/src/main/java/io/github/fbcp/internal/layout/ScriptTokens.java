package io.github.fbcp.internal.layout;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;

/** A cursor over the words, names, strings and signs of T-SQL, without its comments. */
final class ScriptTokens {
  private enum Kind {
    WORD,
    QUOTED_NAME,
    STRING,
    SIGN,
    END
  }

  private final String sql;
  private int at;
  private int line = 1;
  private int tokenLine;
  private Kind kind = Kind.END;
  private String text = "";

  ScriptTokens(String sql) {
    this.sql = sql;
    advance();
  }

  boolean atEnd() {
    return kind == Kind.END;
  }

  /** Whether the present token is this keyword or sign. */
  boolean is(String word) {
    return (kind == Kind.WORD || kind == Kind.SIGN) && text.equalsIgnoreCase(word);
  }

  boolean accept(String word) {
    boolean found = is(word);
    if (found) {
      advance();
    }
    return found;
  }

  void expect(String word) {
    if (!accept(word)) {
      throw expected(Wording.quote(word));
    }
  }

  /** Takes a word, a number or a quoted name. */
  String name(String what) {
    if (kind != Kind.WORD && kind != Kind.QUOTED_NAME) {
      throw expected(what);
    }
    String name = text;
    advance();
    return name;
  }

  /** Passes over one token, or over everything from an opening bracket to its partner. */
  void skip() {
    int depth = 0;
    do {
      if (atEnd()) {
        throw expected("\")\"");
      }
      depth += is("(") ? 1 : is(")") ? -1 : 0;
      advance();
    } while (depth > 0);
  }

  Failure malformed(String problem) {
    return Description.malformed(tokenLine, problem);
  }

  private Failure expected(String what) {
    return malformed(
        "expected " + what + ", but found " + (atEnd() ? "the end" : Wording.quote(text)));
  }

  void advance() {
    skipBlanks();
    tokenLine = line;
    if (at == sql.length()) {
      kind = Kind.END;
      return;
    }
    int start = at;
    char first = take();
    if (first == '[' || first == '"' || first == '\'') {
      kind = first == '\'' ? Kind.STRING : Kind.QUOTED_NAME;
      text = quoted(first == '[' ? ']' : first);
      return;
    }
    kind = isInWord(first) ? Kind.WORD : Kind.SIGN;
    while (kind == Kind.WORD && at < sql.length() && isInWord(sql.charAt(at))) {
      at++;
    }
    text = sql.substring(start, at);
  }

  private static boolean isInWord(char c) {
    return Character.isUnicodeIdentifierPart(c) || c == '@' || c == '#' || c == '$';
  }

  private String quoted(char close) {
    StringBuilder content = new StringBuilder();
    while (at < sql.length()) {
      char c = take();
      if (c == close && (at == sql.length() || sql.charAt(at) != close)) {
        return content.toString();
      }
      content.append(c == close ? take() : c);
    }
    throw malformed("a quote or bracket that opens here is never closed");
  }

  private void skipBlanks() {
    while (at < sql.length()) {
      if (sql.startsWith("--", at)) {
        int end = sql.indexOf('\n', at);
        at = end < 0 ? sql.length() : end;
      } else if (sql.startsWith("/*", at)) {
        skipComment();
      } else if (Character.isWhitespace(sql.charAt(at)) || Character.isSpaceChar(sql.charAt(at))) {
        take();
      } else {
        return;
      }
    }
  }

  /** T-SQL's comments nest. */
  private void skipComment() {
    tokenLine = line;
    int depth = 0;
    do {
      if (at == sql.length()) {
        throw malformed("a comment that opens here is never closed");
      }
      int change = sql.startsWith("/*", at) ? 1 : sql.startsWith("*/", at) ? -1 : 0;
      depth += change;
      at += Math.abs(change);
      take();
    } while (depth > 0);
  }

  private char take() {
    char c = sql.charAt(at++);
    line += c == '\n' ? 1 : 0;
    return c;
  }
}
