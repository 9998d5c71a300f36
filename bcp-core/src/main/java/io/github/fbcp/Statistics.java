package io.github.fbcp;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.tables.TableStatistics;
import io.github.fbcp.internal.type.Sql;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The statistics from which a server plans its queries. */
public final class Statistics {
  /**
   * A statistics object.
   *
   * @param column its first column, which is the one that its histogram is of
   * @param updated by the server's clock; empty if the table had no rows then
   */
  public record Statistic(
      String table, String name, String column, Origin origin, Optional<LocalDateTime> updated) {
    /** What made it. */
    public enum Origin {
      USER,
      AUTOMATIC,
      INDEX
    }
  }

  /**
   * What a statistics object says about its column.
   *
   * @param density 1 divided by the number of distinct values
   * @param averageLength in bytes
   */
  public record Distribution(
      Statistic statistic,
      long rows,
      long rowsSampled,
      double density,
      double averageLength,
      List<Step> histogram) {}

  /**
   * A step of a histogram. Its range lies between its bound and that of the step before.
   *
   * @param upperBound a value, as {@link Tables} gives them
   * @param averageRangeRows the rows for each distinct value in the range
   */
  public record Step(
      @Nullable Object upperBound,
      double rangeRows,
      double equalRows,
      long distinctRangeValues,
      double averageRangeRows) {}

  private final Chores chores;
  private final int percent;

  Statistics(Chores chores) {
    this(chores, TableStatistics.EVERY_ROW);
  }

  private Statistics(Chores chores, int percent) {
    this.chores = chores;
    this.percent = percent;
  }

  /** Returns one that creates and updates from this share of the rows, in place of all. */
  public Statistics sampling(int percent) {
    if (percent < 1 || percent > TableStatistics.EVERY_ROW) {
      throw new FbcpException(Failure.usage("a sample is from 1 to 100 percent"));
    }
    return new Statistics(chores, percent);
  }

  /** Those of every table but fbcp's own. */
  public List<Statistic> list() {
    return chores.run(TableStatistics::ofAllTables);
  }

  /** Those of one table. */
  public List<Statistic> list(String table) {
    return of(table, TableStatistics::all);
  }

  /** Those of one column. It fails if there are none. */
  public List<Statistic> list(String table, String column) {
    return of(table, statistics -> statistics.on(column));
  }

  /**
   * Makes statistics on each column, named {@code stats_} and the column's name. Those that exist
   * are updated.
   */
  public List<Statistic> create(String table, List<String> columns) {
    return of(
        table,
        statistics -> {
          // All are looked up first, so that a misspelt one leaves nothing half done.
          List<String> actual = columns.stream().map(statistics::column).distinct().toList();
          return actual.stream().map(c -> statistics.create(c, nameFor(c), percent)).toList();
        });
  }

  /** The same for one column, under a name of the caller's. */
  public Statistic create(String table, String column, String name) {
    return of(table, statistics -> statistics.create(statistics.column(column), name, percent));
  }

  private static String nameFor(String column) {
    String name = "stats_" + column;
    return name.length() <= Sql.LONGEST_NAME ? name : column;
  }

  /** Updates all of a table's, but for those that Fabric makes and refreshes by itself. */
  public List<Statistic> update(String table) {
    return of(table, statistics -> statistics.updateAll(percent));
  }

  /** Returns a notice of what was done, or of why nothing was. */
  String updateAfterLoad(String table) {
    try {
      List<String> names = update(table).stream().map(Statistic::name).toList();
      return names.isEmpty()
          ? "The table has no statistics to update. stats create makes them."
          : Wording.printable("Updated the statistics " + Wording.list(names) + ".");
    } catch (RuntimeException e) {
      return "The statistics were not updated. "
          + String.valueOf(e.getMessage()).replace('\n', ' ');
    }
  }

  /** Updates one statistic. */
  public Statistic update(String table, String name) {
    return of(table, statistics -> statistics.update(statistics.named(name).name(), percent));
  }

  /** How the values were distributed when the statistic was last updated. */
  public Distribution show(String table, String name) {
    return of(table, statistics -> statistics.show(name));
  }

  /** Returns what it has dropped. */
  public Statistic drop(String table, String name) {
    return of(table, statistics -> statistics.drop(name));
  }

  /** Stops this object's calls from another thread, and refuses later ones. */
  public void cancel() {
    chores.cancellation().cancel();
  }

  private <T> T of(String table, Function<TableStatistics, T> work) {
    return chores.run(visit -> work.apply(new TableStatistics(visit, table)));
  }
}
