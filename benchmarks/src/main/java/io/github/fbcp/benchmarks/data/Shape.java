package io.github.fbcp.benchmarks.data;

import static io.github.fbcp.benchmarks.data.Generators.anyDouble;
import static io.github.fbcp.benchmarks.data.Generators.date;
import static io.github.fbcp.benchmarks.data.Generators.decimal;
import static io.github.fbcp.benchmarks.data.Generators.guid;
import static io.github.fbcp.benchmarks.data.Generators.integer;
import static io.github.fbcp.benchmarks.data.Generators.longDecimal;
import static io.github.fbcp.benchmarks.data.Generators.oneOf;
import static io.github.fbcp.benchmarks.data.Generators.timestamp;
import static io.github.fbcp.benchmarks.data.Generators.words;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The tables that are loaded. */
public enum Shape {
  /** The columns and ranges of TPC-H's lineitem, about 128 bytes a row. Not dbgen's own rows. */
  LINEITEM,
  /** GUIDs, timestamps, floats, NULLs and quoted text in several scripts. */
  EVENTS,
  /** 200 columns of a few bytes each. */
  WIDE,
  /** A key and about 4 kB of prose, some of it not ASCII. */
  TEXT,
  /** Eight columns of decimal(38,10), with all their digits. */
  DECIMALS,
  /** Twelve doubles, with all their digits. */
  FLOATS,
  /** 60 columns, nine tenths of them NULL. */
  SPARSE,
  /** 1,000 columns of a few bytes each. */
  THOUSAND;

  public String createTable(String table) {
    return columns().stream()
        .map(Column::definition)
        .collect(joining(",\n  ", "CREATE TABLE " + table + " (\n  ", "\n)"));
  }

  public String createPostgresTable(String table) {
    return columns().stream()
        .map(Column::postgresDefinition)
        .collect(joining(", ", "CREATE TABLE " + table + " (", ")"));
  }

  /** Whether the CSV has quoted fields. A peer that can ignore quotes is faster without them. */
  public boolean hasQuotes() {
    return this == EVENTS || this == TEXT;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  List<Column> columns() {
    return switch (this) {
      case LINEITEM -> lineitem();
      case EVENTS -> events();
      case WIDE -> several(200, Shape::narrow);
      case TEXT -> text();
      case DECIMALS -> several(8, i -> Column.of("d" + i, Column.LONG_DECIMAL, longDecimal()));
      case FLOATS -> several(12, i -> Column.of("f" + i, "float", "double", anyDouble(-1e6, 1e6)));
      case SPARSE ->
          several(60, i -> lineitem().get(i % 16).named("c" + i).nullInPercent(i == 0 ? 0 : 90));
      case THOUSAND -> several(1000, Shape::narrow);
    };
  }

  private static List<Column> several(int count, IntFunction<Column> column) {
    return IntStream.range(0, count).mapToObj(column).toList();
  }

  private static List<Column> text() {
    String vocabulary =
        "the of and a to in is that warehouse, loaded because nothing happened. Afterwards people said"
            + " \"quite\" it was rather better than before with from their café’s customers’ orders";
    return List.of(
        Column.of("id", "bigint", (random, row) -> Long.toString(row)),
        Column.text("body", "varchar(max)", words(100, 1300, vocabulary)));
  }

  private static List<Column> lineitem() {
    String vocabulary =
        "furious slyly careful blithely quickly final ironic even bold pending regular express"
            + " special deposits requests accounts packages foxes ideas sleep wake haggle the";
    return List.of(
        Column.of("l_orderkey", "bigint", (random, row) -> Long.toString(row / 4 * 4 + 1)),
        Column.of("l_partkey", "int", integer(1, 2_000_000)),
        Column.of("l_suppkey", "int", integer(1, 100_000)),
        Column.of("l_linenumber", "int", (random, row) -> Long.toString(row % 4 + 1)),
        Column.of("l_quantity", "decimal(15,2)", (random, row) -> random.nextInt(1, 51) + ".00"),
        Column.of("l_extendedprice", "decimal(15,2)", decimal(90_000, 10_495_000, 2)),
        Column.of("l_discount", "decimal(15,2)", decimal(0, 10, 2)),
        Column.of("l_tax", "decimal(15,2)", decimal(0, 8, 2)),
        Column.text("l_returnflag", "char(1)", oneOf("A", "N", "R")),
        Column.text("l_linestatus", "char(1)", oneOf("F", "O")),
        Column.of("l_shipdate", "date", date(1992, 1998)),
        Column.of("l_commitdate", "date", date(1992, 1998)),
        Column.of("l_receiptdate", "date", date(1992, 1998)),
        Column.text(
            "l_shipinstruct",
            "varchar(25)",
            oneOf("DELIVER IN PERSON", "COLLECT COD", "NONE", "TAKE BACK RETURN")),
        Column.text(
            "l_shipmode",
            "varchar(10)",
            oneOf("REG AIR", "AIR", "RAIL", "SHIP", "TRUCK", "MAIL", "FOB")),
        Column.text("l_comment", "varchar(44)", words(2, 5, vocabulary)));
  }

  private static List<Column> events() {
    String vocabulary =
        "order cart, paid, \"sale\" again café naïve Größe, mañana Łódź, заказ привет, 注文 你好, 주문 🙂";
    return List.of(
        Column.of("event_id", "uniqueidentifier", "uuid", guid()),
        Column.of("occurred_at", "datetime2(6)", "timestamp", timestamp(2025)),
        Column.of("user_id", "bigint", integer(1, 9_999_999_999L)).nullInPercent(10),
        Column.of("session_id", "uniqueidentifier", "uuid", guid()).nullInPercent(30),
        Column.text("kind", "varchar(16)", oneOf("view", "click", "search", "purchase")),
        Column.text(
            "city",
            "varchar(40)",
            oneOf("Zürich", "São Paulo", "Washington, D.C.", "東京", "Київ", "İzmir", "Oslo")),
        Column.of("latitude", "float", "double", decimal(-90_000_000, 90_000_000, 6)),
        Column.of("longitude", "float", "double", decimal(-180_000_000, 180_000_000, 6)),
        Column.of("score", "float", "double", anyDouble(0, 1000)).nullInPercent(20),
        Column.of("amount", "decimal(12,2)", decimal(1, 99_999, 2)).nullInPercent(70),
        Column.of("is_mobile", "bit", "boolean", oneOf("0", "1")),
        Column.text("message", "varchar(200)", words(2, 10, vocabulary)).nullInPercent(15));
  }

  private static Column narrow(int index) {
    String name = "c" + (index + 1);
    return switch (index % 5) {
      case 0 -> Column.of(name, "int", integer(0, 9999));
      case 1 -> Column.of(name, "smallint", integer(0, 99)).nullInPercent(10);
      case 2 -> Column.text(name, "varchar(4)", oneOf("A", "NL", "US", "EUR", "yes", "none"));
      case 3 -> Column.of(name, "decimal(4,1)", decimal(0, 999, 1));
      default -> Column.of(name, "bit", "boolean", oneOf("0", "1"));
    };
  }
}
