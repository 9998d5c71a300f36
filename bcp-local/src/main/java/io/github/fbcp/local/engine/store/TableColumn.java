package io.github.fbcp.local.engine.store;

import io.github.fbcp.local.type.Column;
import io.github.fbcp.local.type.Kind;
import io.github.fbcp.local.type.SqlType;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table.
 *
 * @param id its {@code column_id}
 * @param expression the T-SQL of its default, or of its formula if it is computed
 * @param seed the first value of an identity column
 */
public record TableColumn(
    int id, Column column, @Nullable String expression, long seed, long increment) {
  public String name() {
    return column.name();
  }

  public SqlType type() {
    return column.type();
  }

  /** Its name in DuckDB. */
  public String physicalName() {
    return "c" + id;
  }

  public boolean isNullable() {
    return column.nullable();
  }

  public boolean isIdentity() {
    return column.identity();
  }

  public boolean isComputed() {
    return column.computed();
  }

  public boolean hasDefault() {
    return expression != null && !column.computed();
  }

  public boolean isRowVersion() {
    return type().kind() == Kind.TIMESTAMP && !column.computed();
  }

  public TableColumn renamed(String name) {
    return new TableColumn(
        id,
        new Column(name, type(), column.nullable(), column.identity(), column.computed()),
        expression,
        seed,
        increment);
  }
}
