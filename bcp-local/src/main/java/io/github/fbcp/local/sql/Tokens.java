package io.github.fbcp.local.sql;

import io.github.fbcp.local.sql.Token.Form;
import io.github.fbcp.local.type.SqlError;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** The parsers' place in the text, and the small steps that they share. */
final class Tokens {
  private static final int MAX_DEPTH = 128;
  private static final Set<String> RESERVED =
      Set.of(
          """
          ADD ALL ALTER AND ANY AS ASC AUTHORIZATION BACKUP BEGIN BETWEEN BREAK BROWSE BULK BY
          CASCADE CASE CHECK CHECKPOINT CLOSE CLUSTERED COLLATE COLUMN COMMIT COMPUTE CONSTRAINT
          CONTAINS CONTINUE CONVERT CREATE CROSS CURRENT CURRENT_DATE CURRENT_TIME CURRENT_TIMESTAMP
          CURRENT_USER CURSOR DATABASE DBCC DEALLOCATE DECLARE DEFAULT DELETE DENY DESC DISTINCT
          DISTRIBUTED DOUBLE DROP ELSE END ESCAPE EXCEPT EXEC EXECUTE EXISTS EXIT EXTERNAL FETCH
          FILE FOR FOREIGN FROM FULL FUNCTION GOTO GRANT GROUP HAVING HOLDLOCK IDENTITY
          IDENTITY_INSERT IF IN INDEX INNER INSERT INTERSECT INTO IS JOIN KEY KILL LEFT LIKE LINENO
          MERGE NATIONAL NOCHECK NONCLUSTERED NOT NULL OF OFF ON OPEN OPTION OR ORDER OUTER OVER
          PERCENT PIVOT PLAN PRIMARY PRINT PROC PROCEDURE PUBLIC RAISERROR READ REFERENCES RESTORE
          RETURN REVOKE RIGHT ROLLBACK ROWCOUNT RULE SAVE SCHEMA SELECT SESSION_USER SET SHUTDOWN
          SOME STATISTICS SYSTEM_USER TABLE TABLESAMPLE TEXTSIZE THEN TO TOP TRAN TRANSACTION
          TRIGGER TRUNCATE UNION UNIQUE UNPIVOT UPDATE USE USER VALUES VARYING VIEW WAITFOR WHEN
          WHERE WHILE WITH"""
              .split("\\s+"));

  private final String sql;
  private final List<Token> tokens;
  private int at;
  private int depth;

  Tokens(String sql) {
    this.sql = sql;
    this.tokens = Lexer.tokens(sql);
  }

  Token peek() {
    return peek(0);
  }

  Token peek(int ahead) {
    return tokens.get(Math.min(at + ahead, tokens.size() - 1));
  }

  Token next() {
    return take(peek().form() != Form.END);
  }

  Token next(Form form) {
    return take(peek().form() == form);
  }

  boolean atEnd() {
    return peek().form() == Form.END;
  }

  /** Whether these keywords or symbols come next. */
  boolean at(String... words) {
    for (int i = 0; i < words.length; i++) {
      if (!peek(i).is(words[i])) {
        return false;
      }
    }
    return true;
  }

  boolean accept(String... words) {
    boolean found = at(words);
    at += found ? words.length : 0;
    return found;
  }

  void expect(String... words) {
    for (String word : words) {
      take(at(word));
    }
  }

  /** Refuses, by name, any of these keywords. */
  void refuse(String... keywords) {
    for (String keyword : keywords) {
      if (at(keyword)) {
        throw SqlError.unsupported(keyword);
      }
    }
  }

  boolean atIdentifier() {
    Token token = peek();
    return token.form() == Form.QUOTED_NAME
        || (token.form() == Form.WORD && !RESERVED.contains(token.upperCase()));
  }

  boolean atString() {
    return peek().form() == Form.STRING || peek().form() == Form.UNICODE_STRING;
  }

  String string() {
    return take(atString()).text();
  }

  String identifier() {
    return take(atIdentifier()).text();
  }

  /** A column's name, with an ASC or DESC that makes no difference here. */
  String sortedColumn() {
    String column = identifier();
    if (!accept("ASC")) {
      accept("DESC");
    }
    return column;
  }

  /** A dotted name. It stops before {@code .*}. */
  Name name() {
    List<String> parts = new ArrayList<>(List.of(identifier()));
    while (!at(".", "*") && accept(".")) {
      parts.add(at(".") ? "" : identifier());
    }
    return new Name(parts);
  }

  long integer() {
    boolean negative = accept("-");
    String digits =
        take(peek().form() == Form.NUMBER && peek().text().matches("[0-9]{1,18}")).text();
    return negative ? -Long.parseLong(digits) : Long.parseLong(digits);
  }

  <T> List<T> commaList(Supplier<T> item) {
    List<T> items = new ArrayList<>();
    do {
      items.add(item.get());
    } while (accept(","));
    return items;
  }

  <T> T parenthesized(Supplier<T> inside) {
    expect("(");
    T result = inside.get();
    expect(")");
    return result;
  }

  <T> List<T> parenthesizedList(Supplier<T> item) {
    return parenthesized(() -> commaList(item));
  }

  /** A list of names in parentheses, or none. */
  List<String> optionalNames() {
    return at("(") && !at("(", "SELECT") ? parenthesizedList(this::identifier) : List.of();
  }

  /** Runs a parser, and returns the text that it passed over. */
  String textOf(Runnable parser) {
    int start = peek().start();
    parser.run();
    return sql.substring(start, tokens.get(at - 1).end());
  }

  /** Parses one level deeper. */
  <T> T nested(Supplier<T> parser) {
    if (++depth > MAX_DEPTH) {
      throw new SqlError(
          191,
          15,
          1,
          "Some part of your SQL statement is nested too deeply. The limit is "
              + MAX_DEPTH
              + " levels.");
    }
    T result = parser.get();
    depth--;
    return result;
  }

  SqlError syntaxError() {
    Token token = atEnd() && at > 0 ? tokens.get(at - 1) : peek();
    if (token.form() == Form.WORD && RESERVED.contains(token.upperCase())) {
      return new SqlError(156, 15, 1, "Incorrect syntax near the keyword '" + token.text() + "'.");
    }
    return SqlError.syntaxNear(token.text().substring(0, Math.min(128, token.text().length())));
  }

  private Token take(boolean expected) {
    if (!expected) {
      throw syntaxError();
    }
    return tokens.get(at++);
  }
}
