package io.github.fbcp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.fbcp.Warehouse;
import io.github.fbcp.cli.terminal.Terminal;
import io.github.fbcp.local.LocalWarehouse;
import io.github.fbcp.local.Profile;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JobCommandTest {
  private static final String SOURCE =
      """
      source:
        url: ${SOURCE_URL}
        user: ${SOURCE_USER}
        password: ${SOURCE_PASSWORD}
      """;

  private static LocalWarehouse target;
  private static LocalWarehouse source;
  private static final Map<String, String> environment = new HashMap<>();

  @TempDir Path folder;

  @BeforeAll
  static void start() throws IOException {
    target = LocalWarehouse.builder().start();
    source = LocalWarehouse.builder().profile(Profile.SQLSERVER).start();
    Map<String, String> login = source.environment();
    environment.putAll(target.environment());
    environment.put(
        "SOURCE_URL",
        "jdbc:sqlserver://%s;databaseName=%s;trustServerCertificate=true"
            .formatted(login.get("FBCP_SERVER").replace(',', ':'), login.get("FBCP_DATABASE")));
    environment.put("SOURCE_USER", login.get("FBCP_USER"));
    environment.put("SOURCE_PASSWORD", login.get("FBCP_PASSWORD"));
  }

  @AfterAll
  static void stop() {
    source.close();
    target.close();
  }

  @Test
  void aFileCopiesTablesAndFilesAndARerunFinishesWhatIsLeft() throws IOException {
    sql(
        source.environment(),
        """
        CREATE TABLE a (id int PRIMARY KEY, price decimal(9,2), at datetime2(0));
        INSERT INTO a VALUES (1, 1.50, '2024-01-01'), (2, 2.50, '2024-01-02');
        CREATE TABLE b (id int); INSERT INTO b VALUES (7); CREATE TABLE tmp_c (id int)\
        """);
    Files.createDirectory(folder.resolve("drop"));
    Path clicks = Files.writeString(folder.resolve("drop/1.csv"), "n;page\n1;NA;surplus\n");
    String file =
        job(
            "name: sales\n"
                + SOURCE
                + """
                defaults: {create: true, delimiter: ';'}
                tables:
                  - from: dbo.*
                    to: 'copy.{table}'
                    exclude: [tmp_*]
                    mode: append
                  - from: dbo.a
                    to: copy.orders
                    incremental: at
                    mode: merge
                    map: {amount: price}
                    round: true
                    update-stats: true
                    route: bulk
                  - files: drop/*.csv
                    to: copy.clicks
                    "null": NA
                """);

    Outcome first = job("run", file, "--json");
    assertThat(first.exit()).as(first.err()).isEqualTo(3);
    assertThat(first.err()).contains("copy.clicks: ", "1.csv:2");
    assertThat(first.json().get("tables").findValuesAsText("status"))
        .as(first.err())
        .containsExactly("copied", "copied", "failed");

    Files.writeString(clicks, "n;page\n1;NA\n");
    Outcome second = job("run", file);
    assertThat(second.exit()).as(second.err()).isZero();
    assertThat(second.out()).contains("copy.b: copied by an earlier run", "up to 2024-01-02");
    assertThat(second.err()).contains("copy.orders: The table has no statistics to update.");
    assertThat(sql(environment, "SELECT id FROM copy.b")).isEqualTo("id 7");
    assertThat(sql(environment, "SELECT SUM(amount) s FROM copy.orders")).isEqualTo("s 4.00");
    assertThat(sql(environment, "SELECT n FROM copy.clicks WHERE page IS NULL")).isEqualTo("n 1");

    JsonNode status = job("status", file, "--json").json();
    assertThat(status.findValuesAsText("state"))
        .containsExactly("copied", "copied", "failed", "copied", "copied");
    assertThat(status.get(4).get("rowsWritten").asInt()).isEqualTo(2);
    assertThat(status.get(4).get("rowsPerSecond").asInt()).isPositive();
    assertThat(job("status", file).out()).contains("failed: bad-row", "2024-01-02 00:00:00");

    assertThat(job("reset", file, "copy.b").out()).contains("Reset copy.b.");
    assertThat(job("run", file).out()).contains("copy.b: read 1 row", "copy.clicks: up to date");
    assertThat(sql(environment, "SELECT id FROM copy.b")).isEqualTo("id 7");
  }

  /** The first entry is good, and would make its table if anything ran. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          from: t; to: t; incremantal: at            | 10 | Did you mean incremental?
          from: t; to: t; mode: upsert               | 10 | mode: expected one of
          from: t; to: t; mode: merg; key: id        | 10 | mode: expected one of
          from: t; to: t; batch-size: big            | 10 | not a size
          from: t; to: t; create: maybe              | 10 | true or false
          from: t; to: t; to: u                      | 10 | given twice
          from: t; to: t; delimiter: x               | 10 | not for a database
          from: t; to: t; server: x                  | 10 | unknown key
          from: t; to: t; key: [a                    | 11 | not valid YAML
          from: t; to: {table}                       |  9 | in quotes
          from: t; to: ${NOT_SET}                    |  9 | NOT_SET is not set
          from: t; to: t; lookback: 1h               | 10 | goes with incremental
          from: t; to: t; incremental: a; mode: overwrite | 8 | only the newest rows
          from: t; to: t; commit: batch              |  8 | commit batch
          from: t; to: t; key: id                    | 10 | goes with mode: merge
          from: t; to: t; incremental: CDC; lookback: 1h | 11 | incremental by a column
          from: t; to: never                         |  8 | one source
          from: t; files: x; to: t                   |  8 | one of from, query and files
          from: t                                    |  8 | needs the key to
          from: dbo.*; to: t                         |  8 | needs {table}
          from: none.*; to: '{table}'                |  8 | no table of the source matches
          files: '-'; to: t                          |  8 | standard input
          """)
  void aMistakeIsReportedWithItsLineBeforeAnythingRuns(String entry, int line, String message)
      throws IOException {
    String good = "  - {query: SELECT 1 AS n, to: never, create: true}\n";
    String file =
        job(
            "name: n\n"
                + SOURCE
                + "tables:\n"
                + good
                + "  - "
                + entry.replace("; ", "\n    ")
                + "\n");

    Outcome outcome = job("run", file);

    assertThat(outcome.err()).startsWith(file + ":" + line + ": ").contains(message);
    assertThat(outcome.exit()).isEqualTo(2);
    assertThat(sql(environment, "SELECT name FROM sys.tables")).doesNotContain("never");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "source: {url: 'jdbc:x:', password:hunter2}",
        "source: {url: 'jdbc:x:', password: a,hunter2}",
        "source: {url: 'jdbc:x:', password: !hunter2!a }",
        "source: {url: 'jdbc:x:', password: *hunter2 }",
        "source: {url: 'jdbc:x:', password: \"a\\Uhunter2x\"}",
        "defaults: {password:hunter2}",
        "parallel: 0"
      })
  void aMistakeAtTheTopHasItsLineAndShowsNoPassword(String line) throws IOException {
    String file = job("name: n\n" + line + "\ntables: [{from: t, to: t}]");

    assertThat(job("run", file).err()).startsWith(file + ":2: ").doesNotContain("hunter2");
  }

  @Test
  void aFileMayBeWrittenAsPeopleWriteThem() throws IOException {
    sql(
        source.environment(),
        "CREATE TABLE p1 (id int); CREATE TABLE p2 (id int); CREATE TABLE [p,3] (id int)");
    String yaml =
        """
        defaults: {create: True, mode: Merge, key: id, latest-by: id, lookback: 5}
        tables:
          - from: dbo.p*
            to: typed.{table}
            exclude: p2, "p,3"
            mode: overwrite
        """;
    String file = job(("\uFEFFname: typed\n" + SOURCE + yaml).replace("\n", "\r\n"));

    Outcome run = job("run", file, "--dry-run", "--json");

    assertThat(run.exit()).as(run.err()).isZero();
    assertThat(run.json().findValuesAsText("table")).containsExactly("typed.p1");
  }

  @Test
  void variablesStayOutOfMessagesAndTheLedger() throws IOException {
    String file =
        job("name: hidden\n" + SOURCE + "tables: [{query: 'SELECT ${SECRET} AS n', to: t}]");
    environment.put("SECRET", "swordfish");
    sql(environment, "CREATE TABLE t (n int)");

    Outcome run = job("run", file, "--json");

    assertThat(run.exit()).isEqualTo(1);
    assertThat(run.err()).contains("${SECRET}");
    assertThat(
            run.err()
                + run.out()
                + job("status", file).out()
                + sql(environment, "SELECT * FROM fbcp.ledger"))
        .doesNotContain("swordfish", environment.get("SOURCE_PASSWORD"), "jdbc:");
  }

  @Test
  void everyKeepsRunningPastAFailureUntilItIsStopped() throws Exception {
    String file =
        job(
            """
            name: often
            tables:
              - {files: n.csv, to: often, mode: append, new-files: false, create: true}
              - {files: missing.csv, to: missing}
            """);
    Files.writeString(folder.resolve("n.csv"), "n\n1\n");

    runUntil("(?s).*2 tables.*2 tables.*", "job", "run", file, "--every", "10ms");

    assertThat(sql(environment, "SELECT COUNT(*) c FROM often")).isEqualTo("c 2");
  }

  @Test
  @Tag("slow")
  void cronWaitsForItsMinuteAndThenRuns() throws Exception {
    String file = job("name: timed\ntables: [{files: n.csv, to: timed, create: true}]");
    Files.writeString(folder.resolve("n.csv"), "n\n1\n");
    // A zone in which the minute is nearly over, so that the wait is short.
    int second = (int) ((Instant.now().getEpochSecond() + 3) % 60);
    String zone = "--time-zone=" + ZoneOffset.ofTotalSeconds(60 - second).getId();

    String err = runUntil("(?s).*1 table.*", "job", "run", file, "--cron", "* * * * *", zone);

    Instant due = Instant.parse(err.replaceFirst("(?s)^The next run is at (\\S+Z).*", "$1"));
    assertThat(due.getEpochSecond() % 60).isEqualTo(second);
    try (Warehouse warehouse = Warehouse.builder().environment(environment).build()) {
      assertThat(warehouse.job("timed").status(10))
          .singleElement()
          .satisfies(copy -> assertThat(copy.started()).isAfterOrEqualTo(due));
    }
    assertThat(sql(environment, "SELECT COUNT(*) c FROM timed")).isEqualTo("c 1");
  }

  /** Interrupts the command once its output matches, and returns its standard error. */
  private static String runUntil(String output, String... arguments) {
    AtomicReference<Runnable> interrupt = new AtomicReference<>();
    StringWriter out =
        new StringWriter() {
          @Override
          public void flush() {
            if (toString().matches(output)) {
              interrupt.get().run();
            }
          }
        };
    StringWriter err = new StringWriter();
    Terminal terminal =
        new Terminal(
            InputStream.nullInputStream(),
            new PrintWriter(out),
            new PrintWriter(err),
            environment,
            false,
            interrupt::set);

    assertThat(Main.run(terminal, arguments)).isZero();
    return err.toString();
  }

  private String job(String yaml) throws IOException {
    return Files.writeString(folder.resolve("job.yaml"), yaml).toString();
  }

  private static Outcome job(String command, String file, String... more) {
    return Outcome.of(
        environment,
        Stream.concat(Stream.of("job", command, file), Stream.of(more)).toArray(String[]::new));
  }

  private static String sql(Map<String, String> server, String text) {
    Outcome outcome = Outcome.of(server, "sql", text, "--format", "csv");
    assertThat(outcome.exit()).as(outcome.err()).isZero();
    return outcome.out().strip().replaceAll("\\s+", " ");
  }
}
