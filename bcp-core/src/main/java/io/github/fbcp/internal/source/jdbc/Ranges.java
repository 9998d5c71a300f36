package io.github.fbcp.internal.source.jdbc;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.type.SqlType;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Cuts a selection into ranges of one column. The bounds are the column's own values at even steps
 * of its order, so gaps and outliers make no range larger than another.
 */
final class Ranges {
  private final SourceSession session;
  private final String source;
  private final ResultColumn column;
  private final String name;

  /** COPY takes no parameters, so there the server writes each bound as a literal. */
  private final boolean literals;

  Ranges(SourceSession session, String source, List<ResultColumn> columns, String wanted)
      throws SQLException {
    this.session = session;
    this.source = source;
    int index = indexOf(wanted, columns.stream().map(ResultColumn::label).toList());
    column = columns.get(index);
    name = "q." + session.quote(column.label());
    literals = session.canCopy();
    SqlType type = column.type();
    // Text may compare with a parameter in another order than the one it sorts in.
    if (!literals && type != null && !type.isNumber() && !type.isTemporal()) {
      throw Failure.usage("--split-by needs a column of numbers, dates or times")
          .inColumn(column.label());
    }
  }

  private static int indexOf(String wanted, List<String> labels) {
    List<String> alike = labels.stream().filter(wanted::equalsIgnoreCase).toList();
    int index = labels.indexOf(alike.size() == 1 ? alike.get(0) : wanted);
    if (index < 0) {
      throw Failure.usage("there is no column " + Wording.quote(wanted) + " for --split-by")
          .advise("The columns are " + Wording.list(labels) + ".");
    }
    return index;
  }

  /** The first range and the last are open, so every row lies in exactly one. */
  List<Range> cut(int rowsPerRange) throws SQLException, IOException {
    List<Object> bounds = bounds(rowsPerRange);
    if (bounds.isEmpty()) {
      return List.of(Range.ALL);
    }
    List<Range> ranges = new ArrayList<>();
    ranges.add(range(compared("<", bounds.get(0)) + " OR " + name + " IS NULL", bounds, 0, 1));
    for (int i = 1; i < bounds.size(); i++) {
      String between = compared(">=", bounds.get(i - 1)) + " AND " + compared("<", bounds.get(i));
      ranges.add(range(between, bounds, i - 1, i + 1));
    }
    int last = bounds.size() - 1;
    ranges.add(range(compared(">=", bounds.get(last)), bounds, last, last + 1));
    return ranges;
  }

  private String compared(String operator, Object bound) {
    return name + " " + operator + " " + (literals ? bound : "?");
  }

  private Range range(String condition, List<Object> bounds, int from, int to) {
    return new Range(" WHERE " + condition, literals ? List.of() : bounds.subList(from, to));
  }

  private List<Object> bounds(int rowsPerRange) throws SQLException, IOException {
    String numbered =
        "SELECT %1$s AS v, ROW_NUMBER() OVER (ORDER BY %1$s) AS n FROM %2$s WHERE %1$s IS NOT NULL"
            .formatted(name, source);
    String sql =
        "SELECT %s FROM (%s) r WHERE %s ORDER BY v"
            .formatted(
                literals ? "pg_catalog.quote_literal(v)" : "v", numbered, isMultiple(rowsPerRange));
    Getter getter = literals ? ResultSet::getString : Getter.of(column);
    Set<Object> bounds = new LinkedHashSet<>();
    try (ResultSet rows = session.query(sql, List.of())) {
      session.sizeFetches(rows, List.of(column));
      while (rows.next()) {
        Object bound = getter.get(rows, 1);
        // A zero date comes as text, and is left inside a range.
        if (bound != null && (literals || !(bound instanceof String))) {
          bounds.add(bound);
        }
      }
    }
    return List.copyOf(bounds);
  }

  private String isMultiple(int step) {
    boolean lacksMod = session.dialect == Dialect.SQL_SERVER || session.dialect == Dialect.SQLITE;
    return lacksMod ? "n % " + step + " = 0" : "MOD(n, " + step + ") = 0";
  }
}
