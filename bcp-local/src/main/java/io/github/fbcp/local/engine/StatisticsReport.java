package io.github.fbcp.local.engine;

import static java.util.stream.Collectors.joining;

import io.github.fbcp.local.engine.bind.Binder;
import io.github.fbcp.local.engine.store.Locks.Mode;
import io.github.fbcp.local.engine.store.Statistic;
import io.github.fbcp.local.engine.store.Table;
import io.github.fbcp.local.engine.store.TableColumn;
import io.github.fbcp.local.sql.Statement;
import io.github.fbcp.local.type.Column;
import io.github.fbcp.local.type.Kind;
import io.github.fbcp.local.type.SqlError;
import io.github.fbcp.local.type.SqlType;
import io.github.fbcp.local.type.Temporals;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Answers DBCC SHOW_STATISTICS. */
record StatisticsReport(Binder binder, Replies replies) {
  private static final SqlType REAL = SqlType.of(Kind.REAL);

  void show(Statement.ShowStatistics statement) {
    if (binder.dialect().isFabric() && !statement.literals()) {
      throw SqlError.unsupported(
          "DBCC SHOW_STATISTICS without string literals on the fabric profile");
    }
    Table table =
        binder
            .sources()
            .find(statement.table(), Mode.STABLE)
            .orElseThrow(
                () ->
                    new SqlError(
                        2501,
                        "Cannot find a table or object with the name \""
                            + statement.table()
                            + "\". Check the system catalog."));
    Statistic statistic = table.existingStatistic(statement.name(), binder.dialect());
    TableColumn column = table.column(statistic.column());
    for (Statement.ShowStatistics.Section section : statement.sections()) {
      switch (section) {
        case STAT_HEADER -> header(statistic, column);
        case DENSITY_VECTOR -> density(statistic, column);
        case HISTOGRAM -> histogram(statistic, column);
      }
    }
  }

  private void header(Statistic statistic, TableColumn column) {
    List<Column> columns =
        List.of(
            text("Name", 128),
            text("Updated", 20),
            column("Rows", SqlType.BIGINT),
            column("Rows Sampled", SqlType.BIGINT),
            column("Steps", SqlType.of(Kind.SMALLINT)),
            column("Density", REAL),
            column("Average key length", REAL),
            text("String Index", 3),
            text("Filter Expression", SqlType.MAX),
            column("Unfiltered Rows", SqlType.BIGINT),
            column("Persisted Sample Percent", SqlType.FLOAT));
    LocalDateTime updated = statistic.updated();
    long rows = statistic.rows();
    @Nullable Object[] row = new Object[columns.size()];
    row[0] = statistic.name();
    if (updated != null) {
      row =
          new @Nullable Object[] {
            statistic.name(),
            Temporals.format(updated, SqlType.of(Kind.DATETIME), 0),
            rows,
            rows,
            (long) statistic.steps().size(),
            statistic.rangeValues() == 0 ? 0f : 1f / statistic.rangeValues(),
            (float) statistic.bytes() / rows,
            column.type().kind().isText() ? "YES" : "NO",
            null,
            rows,
            0.0
          };
    }
    result(columns, List.<@Nullable Object[]>of(row));
  }

  private void density(Statistic statistic, TableColumn column) {
    List<@Nullable Object[]> rows = new ArrayList<>();
    if (statistic.rows() > 0) {
      long distinct = statistic.rangeValues() + statistic.steps().size();
      rows.add(
          new Object[] {
            1f / distinct, (float) statistic.bytes() / statistic.rows(), column.name()
          });
    }
    result(
        List.of(column("All density", REAL), column("Average Length", REAL), text("Columns", 4000)),
        rows);
  }

  private void histogram(Statistic statistic, TableColumn column) {
    List<@Nullable Object[]> rows = new ArrayList<>();
    List<Statistic.Step> steps = statistic.steps();
    if (!steps.isEmpty()) {
      String keys = steps.stream().map(Statistic.Step::key).collect(joining(", ", "[", "]"));
      binder.duck().stream(
          "SELECT unnest(" + keys + ")",
          List.of(column.type()),
          key -> rows.add(row(key[0], steps.get(rows.size()))));
    }
    result(
        List.of(
            column("RANGE_HI_KEY", column.type()),
            column("RANGE_ROWS", REAL),
            column("EQ_ROWS", REAL),
            column("DISTINCT_RANGE_ROWS", SqlType.BIGINT),
            column("AVG_RANGE_ROWS", REAL)),
        rows);
  }

  private static @Nullable Object[] row(@Nullable Object key, Statistic.Step step) {
    return new @Nullable Object[] {
      key,
      (float) step.rangeRows(),
      (float) step.equalRows(),
      step.rangeValues(),
      step.rangeValues() == 0 ? 1f : (float) step.rangeRows() / step.rangeValues()
    };
  }

  private void result(List<Column> columns, List<@Nullable Object[]> rows) {
    replies.columns(columns);
    rows.forEach(replies::row);
    replies.done(Command.SELECT, rows.size());
  }

  private Column text(String name, int length) {
    return column(name, SqlType.text(Kind.NVARCHAR, length, binder.dialect().collation()));
  }

  private static Column column(String name, SqlType type) {
    return new Column(name, type, true);
  }
}
