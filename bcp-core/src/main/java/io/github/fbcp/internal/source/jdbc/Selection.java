package io.github.fbcp.internal.source.jdbc;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.type.Sql;
import io.github.fbcp.internal.type.TableName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The rows to read: a table's, or a query's. */
public final class Selection {
  private static final String PART =
      "\"(?:[^\"]|\"\")++\"|\\[(?:[^\\]]|]])++]|`(?:[^`]|``)++`|[^.\"\\[`][^.]*+";
  private static final Pattern PARTS = Pattern.compile("\\G(" + PART + ")(?:\\.(?!\\z)|\\z)");
  private static final Pattern END_OF_QUERY = Pattern.compile(";(?:[\\s;]|--[^\\n'\"$]*+)*+\\z");

  private final String text;
  private final List<String> nameParts;

  /** A query's text is left out of it, since that may be long or private. */
  private final String name;

  private Selection(String text, List<String> nameParts, String name) {
    this.name = name;
    this.text = text;
    this.nameParts = nameParts;
  }

  /** Takes a name whose parts are bare, or in quotes, brackets or backticks. */
  public static Selection table(String name) {
    String text = name.strip();
    List<String> parts = PARTS.matcher(text).results().map(part -> part.group(1)).toList();
    if (parts.isEmpty() || !String.join(".", parts).equals(text)) {
      throw Failure.usage(Wording.quote(name) + " is not a table name")
          .advise("Write schema.table, with double quotes round a part that holds a dot.");
    }
    return new Selection(text, parts, text);
  }

  /** Takes a name exactly as the database has it. */
  public static Selection table(TableName name) {
    List<String> parts =
        Stream.of(name.schema(), name.table())
            .filter(part -> !part.isEmpty())
            .map(Sql::name)
            .toList();
    return new Selection(name.sql(), parts, name.toString());
  }

  public static Selection query(String sql) {
    String text = END_OF_QUERY.matcher(sql).replaceFirst("").strip();
    if (text.isEmpty()) {
      throw Failure.usage("the query is empty");
    }
    return new Selection(text, List.of(), "query");
  }

  /** A query for some of these rows, which messages call by the same name. */
  public Selection narrowedTo(String query) {
    return new Selection(query, List.of(), name);
  }

  /** What messages call it. */
  public String name() {
    return name;
  }

  public boolean isTable() {
    return !nameParts.isEmpty();
  }

  /** Whether a part of the table's name that is not in quotes has a star. */
  public boolean hasWildcard() {
    return nameParts.stream().anyMatch(part -> !isQuoted(part) && part.contains("*"));
  }

  /** The table's schema, if one is given, and its name, in the case in which they were written. */
  public TableName tableName() {
    int last = nameParts.size() - 1;
    return new TableName(last > 0 ? bare(nameParts.get(last - 1)) : "", bare(nameParts.get(last)));
  }

  String text() {
    return text;
  }

  String statement(SourceSession session) throws SQLException {
    return nameParts.isEmpty() ? text : "SELECT * FROM " + quotedName(session);
  }

  /** What follows FROM, under the alias {@code q}. */
  String source(SourceSession session) throws SQLException {
    // The query's last line may be a comment.
    return (nameParts.isEmpty() ? "(" + text + "\n)" : quotedName(session)) + " q";
  }

  String quotedName(SourceSession session) throws SQLException {
    StringJoiner quoted = new StringJoiner(".");
    for (String part : nameParts(session)) {
      quoted.add(session.quote(part));
    }
    return quoted.toString();
  }

  /** The parts of the table's name as the database has them. */
  List<String> nameParts(SourceSession session) throws SQLException {
    List<String> parts = new ArrayList<>();
    for (String part : nameParts) {
      parts.add(isQuoted(part) ? bare(part) : session.fold(bare(part)));
    }
    return parts;
  }

  private static boolean isQuoted(String part) {
    return "\"[`".indexOf(part.charAt(0)) >= 0;
  }

  private static String bare(String part) {
    String last = part.substring(part.length() - 1);
    return isQuoted(part)
        ? part.substring(1, part.length() - 1).replace(last + last, last)
        : part.strip();
  }
}
