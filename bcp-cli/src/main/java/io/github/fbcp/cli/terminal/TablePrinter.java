package io.github.fbcp.cli.terminal;

import io.github.fbcp.internal.failure.Wording;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Prints rows in aligned columns. */
public final class TablePrinter {
  /** Widths are taken from this many rows, so that a large result is not held in memory. */
  private static final int ROWS_MEASURED = 1000;

  private static final int WIDEST_PADDING = 80;

  private final PrintWriter out;
  private final int[] widths;
  private final BitSet rightAligned = new BitSet();

  /** Prints the header, with columns that suit these rows. Those with numbers align right. */
  private TablePrinter(PrintWriter out, List<String> names, List<? extends List<?>> sample) {
    this.out = out;

    widths = new int[names.size()];
    measure(names);
    sample.forEach(this::measure);
    print(names);
    print(Arrays.stream(widths).mapToObj("-"::repeat).toList());
  }

  public static void print(PrintWriter out, List<String> names, List<? extends List<?>> rows) {
    rows.forEach(new TablePrinter(out, names, rows)::print);
  }

  static void print(PrintWriter out, ResultRows rows) throws SQLException {
    List<String> names = rows.names();
    List<List<@Nullable Object>> first = new ArrayList<>();
    List<@Nullable Object> row;
    while ((row = rows.next()) != null && first.size() < ROWS_MEASURED) {
      first.add(row);
    }
    TablePrinter table = new TablePrinter(out, names, first);
    first.forEach(table::print);
    for (; row != null; row = rows.next()) {
      table.print(row);
    }
  }

  private void measure(List<?> row) {
    for (int i = 0; i < widths.length; i++) {
      widths[i] = Math.max(widths[i], Math.min(WIDEST_PADDING, text(row.get(i)).length()));
      if (row.get(i) instanceof Number) {
        rightAligned.set(i);
      }
    }
  }

  private void print(List<?> row) {
    StringJoiner line = new StringJoiner("  ");
    for (int i = 0; i < widths.length; i++) {
      String text = text(row.get(i));
      String padding = " ".repeat(Math.max(0, widths[i] - text.length()));
      line.add(
          rightAligned.get(i) ? padding + text : i == widths.length - 1 ? text : text + padding);
    }
    out.println(line);
  }

  private static String text(@Nullable Object value) {
    return value == null ? "NULL" : Wording.printable(ResultRows.text(value));
  }
}
