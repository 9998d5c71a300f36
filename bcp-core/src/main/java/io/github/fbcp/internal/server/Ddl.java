package io.github.fbcp.internal.server;

import static java.util.stream.Collectors.joining;

import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.Sql;
import io.github.fbcp.internal.type.TableName;
import java.util.List;

/** The statements that make tables and add to them. */
public final class Ddl {
  private Ddl() {}

  /** The table's columns are NOT NULL where these are. */
  public static String createAsDeclared(
      TableName name, List<Column> columns, List<String> clusterBy) {
    return "CREATE TABLE "
        + name.sql()
        + columns.stream().map(Ddl::definition).collect(joining(",\n  ", " (\n  ", "\n)"))
        + clustering(clusterBy);
  }

  public static String createNullable(
      TableName name, List<Column> columns, List<String> clusterBy) {
    return createAsDeclared(name, columns.stream().map(Column::orNull).toList(), clusterBy);
  }

  public static String clustering(List<String> columns) {
    return columns.isEmpty() ? "" : " WITH (CLUSTER BY (" + Sql.names(columns) + "))";
  }

  /** The new columns are nullable, since the table may have rows. */
  static String addColumns(TableName table, List<Column> columns) {
    return "ALTER TABLE "
        + table.sql()
        + " ADD "
        + columns.stream().map(Column::orNull).map(Ddl::definition).collect(joining(", "));
  }

  private static String definition(Column column) {
    return Sql.definition(column, column.type().toString());
  }
}
