package io.github.fbcp.cli;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.github.fbcp.ErrorCode;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import microsoft.sql.DateTimeOffset;
import org.jspecify.annotations.Nullable;

/** A result's rows as numbers, booleans and exact text, untouched by the JVM's zone. */
final class ResultRows {
  private static final Map<String, DateTimeFormatter> FORMATS = new ConcurrentHashMap<>();

  private final ResultSet result;
  private final ResultSetMetaData columns;

  ResultRows(ResultSet result) throws SQLException {
    this.result = result;
    columns = result.getMetaData();
  }

  /** The columns' names, made up where they are missing and numbered where they repeat. */
  List<String> names() throws SQLException {
    Set<String> names = new LinkedHashSet<>();
    for (int i = 1; i <= columns.getColumnCount(); i++) {
      String name = columns.getColumnLabel(i).isEmpty() ? "column" + i : columns.getColumnLabel(i);
      while (!names.add(name)) {
        name += "_" + i;
      }
    }
    return List.copyOf(names);
  }

  boolean isNumber(int index) throws SQLException {
    return Set.of(
            Types.TINYINT,
            Types.SMALLINT,
            Types.INTEGER,
            Types.BIGINT,
            Types.DECIMAL,
            Types.NUMERIC,
            Types.REAL,
            Types.DOUBLE)
        .contains(columns.getColumnType(index + 1));
  }

  /** Returns null after the last row. */
  @Nullable List<@Nullable Object> next() throws SQLException {
    if (!result.next()) {
      return null;
    }
    List<@Nullable Object> row = new ArrayList<>();
    for (int i = 1; i <= columns.getColumnCount(); i++) {
      row.add(value(i));
    }
    return row;
  }

  /** A value as text. Java 17's own text for a float is not always the shortest. */
  static String text(Object value) {
    return value instanceof Double real
        ? NumberOutput.toString(real, true)
        : value instanceof Float real ? NumberOutput.toString(real, true) : value.toString();
  }

  private @Nullable Object value(int i) throws SQLException {
    int type = columns.getColumnType(i);
    if (type == Types.DATE || type == Types.TIME || type == Types.TIMESTAMP) {
      LocalDateTime clock = result.getObject(i, LocalDateTime.class);
      return clock == null ? null : text(clock, type, columns.getScale(i));
    } else if (type == microsoft.sql.Types.DATETIMEOFFSET) {
      return withOffset(i);
    }
    Object value = result.getObject(i);
    if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    } else if (value instanceof byte[] bytes) {
      return HexFormat.of().withUpperCase().formatHex(bytes);
    }
    return value == null || value instanceof Number || value instanceof Boolean
        ? value
        : value.toString();
  }

  /** The driver moves the ten days that the Gregorian calendar skipped onto the next ten. */
  private @Nullable String withOffset(int i) throws SQLException {
    if (result.getObject(i) instanceof DateTimeOffset time
        && time.getTimestamp().toInstant().toString().matches("1582-10-(1[5-9]|2[0-4]).*")) {
      throw new CommandFailure(
          ErrorCode.UNSUPPORTED,
          "The driver cannot tell a datetimeoffset of 5 to 14 October 1582 from one ten days later."
              + " CAST the column to varchar.");
    }
    return result.getString(i);
  }

  private static String text(LocalDateTime clock, int type, int scale) {
    if (type == Types.DATE) {
      return clock.toLocalDate().toString();
    }
    // A legacy datetime's ticks are printed to the nearest millisecond.
    LocalDateTime rounded = scale == 3 ? clock.plusNanos(500_000) : clock;
    String pattern =
        (type == Types.TIME ? "" : "uuuu-MM-dd ")
            + "HH:mm:ss"
            + (scale == 0 ? "" : "." + "S".repeat(scale));
    return FORMATS.computeIfAbsent(pattern, DateTimeFormatter::ofPattern).format(rounded);
  }
}
