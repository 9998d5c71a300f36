package io.github.fbcp.internal.type;

import static java.util.stream.Collectors.joining;

import io.github.fbcp.internal.failure.Failure;
import java.util.HexFormat;
import java.util.List;

/** Puts users' text into T-SQL so that it stays text. */
public final class Sql {
  public static final int LONGEST_NAME = 128;

  private Sql() {}

  /** Takes whose name it is, such as "a column". */
  public static String checkName(String name, String owner) {
    if (name.isEmpty() || name.length() > LONGEST_NAME) {
      throw Failure.usage("the name of " + owner + " has 1 to " + LONGEST_NAME + " characters");
    }
    return name;
  }

  public static String name(String name) {
    return "[" + name.replace("]", "]]") + "]";
  }

  public static String names(List<String> names) {
    return names.stream().map(Sql::name).collect(joining(", "));
  }

  public static String literal(String text) {
    return "N" + narrowLiteral(text);
  }

  /** A varchar literal, which holds any character only in a UTF-8 database, such as Fabric's. */
  public static String narrowLiteral(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  /** Binary literals of one length sort as their bytes do. */
  public static String binary(byte[] value) {
    return "0x" + HexFormat.of().withUpperCase().formatHex(value);
  }

  /** A column as CREATE TABLE takes it, with its type spelt as given. */
  public static String definition(Column column, String type) {
    String collation = column.collation().name();
    return name(column.name())
        + " "
        + type
        + (collation.isEmpty() ? "" : " COLLATE " + collation)
        + (column.nullable() ? " NULL" : " NOT NULL");
  }
}
