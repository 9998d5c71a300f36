package io.github.fbcp.internal.commit;

import static java.util.stream.Collectors.joining;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.batch.Chunk;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.server.Session;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.RowCursor;
import io.github.fbcp.internal.type.Sql;
import io.github.fbcp.internal.type.SqlType;
import io.github.fbcp.internal.type.TableName;
import io.github.fbcp.internal.type.Wire;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Works out each column's count, range and sum from the rows as they are sent, and compares. */
public final class Verification implements Consumer<Chunk> {
  private static final int CHECKS_PER_QUERY = 500;

  /** A sum of wider numbers could overflow the server's 38 digits. */
  private static final int WIDEST_SUMMED = 28;

  private record Check(String column, String what, String expression, String expected) {}

  private final List<Measures> columns;
  private long rows;
  private long bytes;

  public Verification(List<Column> columns) {
    this.columns = columns.stream().map(Measures::new).toList();
  }

  @Override
  public void accept(Chunk chunk) {
    for (RowCursor cursor = chunk.cursor(); cursor.hasNext(); rows++) {
      cursor.beginRow();
      for (Measures column : columns) {
        column.add(cursor);
      }
    }
    bytes += chunk.size();
  }

  void compareWith(Session session, TableName table) {
    List<Check> checks =
        new ArrayList<>(
            List.of(new Check("", "number of rows", "COUNT_BIG(*)", Long.toString(rows))));
    columns.forEach(column -> column.addChecks(checks));
    for (int from = 0; from < checks.size(); from += CHECKS_PER_QUERY) {
      List<Check> some = checks.subList(from, Math.min(checks.size(), from + CHECKS_PER_QUERY));
      String verdicts =
          some.stream()
              .map(
                  check ->
                      "CASE WHEN "
                          + check.expression
                          + " = "
                          + check.expected
                          + " THEN 1 ELSE 0 END")
              .collect(joining(", "));
      session.query(
          "SELECT " + verdicts + " FROM " + table.sql(),
          bytes,
          row -> {
            for (int i = 0; i < some.size(); i++) {
              if (row.getInt(i + 1) != 1) {
                throw mismatch(some.get(i));
              }
            }
            return true;
          });
    }
  }

  private static Failure mismatch(Check check) {
    Failure failure =
        new Failure(
            ErrorCode.VERIFICATION_FAILED,
            "the " + check.what + " on the server is not the one that was sent, " + check.expected);
    return check.column.isEmpty() ? failure : failure.inColumn(check.column);
  }

  /** One column's measures. Text and binary are measured by their lengths. */
  private static final class Measures {
    private final Column column;
    private final SqlType type;
    private final boolean byLength;
    private final boolean isInteger;
    private long count;
    private long least = Long.MAX_VALUE;
    private long greatest = Long.MIN_VALUE;
    private long sum;
    private BigDecimal carried = BigDecimal.ZERO;
    private @Nullable Comparable<Object> leastValue;
    private @Nullable Comparable<Object> greatestValue;

    Measures(Column column) {
      this.column = column;
      type = column.type();
      byLength = Wire.prefixWidth(type) > 1;
      isInteger = RowCursor.fitsLong(type);
    }

    void add(RowCursor cursor) {
      int length = cursor.nextLength(type);
      if (length < 0) {
        return;
      }
      count++;
      if (byLength) {
        cursor.skip(type, length);
        addInteger(length);
      } else if (isInteger) {
        addInteger(cursor.unscaled(type, length));
      } else {
        addValue(cursor.value(column, length));
      }
    }

    private void addInteger(long value) {
      least = Math.min(least, value);
      greatest = Math.max(greatest, value);
      long total = sum + value;
      if (((sum ^ total) & (value ^ total)) < 0) {
        carried = carried.add(BigDecimal.valueOf(sum, type.scale()));
        total = value;
      }
      sum = total;
    }

    @SuppressWarnings("unchecked") // A column's values are all of one comparable class.
    private void addValue(Object value) {
      if (leastValue == null || leastValue.compareTo(value) > 0) {
        leastValue = (Comparable<Object>) value;
      }
      if (greatestValue == null || greatestValue.compareTo(value) < 0) {
        greatestValue = (Comparable<Object>) value;
      }
      if (value instanceof BigDecimal decimal) {
        carried = carried.add(decimal);
      }
    }

    void addChecks(List<Check> checks) {
      String name = Sql.name(column.name());
      checks.add(
          new Check(
              column.name(),
              "number of values that are not NULL",
              "COUNT_BIG(" + name + ")",
              Long.toString(count)));
      // The server pads these, and turns a GUID's text into 16 bytes.
      boolean resized =
          Set.of(
                  SqlType.Kind.CHAR,
                  SqlType.Kind.NCHAR,
                  SqlType.Kind.BINARY,
                  SqlType.Kind.UNIQUEIDENTIFIER)
              .contains(type.kind());
      if (count == 0 || resized) {
        return;
      }
      String noun = byLength ? "length" : "value";
      String measure =
          byLength
              ? "DATALENGTH(" + name + ")"
              : type.kind() == SqlType.Kind.BIT ? "CAST(" + name + " AS int)" : name;
      checks.add(
          new Check(
              column.name(), "least " + noun, "MIN(" + measure + ")", literal(leastValue, least)));
      checks.add(
          new Check(
              column.name(),
              "greatest " + noun,
              "MAX(" + measure + ")",
              literal(greatestValue, greatest)));
      boolean isDecimal = type.kind() == SqlType.Kind.DECIMAL;
      if (byLength || isInteger || (isDecimal && type.size() <= WIDEST_SUMMED)) {
        boolean wide = type.kind() == SqlType.Kind.BIGINT || type.scale() > 0;
        String summed =
            isDecimal
                ? measure
                : "CAST("
                    + measure
                    + " AS "
                    + (wide ? "decimal(19," + type.scale() + ")" : "bigint")
                    + ")";
        String total = carried.add(BigDecimal.valueOf(sum, type.scale())).toPlainString();
        checks.add(
            new Check(column.name(), "sum of the " + noun + "s", "SUM(" + summed + ")", total));
      }
    }

    private String literal(@Nullable Object value, long integer) {
      if (value == null) {
        return BigDecimal.valueOf(integer, type.scale()).toPlainString();
      }
      return value instanceof BigDecimal decimal
          ? decimal.toPlainString()
          : "CAST('" + RowCursor.text(value) + "' AS " + type + ")";
    }
  }
}
