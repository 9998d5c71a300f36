package io.github.fbcp.benchmarks.race;

import io.github.fbcp.benchmarks.harness.BenchmarkCommand;
import io.github.fbcp.benchmarks.harness.Commands;
import io.github.fbcp.benchmarks.harness.Server;
import io.github.fbcp.benchmarks.harness.Timing;
import io.github.fbcp.benchmarks.own.TablesLoader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "benchmarks/run jobs",
    mixinStandardHelpOptions = true,
    description = "Times copy jobs beside the same loads, from PostgreSQL, as whole processes.")
final class JobComparison extends BenchmarkCommand {
  private static final String LARGE = "fbcp_job_large";
  private static final String SMALL = "fbcp_job_small";
  private static final int SMALL_ROWS = 100;

  @Option(
      names = "--postgres",
      required = true,
      paramLabel = "URL",
      description = "A database in which the schemas " + LARGE + " and " + SMALL + " are made.")
  String url = "";

  @Option(names = "--rows", description = "Of the large table. Default: 3,000,000.")
  int rows = 3_000_000;

  @Option(names = "--tables", description = "The number of small tables. Default: 200.")
  int tables = 200;

  @Option(names = "--repeats", description = "Runs of each, for the median. Default: 3.")
  int repeats = 3;

  /** Makes the command that copies into a schema. */
  @FunctionalInterface
  private interface Way {
    List<String> command(Server server, String schema) throws IOException;
  }

  public static void main(String[] args) {
    new JobComparison().execute(args);
  }

  @Override
  public Integer call() throws IOException, InterruptedException, SQLException {
    System.out.println("| Work | Way | Seconds | Times the first | Client CPU | Server CPU |");
    System.out.println("| --- | --- | ---: | ---: | ---: | ---: |");
    String incremental = ", incremental: id";
    Map<String, Way> large = new LinkedHashMap<>();
    large.put(
        "`load`",
        (server, schema) ->
            Commands.fbcp(
                List.of("--from-table", LARGE + ".t1", "--table", schema + ".t1", "--create"),
                "load",
                "--from-jdbc",
                url));
    large.put("`job run`", job(LARGE, "", 1));
    large.put("`job run`, first incremental run", job(LARGE, incremental, 1));
    compare(LARGE, 1, rows, large);

    Map<String, Way> small = new LinkedHashMap<>();
    small.put(
        "The library, one after another",
        (server, schema) ->
            Commands.javaAsFbcp(TablesLoader.class, url, SMALL, Integer.toString(tables), schema));
    small.put("`job run`", job(SMALL, "", 4));
    small.put("`job run --parallel 1`", job(SMALL, "", 1));
    small.put("`job run --parallel 1`, first incremental run", job(SMALL, incremental, 1));
    compare(SMALL, tables, SMALL_ROWS, small);
    return 0;
  }

  private Way job(String from, String moreKeys, int parallel) {
    return (server, schema) -> {
      String yaml =
          """
          name: %s
          source: {url: '%s'}
          tables: [{from: %s.*, to: '%1$s.{table}', create: true%s}]
          """
              .formatted(schema, url.replace("'", "''"), from, moreKeys);
      Path file = Files.writeString(server.scratch().resolve("job.yaml"), yaml);
      return Commands.fbcp(List.of("--parallel=" + parallel), "job", "run", file.toString());
    };
  }

  /** The ways take turns, after a run that warms the server. Each starts with no tables. */
  private void compare(String source, int count, int rowsEach, Map<String, Way> ways)
      throws IOException, InterruptedException, SQLException {
    Map<String, List<Timing>> timings = new LinkedHashMap<>();
    onSource("CREATE SCHEMA " + source);
    try (Server server = Server.start(List.of("--discard"))) {
      fill(source, count, rowsEach);
      time(server, ways.values().iterator().next(), count, rowsEach);
      for (int repeat = 0; repeat < repeats; repeat++) {
        for (Map.Entry<String, Way> way : ways.entrySet()) {
          timings
              .computeIfAbsent(way.getKey(), name -> new ArrayList<>())
              .add(time(server, way.getValue(), count, rowsEach));
        }
      }
    } finally {
      onSource("DROP SCHEMA " + source + " CASCADE");
    }
    double first = Timing.median(timings.values().iterator().next()).wallSeconds();
    timings.forEach(
        (name, runs) -> {
          Timing median = Timing.median(runs);
          System.out.printf(
              Locale.ROOT,
              "| %d of %,d rows | %s | %.2f | %.2f | %.1f | %.1f |%n",
              count,
              rowsEach,
              name,
              median.wallSeconds(),
              median.wallSeconds() / first,
              median.cpuSeconds(),
              median.serverCpuSeconds());
        });
  }

  private static Timing time(Server server, Way way, int count, int rowsEach)
      throws IOException, InterruptedException, SQLException {
    String schema = "run" + System.nanoTime();
    Timing timing = Timing.of(List.of(way.command(server, schema)), server);
    StringBuilder drops = new StringBuilder();
    for (int i = 1; i <= count; i++) {
      String table = schema + ".t" + i;
      drops.append(
          "IF (SELECT COUNT_BIG(*) FROM %s) <> %s THROW 50000, '%1$s lacks rows.', 1; DROP TABLE %1$s;"
              .formatted(table, rowsEach));
    }
    server.execute(drops + "DROP SCHEMA " + schema);
    // The driver keeps a batch's later errors to itself, but this fails if the schema is left.
    server.execute("CREATE SCHEMA " + schema);
    return timing;
  }

  private void fill(String schema, int count, int rowsEach) throws SQLException {
    for (int i = 1; i <= count; i++) {
      onSource(
          """
          CREATE TABLE %s.t%s AS SELECT n::bigint AS id, (n %% 9973 / 100.0)::numeric(12,2) AS price,
            timestamp '2024-01-01' + n * interval '1 second' AS changed, md5(n::text)::varchar(40) AS code
          FROM generate_series(1, %s) n; ALTER TABLE %1$s.t%2$s ADD PRIMARY KEY (id)\
          """
              .formatted(schema, i, rowsEach));
    }
  }

  private void onSource(String sql) throws SQLException {
    try (Connection source = DriverManager.getConnection(url);
        Statement statement = source.createStatement()) {
      statement.execute(sql);
    }
  }
}
