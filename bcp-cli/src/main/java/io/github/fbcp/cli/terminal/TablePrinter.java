package io.github.fbcp.cli.terminal;

import io.github.fbcp.internal.failure.Wording;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prints rows in aligned columns. */
public final class TablePrinter {
  /** Widths are taken from this many rows, so that a large result is not held in memory. */
  private static final int ROWS_MEASURED = 1000;

  private static final int WIDEST_PADDING = 80;

  private final PrintWriter out;
  private final int[] widths;
  private final BitSet rightAligned;

  /** Prints the header, with columns wide enough for these rows. */
  public TablePrinter(
      PrintWriter out, List<String> names, List<? extends List<?>> sample, BitSet rightAligned) {
    this.out = out;
    this.rightAligned = rightAligned;
    widths = new int[names.size()];
    Stream.concat(Stream.of(names), sample.stream())
        .forEach(
            row ->
                Arrays.setAll(
                    widths,
                    i -> Math.max(widths[i], Math.min(WIDEST_PADDING, text(row.get(i)).length()))));
    print(names);
    print(Arrays.stream(widths).mapToObj("-"::repeat).toList());
  }

  static void print(ResultRows rows, PrintWriter out) throws SQLException {
    List<String> names = rows.names();
    List<List<@Nullable Object>> first = new ArrayList<>();
    List<@Nullable Object> row;
    while ((row = rows.next()) != null && first.size() < ROWS_MEASURED) {
      first.add(row);
    }
    BitSet numbers = new BitSet();
    for (int i = 0; i < names.size(); i++) {
      int column = i;
      numbers.set(i, first.stream().anyMatch(values -> values.get(column) instanceof Number));
    }
    TablePrinter table = new TablePrinter(out, names, first, numbers);
    first.forEach(table::print);
    for (; row != null; row = rows.next()) {
      table.print(row);
    }
  }

  public void print(List<?> row) {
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
