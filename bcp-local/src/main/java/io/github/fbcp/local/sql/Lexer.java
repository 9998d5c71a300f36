package io.github.fbcp.local.sql;

import io.github.fbcp.local.sql.Token.Form;
import io.github.fbcp.local.type.SqlError;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts SQL text into tokens. */
final class Lexer {
  private static final int MAX_NAME_LENGTH = 128;
  private static final Set<String> PAIRS = Set.of("<=", ">=", "<>", "!=", "+=", "-=");
  private static final Pattern NUMBER =
      Pattern.compile("([0-9]++\\.?[0-9]*+|\\.[0-9]++)([eE][+-]?[0-9]++)?");

  private final String sql;
  private int at;

  private Lexer(String sql) {
    this.sql = sql;
  }

  /** The tokens, the last of which is END. */
  static List<Token> tokens(String sql) {
    Lexer lexer = new Lexer(sql);
    List<Token> tokens = new ArrayList<>();
    for (lexer.skipBlanks(); lexer.at < sql.length(); lexer.skipBlanks()) {
      tokens.add(lexer.next());
    }
    tokens.add(new Token(Form.END, "", sql.length(), sql.length()));
    return tokens;
  }

  private Token next() {
    int start = at;
    char c = peek(0);
    if (c == '\'') {
      return token(Form.STRING, quoted('\''), start);
    }
    if (c == 'N' && peek(1) == '\'') {
      at++;
      return token(Form.UNICODE_STRING, quoted('\''), start);
    }
    if (c == '[' || c == '"') {
      return name(Form.QUOTED_NAME, quoted(c == '[' ? ']' : '"'), start);
    }
    if (c == '0' && (peek(1) == 'x' || peek(1) == 'X')) {
      at += 2;
      while (HexFormat.isHexDigit(peek(0))) {
        at++;
      }
      return token(Form.BINARY, sql.substring(start + 2, at), start);
    }
    if (Character.isLetter(c) || c == '_' || c == '@' || c == '#') {
      while (Character.isLetterOrDigit(peek(0)) || "_@#$".indexOf(peek(0)) >= 0) {
        at++;
      }
      return name(c == '@' ? Form.VARIABLE : Form.WORD, sql.substring(start, at), start);
    }
    if (c == '.' || Character.isDigit(c)) {
      Matcher number = NUMBER.matcher(sql).region(at, sql.length());
      if (number.lookingAt()) {
        at = number.end();
        return token(Form.NUMBER, number.group(), start);
      }
    }
    at += PAIRS.contains("" + c + peek(1)) ? 2 : 1;
    return token(Form.SYMBOL, sql.substring(start, at), start);
  }

  private Token token(Form form, String text, int start) {
    return new Token(form, text, start, at);
  }

  private Token name(Form form, String text, int start) {
    if (text.length() > MAX_NAME_LENGTH) {
      throw new SqlError(
          103,
          15,
          4,
          "The identifier that starts with '"
              + text.substring(0, MAX_NAME_LENGTH)
              + "' is too long. Maximum length is 128.");
    }
    if (text.isEmpty()) {
      throw new SqlError(1038, 15, 4, "An object or column name is missing or empty.");
    }
    return token(form, text, start);
  }

  private String quoted(char quote) {
    StringBuilder text = new StringBuilder();
    while (true) {
      int end = sql.indexOf(quote, at + 1);
      if (end < 0) {
        throw new SqlError(105, 15, 1, "Unclosed quotation mark after the character string.");
      }
      text.append(sql, at + 1, end);
      at = end + 1;
      if (peek(0) != quote) {
        return text.toString();
      }
      text.append(quote);
    }
  }

  private void skipBlanks() {
    while (true) {
      if (Character.isWhitespace(peek(0))) {
        at++;
      } else if (sql.startsWith("--", at)) {
        int end = sql.indexOf('\n', at);
        at = end < 0 ? sql.length() : end;
      } else if (sql.startsWith("/*", at)) {
        skipComment();
      } else {
        return;
      }
    }
  }

  private void skipComment() {
    int open = 0;
    do {
      if (at >= sql.length()) {
        throw new SqlError(113, 15, 1, "Missing end comment mark '*/'.");
      }
      int change = sql.startsWith("/*", at) ? 1 : sql.startsWith("*/", at) ? -1 : 0;
      open += change;
      at += change == 0 ? 1 : 2;
    } while (open > 0);
  }

  private char peek(int ahead) {
    return at + ahead < sql.length() ? sql.charAt(at + ahead) : '\0';
  }
}
