package io.github.fbcp.internal.tables;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.Statistics.Distribution;
import io.github.fbcp.Statistics.Statistic;
import io.github.fbcp.Statistics.Step;
import io.github.fbcp.internal.commit.Ledger;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.mapping.Names;
import io.github.fbcp.internal.server.Session;
import io.github.fbcp.internal.server.Values;
import io.github.fbcp.internal.type.Sql;
import io.github.fbcp.internal.type.Table;
import io.github.fbcp.internal.type.TableName;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Optional;

/** The statistics of one table, in the forms of statement that both Fabric and SQL Server take. */
public final class TableStatistics {
  /** The share of a table's rows that stands for a full scan. */
  public static final int EVERY_ROW = 100;

  private static final int NOT_LOCATED = 2767;

  /** Fabric's ACE statistics hold a length or a count, and can be neither shown nor updated. */
  private static final String LIST =
      """
      SELECT h.name, t.name, s.name, c.name, s.auto_created, s.user_created,
        STATS_DATE(s.object_id, s.stats_id)
      FROM sys.stats s
      JOIN sys.tables t ON t.object_id = s.object_id
      JOIN sys.schemas h ON h.schema_id = t.schema_id
      JOIN sys.stats_columns k ON k.object_id = s.object_id AND k.stats_id = s.stats_id
      JOIN sys.columns c ON c.object_id = k.object_id AND c.column_id = k.column_id
      WHERE k.stats_column_id = 1 AND (s.user_created = 1 OR s.name NOT LIKE 'ACE-%%') AND %s
      ORDER BY h.name, t.name, s.name
      """;

  private final Visit visit;
  private final Table table;

  public TableStatistics(Visit visit, String table) {
    this.visit = visit;
    this.table = visit.table(table);
  }

  public static List<Statistic> ofAllTables(Visit visit) {
    return select(visit, "h.name <> " + Sql.literal(Ledger.SCHEMA));
  }

  private static List<Statistic> select(Visit visit, String condition) {
    return visit.read(
        LIST.formatted(condition),
        row ->
            new Statistic(
                new TableName(row.getString(1), row.getString(2)).toString(),
                row.getString(3),
                row.getString(4),
                row.getBoolean(5)
                    ? Statistic.Origin.AUTOMATIC
                    : row.getBoolean(6) ? Statistic.Origin.USER : Statistic.Origin.INDEX,
                Optional.ofNullable(row.getObject(7, LocalDateTime.class))));
  }

  public List<Statistic> all() {
    return where("");
  }

  private List<Statistic> where(String more) {
    return select(visit, "s.object_id = " + table.objectId() + more);
  }

  /** The server compares the name, since its collation decides whether case matters. */
  private Optional<Statistic> find(String name) {
    return where(" AND s.name = " + Sql.literal(name)).stream().findAny();
  }

  public Statistic named(String name) {
    return find(name).orElseThrow(() -> missing("named " + Wording.quote(name)));
  }

  /** Those that start with the column, of which there is at least one. */
  public List<Statistic> on(String column) {
    String actual = column(column);
    List<Statistic> found = all().stream().filter(each -> each.column().equals(actual)).toList();
    if (found.isEmpty()) {
      throw missing("on column " + actual).use("stats create to make them");
    }
    return found;
  }

  private Failure missing(String which) {
    List<String> names = all().stream().map(Statistic::name).toList();
    return new Failure(
            ErrorCode.TABLE_NOT_FOUND, "table " + table.name() + " has no statistics " + which)
        .advise(names.isEmpty() ? "" : "It has: " + Wording.list(names) + ".");
  }

  public String column(String given) {
    return new Names(table.columnNames()).inTable(given, "--column");
  }

  /** Those that exist under this name on this column are updated, so a script can run twice. */
  public Statistic create(String column, String name, int percent) {
    Sql.checkName(name, "a statistics object");
    if (find(name).filter(old -> old.column().equals(column)).isPresent()) {
      return update(name, percent);
    }
    visit.change(
        "CREATE STATISTICS %s ON %s (%s) %s"
            .formatted(Sql.name(name), table.name().sql(), Sql.name(column), sampling(percent)));
    return named(name);
  }

  public Statistic update(String name, int percent) {
    String update =
        "UPDATE STATISTICS %s (%s) %s"
            .formatted(table.name().sql(), Sql.name(name), sampling(percent));
    // It does no harm if it runs twice.
    visit.read(update, row -> true);
    return named(name);
  }

  /** Leaves out Fabric's automatic ones, which it refreshes by itself. */
  public List<Statistic> updateAll(int percent) {
    return all().stream()
        .filter(each -> !visit.engine().fabric() || each.origin() != Statistic.Origin.AUTOMATIC)
        .map(each -> update(each.name(), percent))
        .toList();
  }

  private static String sampling(int percent) {
    return percent == EVERY_ROW ? "WITH FULLSCAN" : "WITH SAMPLE " + percent + " PERCENT";
  }

  public Statistic drop(String name) {
    Statistic dropped = named(name);
    visit.change("DROP STATISTICS " + table.name().sql() + "." + Sql.name(name));
    return dropped;
  }

  public Distribution show(String name) {
    Statistic statistic = named(name);
    List<Long> header =
        section(
                statistic,
                "STAT_HEADER",
                row -> List.of(row.getLong("Rows"), row.getLong("Rows Sampled")))
            .get(0);
    // The first row is that of the first column. Statistics of no rows have none.
    List<Double> density =
        section(
                statistic,
                "DENSITY_VECTOR",
                row -> List.of(estimate(row.getFloat(1)), estimate(row.getFloat(2))))
            .stream()
            .findFirst()
            .orElse(List.of(0.0, 0.0));
    List<Step> histogram =
        section(
            statistic,
            "HISTOGRAM",
            row ->
                new Step(
                    Values.of(row, 1),
                    estimate(row.getFloat(2)),
                    estimate(row.getFloat(3)),
                    row.getLong(4),
                    estimate(row.getFloat(5))));
    return new Distribution(
        statistic, header.get(0), header.get(1), density.get(0), density.get(1), histogram);
  }

  /** Widening a real directly would add digits that it does not have. */
  private static double estimate(float real) {
    return Double.parseDouble(Float.toString(real));
  }

  private <T> List<T> section(Statistic statistic, String section, Session.RowMapper<T> mapper) {
    // Fabric is known to take plain names in plain literals, so nothing more is sent without need.
    String plain = table.name().schema() + "." + table.name().table();
    String target = plain.matches("[A-Za-z_]\\w*\\.[A-Za-z_]\\w*") ? plain : table.name().sql();
    return visit.readOnceThere(
        NOT_LOCATED,
        "DBCC SHOW_STATISTICS (%s, %s) WITH %s"
            .formatted(
                visit.engine().literal(target), visit.engine().literal(statistic.name()), section),
        mapper);
  }
}
