package io.github.fbcp.internal.source.jdbc;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import java.sql.SQLException;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** The rows to read: a table's, or a query's. */
public final class Selection {
  private static final String PART =
      "\"(?:[^\"]|\"\")++\"|\\[(?:[^\\]]|]])++]|`(?:[^`]|``)++`|[^.\"\\[`][^.]*+";
  private static final Pattern PARTS = Pattern.compile("\\G(" + PART + ")(?:\\.(?!\\z)|\\z)");
  private static final Pattern END_OF_QUERY = Pattern.compile(";(?:[\\s;]|--[^\\n'\"$]*+)*+\\z");

  private final String text;
  private final List<String> nameParts;

  private Selection(String text, List<String> nameParts) {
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
    return new Selection(text, parts);
  }

  public static Selection query(String sql) {
    String text = END_OF_QUERY.matcher(sql).replaceFirst("").strip();
    if (text.isEmpty()) {
      throw Failure.usage("the query is empty");
    }
    return new Selection(text, List.of());
  }

  /** What messages call it. A query's text is left out, since it may be long or private. */
  public String name() {
    return nameParts.isEmpty() ? "query" : text;
  }

  String statement(Session session) throws SQLException {
    return nameParts.isEmpty() ? text : "SELECT * FROM " + quotedName(session);
  }

  /** What follows FROM, under the alias {@code q}. */
  String source(Session session) throws SQLException {
    // The query's last line may be a comment.
    return (nameParts.isEmpty() ? "(" + text + "\n)" : quotedName(session)) + " q";
  }

  private String quotedName(Session session) throws SQLException {
    StringJoiner name = new StringJoiner(".");
    for (String part : nameParts) {
      String last = part.substring(part.length() - 1);
      boolean quoted = "\"[`".indexOf(part.charAt(0)) >= 0;
      name.add(
          session.quote(
              quoted
                  ? part.substring(1, part.length() - 1).replace(last + last, last)
                  : session.fold(part.strip())));
    }
    return name.toString();
  }
}
