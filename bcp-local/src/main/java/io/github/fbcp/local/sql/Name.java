package io.github.fbcp.local.sql;

import java.util.List;

/** A dotted name, such as {@code database.schema.table}. A part that was left out is empty. */
public record Name(List<String> parts) {
  /** One part of a name as T-SQL, in brackets. */
  public static String quoted(String part) {
    return "[" + part.replace("]", "]]") + "]";
  }

  public String last() {
    return fromEnd(0);
  }

  /** The part this far before the last one, or an empty string. */
  public String fromEnd(int distance) {
    return distance < parts.size() ? parts.get(parts.size() - 1 - distance) : "";
  }

  @Override
  public String toString() {
    return String.join(".", parts);
  }
}
