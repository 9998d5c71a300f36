package io.github.fbcp.benchmarks.data;

import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * A generated column: its name, its type in Fabric and in DuckDB, and where its values come from.
 */
record Column(String name, String sqlType, String duckDbType, boolean nullable, Values values) {
  /** Its values are written with all ten decimals. */
  static final String LONG_DECIMAL = "decimal(38,10)";

  /** Makes a column's text for one row. Null is NULL; the empty string is never made. */
  interface Values {
    @Nullable String next(SplittableRandom random, long row);
  }

  /** A column whose type has the same name in both dialects. */
  static Column of(String name, String type, Values values) {
    return of(name, type, type, values);
  }

  static Column of(String name, String sqlType, String duckDbType, Values values) {
    return new Column(name, sqlType, duckDbType, false, values);
  }

  /** Names Fabric's default collation, so that text is UTF-8 on SQL Server too. */
  static Column text(String name, String type, Values values) {
    return of(name, type + " COLLATE Latin1_General_100_BIN2_UTF8", "varchar", values);
  }

  Column named(String other) {
    return new Column(other, sqlType, duckDbType, nullable, values);
  }

  Column nullInPercent(int percent) {
    Values sparse =
        (random, row) -> random.nextInt(100) < percent ? null : values.next(random, row);
    return new Column(name, sqlType, duckDbType, true, sparse);
  }

  /** DuckDB's names are PostgreSQL's, but for one, and text keeps its length. */
  String postgresDefinition() {
    String type =
        switch (duckDbType) {
          case "varchar" -> sqlType.substring(0, sqlType.indexOf(' ')).replace("(max)", "");
          case "double" -> "float8";
          default -> duckDbType;
        };
    return name + " " + type + (nullable ? "" : " NOT NULL");
  }

  /** DuckDB takes a quarter of an hour to read a gigabyte of long decimals, so they go as text. */
  String typeInCsv() {
    return duckDbType.equals(LONG_DECIMAL) ? "varchar" : duckDbType;
  }

  /** DuckDB's expression for the value of a column that was read as {@link #typeInCsv}. */
  String valueFromCsv() {
    return duckDbType.equals(LONG_DECIMAL)
        ? "replace(%s, '.', '')::HUGEINT::DECIMAL(38,0) * .0000000001 AS %1$s".formatted(name)
        : name;
  }

  String definition() {
    return name + " " + sqlType + (nullable ? " NULL" : " NOT NULL");
  }
}
