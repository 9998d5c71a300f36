package io.github.fbcp.internal.layout;

import io.github.fbcp.internal.type.Column;
import java.util.Comparator;
import java.util.List;

/** The fields of a data file's rows, in the file's order. */
public record FileLayout(List<Field> fields) {
  public FileLayout {
    fields = List.copyOf(fields);
  }

  /** The fields that go to a column, in the order of those columns. */
  public List<Field> loaded() {
    return fields.stream()
        .filter(field -> field.column() > 0)
        .sorted(Comparator.comparingInt(Field::column))
        .toList();
  }

  /** Whether it is a character file's: all text, with no prefixes and some terminator. */
  public boolean isText() {
    return fields.stream().allMatch(field -> field.storage().isText() && field.prefix() == 0)
        && fields.stream().anyMatch(Field::isDelimited);
  }

  /** Gives each field the name and type of the column at its position. */
  public FileLayout declaredAs(List<Column> columns) {
    return new FileLayout(fields.stream().map(field -> declared(field, columns)).toList());
  }

  private static Field declared(Field field, List<Column> columns) {
    if (field.column() < 1 || field.column() > columns.size()) {
      return field;
    }
    Column column = columns.get(field.column() - 1);
    return field.declaredAs(column.name(), column.hasKnownType() ? column.type() : field.type());
  }
}
