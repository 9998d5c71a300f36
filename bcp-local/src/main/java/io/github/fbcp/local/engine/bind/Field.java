package io.github.fbcp.local.engine.bind;

import io.github.fbcp.local.engine.store.TableColumn;
import io.github.fbcp.local.type.Column;
import org.jspecify.annotations.Nullable;

/** A named value of a table or a result, and the table's column if it is just that. */
public record Field(String name, Bound value, @Nullable TableColumn origin) {
  public Column column() {
    return new Column(
        name,
        value.type(),
        value.nullable(),
        origin != null && origin.isIdentity(),
        origin != null && origin.isComputed());
  }

  Field withValue(Bound newValue) {
    return new Field(name, newValue, origin);
  }
}
