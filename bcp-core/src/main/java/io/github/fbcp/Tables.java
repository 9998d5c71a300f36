package io.github.fbcp;

import io.github.fbcp.internal.commit.Ledger;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.server.Values;
import io.github.fbcp.internal.tables.Profiler;
import io.github.fbcp.internal.tables.Visit;
import io.github.fbcp.internal.type.Sql;
import io.github.fbcp.internal.type.Table;
import io.github.fbcp.internal.type.TableName;
import java.time.LocalDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The steps around a load that concern a warehouse's tables, which are named as for {@link
 * Load#into}.
 *
 * <p>A value from a table is a {@link Number}, a {@link Boolean} or null. Any other is exact text:
 * binary in hex, and a date or time such as {@code 2024-11-01 08:30:00.120000}.
 */
public final class Tables {
  /** How many rows {@link #read} may hold in memory. */
  public static final int MOST_ROWS_READ = 100_000;

  /**
   * A table in a list.
   *
   * @param table its name with its schema, in the form that other calls take
   * @param created by the server's clock
   */
  public record Listed(String table, LocalDateTime created) {}

  /** A column, with a type such as {@code decimal(18,2)}. */
  public record Column(String name, String type, boolean nullable) {}

  /**
   * A column of a table that has just been made.
   *
   * @param sourceType what was asked for
   * @param type what the table has
   */
  public record MappedColumn(String name, String sourceType, String type, boolean nullable) {}

  /** Rows, each with a value for each column. */
  public record Rows(List<String> columns, List<List<@Nullable Object>> values) {}

  /**
   * What a column holds. A bit counts as 0 or 1.
   *
   * @param min null, as is the max, if there are no values or their type has no useful order
   * @param mean null unless there are numbers
   */
  public record ColumnProfile(
      String name,
      String type,
      long rows,
      long nulls,
      @Nullable Object min,
      @Nullable Object max,
      @Nullable Number mean) {}

  private final Chores chores;

  Tables(Chores chores) {
    this.chores = chores;
  }

  /** Begins to describe a table. Nothing happens until it is created. */
  public NewTable define(String table) {
    return new NewTable(chores, table);
  }

  /** Every table but fbcp's own, by schema and name. */
  public List<Listed> list() {
    return chores.run(visit -> list(visit, "<> " + Sql.literal(Ledger.SCHEMA)));
  }

  /** Those of one schema. */
  public List<Listed> list(String schema) {
    return chores.run(visit -> list(visit, "= " + Sql.literal(Schemas.existing(visit, schema))));
  }

  private static List<Listed> list(Visit visit, String conditionOnSchema) {
    return visit.read(
        """
        SELECT s.name, t.name, t.create_date FROM sys.tables t
        JOIN sys.schemas s ON s.schema_id = t.schema_id
        WHERE t.is_ms_shipped = 0 AND s.name %s ORDER BY s.name, t.name
        """
            .formatted(conditionOnSchema),
        row ->
            new Listed(
                new TableName(row.getString(1), row.getString(2)).toString(),
                row.getObject(3, LocalDateTime.class)));
  }

  /** Whether the database has that table. */
  public boolean exists(String table) {
    return chores.run(visit -> visit.find(visit.name(table)).isPresent());
  }

  /** The table's columns, in order. */
  public List<Column> columns(String table) {
    return chores.run(visit -> visit.table(table)).columns().stream()
        .map(column -> new Column(column.name(), column.declaration(), column.nullable()))
        .toList();
  }

  /** Counts the rows. It is no estimate. */
  public long count(String table) {
    return chores.run(
        visit -> {
          String query = "SELECT COUNT_BIG(*) FROM " + visit.table(table).name().sql();
          return visit.read(query, row -> row.getLong(1)).get(0);
        });
  }

  /** Up to that many rows, whichever the server finds first. */
  public Rows read(String table, int rows) {
    return chores.run(
        visit -> {
          if (rows < 0 || rows > MOST_ROWS_READ) {
            throw Failure.usage("the number of rows to read is from 0 to " + MOST_ROWS_READ)
                .use("sql for more");
          }
          Table found = visit.table(table);
          String columns = Sql.names(found.columnNames());
          String query = "SELECT TOP (" + rows + ") " + columns + " FROM " + found.name().sql();
          return new Rows(found.columnNames(), visit.read(query, Values::ofRow));
        });
  }

  /** The NULLs, range and mean of each column, from a scan of the whole table. */
  public List<ColumnProfile> profile(String table) {
    return chores.run(visit -> Profiler.profile(visit, visit.table(table)));
  }

  /** Drops a table, which must exist, with all its rows. */
  public void drop(String table) {
    chores.perform(visit -> visit.change("DROP TABLE " + visit.table(table).name().sql()));
  }

  /** Stops this object's calls from another thread, and refuses later ones. */
  public void cancel() {
    chores.cancellation().cancel();
  }
}
