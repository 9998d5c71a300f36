package io.github.fbcp.internal.source.jdbc;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.source.Cell;
import io.github.fbcp.internal.source.Expected;
import io.github.fbcp.internal.source.Notices;
import io.github.fbcp.internal.source.Part;
import io.github.fbcp.internal.source.Pass;
import io.github.fbcp.internal.source.RowReader;
import io.github.fbcp.internal.source.SourceColumn;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Properties;
import java.util.function.ObjLongConsumer;

/**
 * All that a part gives, as text.
 *
 * @param rows each row's cells, with bars between them and a refusal's reason in place of its cell
 */
record Printed(List<SourceColumn> columns, List<String> rows, List<String> notices) {
  static Printed of(Part part) {
    return of(part, () -> {});
  }

  /** Runs the action once the part is open, before it has given a row. */
  static Printed of(Part part, Runnable onceOpen) {
    List<SourceColumn> columns = new ArrayList<>();
    List<String> rows = new ArrayList<>();
    Notices notices = new Notices();
    Pass.Planner<String> planner =
        (opened, reader) -> {
          columns.addAll(reader.columns());
          onceOpen.run();
          return new Printing(columns.size());
        };
    try (Pass<String> pass =
        Pass.start(List.of(part), each -> each.open(Expected.NOTHING), planner, notices)) {
      for (String row = pass.take(); row != null; row = pass.take()) {
        rows.add(row);
      }
    }
    return new Printed(columns, rows, notices.list());
  }

  static Part part(String url, Selection selection) {
    return part(url, selection, null, 1);
  }

  static Part part(String url, Selection selection, String splitColumn, int rowsPerRange) {
    Database database = Database.at(url, new Properties(), List.of());
    return new QueryPart(database, selection, splitColumn, rowsPerRange);
  }

  /** The first column's type, with 0 for a size that only the values can tell. */
  String type() {
    return String.valueOf(columns.get(0).type());
  }

  private record Printing(int width) implements Pass.Work<String> {
    @Override
    public BitSet wantedColumns() {
      BitSet all = new BitSet();
      all.set(0, width);
      return all;
    }

    @Override
    public void read(RowReader rows, ObjLongConsumer<String> results) throws IOException {
      Cell cell = new Cell();
      String[] cells = new String[width];
      while (rows.next()) {
        // Backwards and twice, which a driver's own getters need not allow.
        for (int i = 2 * width - 1; i >= 0; i--) {
          try {
            rows.read(i % width, cell);
            cells[i % width] = cell.toString();
          } catch (Failure refusal) {
            cells[i % width] = "refused: " + refusal.reason();
          }
        }
        results.accept(String.join("|", cells), 100);
      }
    }
  }
}
