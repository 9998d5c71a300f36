package io.github.fbcp.internal.source.bcp;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.layout.Field;
import io.github.fbcp.internal.source.Expected;
import io.github.fbcp.internal.source.SourceColumn;
import io.github.fbcp.internal.type.Column;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a file offers to a load. A field that goes to the table by position takes its
 * column's name, and the fields that bcp reads and drops are left out.
 */
final class OfferedColumns {
  /** In place of a field, for a column that a format file leaves NULL. */
  static final int NO_FIELD = -1;

  final List<SourceColumn> columns = new ArrayList<>();
  final List<Integer> fields = new ArrayList<>();
  final List<String> notices = new ArrayList<>();

  private final ChosenLayout chosen;
  private final BcpOptions options;

  OfferedColumns(ChosenLayout chosen, BcpOptions options, Expected expected) {
    this.chosen = chosen;
    this.options = options;
    Expected.Target target = expected.target();
    List<Field> loaded = chosen.layout().loaded();
    if (target == null) {
      loaded.forEach(field -> offer(field, null));
    } else if (chosen.origin() == ChosenLayout.Origin.FORMAT_FILE) {
      byFormatFile(loaded, target.table().columns(), expected);
    } else {
      byLayout(loaded, target.columnsToFill(), expected);
    }
  }

  private void byFormatFile(List<Field> loaded, List<Column> table, Expected expected) {
    int furthest = loaded.get(loaded.size() - 1).column();
    // A table made from this very file has no gaps where the numbers have.
    if (!expected.mapped().isEmpty() || (furthest > table.size() && allNamed(loaded, table))) {
      loaded.forEach(field -> offer(field, named(field, table)));
      return;
    } else if (furthest > table.size()) {
      throw new Failure(
          ErrorCode.COLUMN_MISMATCH,
          "the format file sends a field to column %s, but the table has %s"
              .formatted(furthest, table.size()));
    }
    loaded.forEach(field -> offer(field, table.get(field.column() - 1)));
    for (Column column : table) {
      if (column.origin() == Column.Origin.NONE
          && column.nullable()
          && expected.names().contains(column.name())
          && columns.stream().noneMatch(offered -> offered.name().equals(column.name()))) {
        columns.add(SourceColumn.untyped(column.name()));
        fields.add(NO_FIELD);
      }
    }
  }

  private void byLayout(List<Field> all, List<Column> table, Expected expected) {
    List<Field> loaded = new ArrayList<>(all);
    if (loaded.size() != table.size()) {
      loaded.removeIf(f -> chosen.generated().contains(f.name()) && named(f, table) == null);
    }
    boolean allNamed = allNamed(loaded, table);
    boolean bcpOrder = options.bcpRules() && chosen.origin() == ChosenLayout.Origin.BESIDE;
    if (loaded.size() != table.size() || !expected.mapped().isEmpty() || (allNamed && !bcpOrder)) {
      loaded.forEach(field -> offer(field, named(field, table)));
      return;
    }
    List<String> crossed = new ArrayList<>();
    for (int i = 0; i < loaded.size(); i++) {
      Column namesake = named(loaded.get(i), table);
      if (namesake != null && !namesake.equals(table.get(i))) {
        crossed.add(loaded.get(i).name() + " to " + table.get(i).name());
      }
      offer(loaded.get(i), table.get(i));
    }
    if (!crossed.isEmpty()) {
      notices.add("fields went to columns by position: " + Wording.list(crossed) + ".");
    }
  }

  private static boolean allNamed(List<Field> fields, List<Column> table) {
    return fields.stream().allMatch(field -> named(field, table) != null);
  }

  private static @Nullable Column named(Field field, List<Column> table) {
    return Expected.namesake(field.name(), table);
  }

  private void offer(Field field, @Nullable Column column) {
    Column.Origin origin = column == null ? Column.Origin.NONE : column.origin();
    String name = column == null ? field.name() : column.name();
    if (origin == Column.Origin.IDENTITY && !options.keepIdentity()) {
      notices.add(
          "its values for identity column "
              + name
              + " were dropped, and the server numbered the rows (-E keeps them).");
    } else if (origin != Column.Origin.SERVER) {
      columns.add(new SourceColumn(name, true, field.type()));
      fields.add(chosen.layout().fields().indexOf(field));
    }
  }
}
