package io.github.fbcp.internal.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.fbcp.DateOrder;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.mapping.ValueOptions;
import io.github.fbcp.internal.source.Cell;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.RowBuffer;
import io.github.fbcp.internal.type.RowCursor;
import io.github.fbcp.internal.type.SqlType;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** One column's converter, with its output decoded again. */
final class Conversion {
  final List<Losses.Kind> losses = new ArrayList<>();
  private final Column column;
  private final Converter converter;

  /**
   * Takes a type such as {@code decimal(10,2)}, and options such as {@code round} or {@code
   * mark=,}.
   */
  Conversion(String type, String... options) {
    Map<String, String> given = new HashMap<>();
    for (String option : options) {
      given.put(option.replaceFirst("=.*", ""), option.replaceFirst(".*?=", ""));
    }
    String[] parts = (type.replace("max", "-1") + "(0").split("[(,)]+", -1);
    int size = Integer.parseInt(parts[1]);
    int scale = type.contains(",") ? Integer.parseInt(parts[2]) : size;
    column =
        new Column(
            "c",
            SqlType.named(parts[0], size, scale).orElseThrow(),
            !given.containsKey("required"),
            Column.Origin.NONE,
            new Column.Collation("", Charset.forName(given.getOrDefault("charset", "UTF-8"))));
    ValueOptions values =
        new ValueOptions(
            given.containsKey("null") ? List.of(given.get("null")) : List.of(),
            given.containsKey("round") ? Set.of(ValueOptions.EVERY_COLUMN) : Set.of(),
            given.containsKey("truncate") ? Set.of("c") : Set.of(),
            given.containsKey("format")
                ? Map.of("c", new DatePattern(given.get("format")))
                : Map.of(),
            given.containsKey("order")
                ? DateOrder.valueOf(given.get("order").toUpperCase(Locale.ROOT))
                : null,
            given.containsKey("mark") ? DecimalMark.of(given.get("mark").charAt(0)) : null);
    converter =
        Converter.of(
            column,
            values.rules("c", proof -> proof, proof -> proof, given.containsKey("semicolons")),
            losses::add);
  }

  /** The text between digits, often at the very start or end of its buffer. */
  static Cell amongDigits(String text, Random random) {
    byte[] bytes = text.getBytes(UTF_8);
    int start = random.nextInt(3);
    byte[] buffer = new byte[start + bytes.length + random.nextInt(12)];
    Arrays.fill(buffer, (byte) '7');
    System.arraycopy(bytes, 0, buffer, start, bytes.length);
    Cell cell = new Cell();
    cell.setText(buffer, start, start + bytes.length, false);
    return cell;
  }

  Object valueOf(Cell cell) {
    RowBuffer out = new RowBuffer(new byte[0]);
    out.beginRow();
    converter.convert(cell, out);
    RowCursor cursor = new RowCursor(List.of(column), out.bytes(), 0, out.size());
    Object value = cursor.next()[0];
    if (cursor.hasNext()) {
      throw new AssertionError("Bytes follow the value " + value);
    }
    return value;
  }

  /** The stored value as text, or an exclamation mark and the reason for refusing it. */
  String outcomeOf(Cell cell) {
    try {
      Object value = valueOf(cell);
      if (value instanceof byte[] bytes) {
        return "0x" + HexFormat.of().formatHex(bytes);
      }
      return value instanceof BigDecimal number
          ? number.toPlainString()
          : value == null ? "NULL" : value.toString();
    } catch (Failure failure) {
      return "!" + failure.reason() + ". " + failure.advice();
    }
  }
}
