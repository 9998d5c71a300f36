package io.github.fbcp.internal.source;

import io.github.fbcp.internal.type.SqlType;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A column of a source.
 *
 * @param name {@code column1} and so on where the source gives none
 * @param named whether the source gives the name; if it names no column, they match by position
 * @param type the SQL Server type nearest to the source's own, or null where only the values can
 *     tell. Its size may be {@link SqlType#UNKNOWN}, and its fraction may have up to nine digits.
 */
public record SourceColumn(String name, boolean named, @Nullable SqlType type)
    implements Serializable {

  public static SourceColumn untyped(String name) {
    return new SourceColumn(name, true, null);
  }

  public static SourceColumn unnamed(int index, @Nullable SqlType type) {
    return new SourceColumn("column" + (index + 1), false, type);
  }
}
