package io.github.fbcp.cli.terminal;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.github.fbcp.internal.server.Values;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Rows to print, of numbers, booleans and text. */
public interface ResultRows {
  List<String> names() throws SQLException;

  /** Returns null after the last row. */
  @Nullable List<@Nullable Object> next() throws SQLException;

  static ResultRows of(ResultSet result) {
    return new ResultRows() {
      /** They are made up where they are missing, and numbered where they repeat. */
      @Override
      public List<String> names() throws SQLException {
        ResultSetMetaData columns = result.getMetaData();
        Set<String> names = new LinkedHashSet<>();
        for (int i = 1; i <= columns.getColumnCount(); i++) {
          String name =
              columns.getColumnLabel(i).isEmpty() ? "column" + i : columns.getColumnLabel(i);
          while (!names.add(name)) {
            name += "_" + i;
          }
        }
        return List.copyOf(names);
      }

      @Override
      public @Nullable List<@Nullable Object> next() throws SQLException {
        return result.next() ? Values.ofRow(result) : null;
      }
    };
  }

  static ResultRows of(List<String> names, List<List<@Nullable Object>> rows) {
    Iterator<List<@Nullable Object>> rest = rows.iterator();
    return new ResultRows() {
      @Override
      public List<String> names() {
        return names;
      }

      @Override
      public @Nullable List<@Nullable Object> next() {
        return rest.hasNext() ? rest.next() : null;
      }
    };
  }

  /** A value as text. Java 17's own text for a float is not always the shortest. */
  static String text(Object value) {
    if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    }
    return value instanceof Double real
        ? NumberOutput.toString(real, true)
        : value instanceof Float real ? NumberOutput.toString(real, true) : value.toString();
  }
}
