package io.github.fbcp.internal.inplace;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.fbcp.internal.source.file.Outline;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.Sql;
import io.github.fbcp.internal.type.SqlType;
import java.util.List;
import java.util.stream.IntStream;

/** Text in the wide tables, and in the statements that check it. */
final class Texts {
  /** The server's limit for a field of CSV or JSON, less a character that it may have cut. */
  static final int LONGEST = (1 << 20) - 4;

  /** What a decoder leaves of bytes that are not UTF-8. */
  static final String REPLACEMENT = "\uFFFD";

  static final String BYTE_ORDER_MARK = "\u00EF\u00BB\u00BF";

  /** Ranges in LIKE mean what they say only under this. */
  private static final Column.Collation BINARY =
      new Column.Collation("Latin1_General_100_BIN2_UTF8", UTF_8);

  private Texts() {}

  static Column column(String name, int bytes) {
    SqlType type = SqlType.sized(SqlType.Kind.VARCHAR, bytes);
    return new Column(name, type, true, Column.Origin.NONE, BINARY);
  }

  /** One for each field of a file that has no names of its own to match. */
  static List<Column> wideColumns(int fields, List<Input> inputs) {
    return IntStream.range(0, fields)
        .mapToObj(field -> wideColumn("f" + (field + 1), field, inputs))
        .toList();
  }

  /** If the server cuts a value to fit this column, what is left is still too long. */
  static Column wideColumn(String name, int field, List<Input> inputs) {
    List<SqlType> fed =
        inputs.stream()
            .filter(input -> input.field() == field)
            .map(input -> input.column().type())
            .toList();
    // A field that feeds nothing may be of any length.
    boolean needsMax =
        fed.isEmpty()
            || fed.stream().anyMatch(type -> type.isMax() || type.size() > SqlType.MAX_BYTES - 4);
    return column(name, needsMax ? SqlType.MAX : SqlType.MAX_BYTES);
  }

  /** A varchar, which on Fabric holds any character. */
  static String literal(String text) {
    Declined.when(
        text.matches("(?s).*(\\\\[\r\n]|\0).*") || !UTF_8.newEncoder().canEncode(text),
        "an option's text cannot be written in a statement");
    return Sql.narrowLiteral(text);
  }

  static String constant(String text) {
    return "CAST(" + literal(text) + " AS varchar(max)) COLLATE " + BINARY.name();
  }

  /** Terminators go as hex, since the statement reads {@code \n} as CRLF. */
  static String hex(String ascii) {
    return Sql.binary(ascii.getBytes(US_ASCII));
  }

  static void requireUtf8(Outline file) {
    Declined.when(
        (file.text().encoding() != null && !UTF_8.equals(file.text().encoding()))
            || file.head().startsWith("\u00FF\u00FE")
            || file.head().startsWith("\u00FE\u00FF")
            || file.head().contains("\0"),
        "the text is not UTF-8");
  }
}
