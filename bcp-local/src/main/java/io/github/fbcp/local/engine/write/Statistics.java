package io.github.fbcp.local.engine.write;

import static io.github.fbcp.local.sql.Name.quoted;

import io.github.fbcp.local.engine.bind.Binder;
import io.github.fbcp.local.engine.bind.Relation;
import io.github.fbcp.local.engine.bind.Scope;
import io.github.fbcp.local.engine.store.Encoding;
import io.github.fbcp.local.engine.store.Locks.Mode;
import io.github.fbcp.local.engine.store.Statistic;
import io.github.fbcp.local.engine.store.Table;
import io.github.fbcp.local.engine.store.TableColumn;
import io.github.fbcp.local.sql.Parser;
import io.github.fbcp.local.sql.Statement;
import io.github.fbcp.local.type.Kind;
import io.github.fbcp.local.type.SqlError;
import io.github.fbcp.local.type.SqlType;
import io.github.fbcp.local.type.Temporals;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Creates, updates and drops statistics. None of this shuts readers or writers out. */
record Statistics(Binder binder) {
  private static final int MOST_STEPS = 200;

  /** Lower ids belong to indexes. */
  private static final int FIRST_ID = 2;

  void apply(Statement.OnStatistics statement) {
    Table table =
        Alterations.owned(
            statement.table(),
            Mode.STABLE,
            statement instanceof Statement.UpdateStatistics ? 2706 : 1088,
            binder);
    if (statement instanceof Statement.CreateStatistics create) {
      create(table, create.name(), new ColumnDesign(binder).existing(table, create.column()));
    } else if (statement instanceof Statement.UpdateStatistics update) {
      update(table, update.names());
    } else if (statement instanceof Statement.DropStatistics drop) {
      drop(table, drop.name());
    }
  }

  private void create(Table table, String name, TableColumn column) {
    Histogram histogram = measure(table, column);
    change(
        table,
        latest -> {
          if (latest.statistic(name, binder.dialect()).isPresent()) {
            throw new SqlError(
                1927,
                16,
                2,
                "There are already statistics on table '" + table + "' named '" + name + "'.");
          }
          int id =
              latest.statistics().stream().mapToInt(old -> old.id() + 1).max().orElse(FIRST_ID);
          return latest.withStatistics(
              Stream.concat(latest.statistics().stream(), Stream.of(histogram.as(id, name)))
                  .toList());
        });
  }

  private void update(Table table, List<String> names) {
    List<Statistic> chosen =
        names.isEmpty()
            ? table.statistics()
            : names.stream().map(name -> table.existingStatistic(name, binder.dialect())).toList();
    for (Statistic old : chosen) {
      Statistic fresh = measure(table, table.column(old.column())).as(old.id(), old.name());
      change(
          table,
          latest ->
              latest.withStatistics(
                  latest.statistics().stream()
                      .map(each -> each.equals(old) ? fresh : each)
                      .toList()));
    }
  }

  private void drop(Table table, String name) {
    int id =
        table
            .statistic(name, binder.dialect())
            .orElseThrow(
                () ->
                    new SqlError(
                        3701,
                        11,
                        7,
                        "Cannot drop the statistics '"
                            + table
                            + "."
                            + name
                            + "', because it does not exist or you do not have permission."))
            .id();
    change(
        table,
        latest ->
            latest.withStatistics(
                latest.statistics().stream().filter(each -> each.id() != id).toList()));
  }

  /** Others may have changed the table's other statistics by the time of the commit. */
  private void change(Table table, UnaryOperator<Table> change) {
    binder
        .transaction()
        .change(
            catalog -> {
              Table latest = catalog.tables().get(table.id());
              return latest == null || !latest.columns().equals(table.columns())
                  ? catalog
                  : catalog.with(change.apply(latest));
            });
  }

  private Histogram measure(Table table, TableColumn column) {
    SqlType type = column.type();
    if (type.isMax() && type.kind() != Kind.VARCHAR && type.kind() != Kind.NVARCHAR) {
      throw SqlError.unsupported("statistics on a column of type " + type);
    }
    String value =
        type.isMax() ? "LEFT(%s, 900)".formatted(quoted(column.name())) : quoted(column.name());
    String groups =
        """
        SELECT v, COUNT_BIG(*), SUM(CAST(DATALENGTH(v) AS bigint)), COUNT_BIG(v) OVER ()
        FROM (SELECT %s AS v FROM %s.%s) AS t GROUP BY v ORDER BY v
        """
            .formatted(value, quoted(table.schema()), quoted(table.name()));
    Statement select = ((Statement.Block) Parser.batch(groups, false)).statements().get(0);
    Relation relation = binder.query(((Statement.Select) select).query(), Scope.EMPTY);
    Histogram histogram = new Histogram(column);
    relation.forEachRow(binder.duck(), histogram);
    return histogram;
  }

  /** Takes the distinct values in order, and spreads its bounds evenly over them. */
  private static final class Histogram implements Consumer<@Nullable Object[]> {
    private final TableColumn column;
    private final List<Statistic.Step> steps = new ArrayList<>();
    private final LocalDateTime now = (LocalDateTime) Temporals.now(SqlType.of(Kind.DATETIME));
    private long bytes;
    private long seen;
    private long bounds;
    private long rangeRows;
    private long rangeValues;

    Histogram(TableColumn column) {
      this.column = column;
    }

    @Override
    public void accept(@Nullable Object[] group) {
      long rows = number(group[1]);
      bytes += number(group[2]);
      // NULL has a step of its own. The least and the greatest value are always bounds.
      if (group[0] == null || seen++ * (MOST_STEPS - 1) >= bounds * (number(group[3]) - 1)) {
        String key = Encoding.literal(group[0], column.type());
        steps.add(new Statistic.Step(key, rangeRows, rows, rangeValues));
        bounds += group[0] == null ? 0 : 1;
        rangeRows = 0;
        rangeValues = 0;
      } else {
        rangeRows += rows;
        rangeValues++;
      }
    }

    Statistic as(int id, String name) {
      return new Statistic(
          id, name, column.id(), steps.isEmpty() ? null : now, bytes, List.copyOf(steps));
    }

    private static long number(@Nullable Object value) {
      return (Long) Objects.requireNonNullElse(value, 0L);
    }
  }
}
