package io.github.fbcp.internal.layout;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.TableName;
import java.util.List;

/** The tables that a T-SQL script creates. There is at least one. */
public record Script(String file, List<Definition> tables) {
  /** The {@link Column#typeName} of a computed column, whose type a script does not give. */
  static final String COMPUTED = "computed";

  static final String ALIAS_ADVICE =
      "If it is an alias type, add its CREATE TYPE statement to the script.";

  /** One {@code CREATE TABLE} statement. */
  public record Definition(TableName name, List<Column> columns) {}

  /** The columns of the only table, or else of the one with this name, in any case. */
  public List<Column> columns(TableName wanted) {
    List<Definition> found = tables;
    if (found.size() > 1) {
      found = found.stream().filter(t -> t.name.table().equalsIgnoreCase(wanted.table())).toList();
    }
    if (found.size() > 1) {
      found =
          found.stream().filter(t -> t.name.schema().equalsIgnoreCase(wanted.schema())).toList();
    }
    if (found.size() != 1) {
      throw Failure.usage("the script creates several tables, and the name does not pick one")
          .in(file)
          .advise(
              "It has " + Wording.list(tables.stream().map(t -> t.name.toString()).toList()) + ".")
          .use("--layout-table to choose one");
    }
    return found.get(0).columns;
  }
}
