package io.github.fbcp.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.fbcp.local.LocalWarehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A job's process is killed again and again while writers commit out of order in PostgreSQL. */
@Tag("slow")
@Timeout(900)
class KilledJobTest {
  private static final String SERVER = System.getProperty("fbcp.postgres", "");
  private static final long SEED = Long.getLong("fbcp.seed", 8);
  private static final int KILLS = Integer.getInteger("fbcp.kills", 4);
  private static final String JOB =
      """
      name: killed
      lease: 1s
      source: {url: '${SOURCE}'}
      defaults: {create: true}
      tables:
        - {from: killed.orders, to: merged, incremental: changed, mode: merge}
        - {from: killed.events, to: by_id, incremental: id}
        - {from: killed.clicks, to: keyless, incremental: at}
        - {query: SELECT * FROM killed.clicks, to: windowed, incremental: at, lookback: 1s}
        - {from: killed.events, to: mirror, allow-empty: true}
      """;

  /** Times are whole seconds and values few, so that ties and twins abound. */
  private static final String WRITE =
      """
      INSERT INTO killed.events (v) VALUES (%s);
      INSERT INTO killed.clicks VALUES (CASE WHEN %1$s > 0 THEN date_trunc('second', now()) END, %1$s);
      INSERT INTO killed.orders VALUES (%s, %1$s, now())
        ON CONFLICT (id) DO UPDATE SET v = orders.v + 1, changed = now()\
      """;

  @TempDir Path folder;
  private final AtomicBoolean writing = new AtomicBoolean(true);

  @Test
  void theTargetEndsEqualToTheSource() throws Exception {
    assumeTrue(!SERVER.isEmpty(), "-Dfbcp.postgres=URL is not given");
    ExecutorService threads = Executors.newCachedThreadPool();
    try (LocalWarehouse local = LocalWarehouse.builder().start();
        Connection source = DriverManager.getConnection(SERVER);
        Statement statement = source.createStatement()) {
      statement.execute(
          """
          DROP SCHEMA IF EXISTS killed CASCADE; CREATE SCHEMA killed;
          CREATE TABLE killed.orders (id int PRIMARY KEY, v int, changed timestamptz);
          CREATE TABLE killed.events (id bigserial PRIMARY KEY, v int);
          CREATE TABLE killed.clicks (at timestamptz, v int)\
          """);
      Map<String, String> environment = new HashMap<>(local.environment());
      environment.put("SOURCE", SERVER);
      String file = Files.writeString(folder.resolve("job.yaml"), JOB).toString();
      List<Future<Integer>> writers =
          IntStream.range(0, 4).mapToObj(i -> threads.submit(() -> write(SEED + i))).toList();

      Random random = new Random(SEED);
      for (int kill = 0; kill < KILLS; kill++) {
        runAndKill(file, environment, random);
      }
      writing.set(false);
      for (Future<Integer> writer : writers) {
        assertThat(writer.get()).isPositive();
      }
      Outcome last = Outcome.of(environment, "job", "run", file, "--afresh");

      assertThat(last.exit()).as(last.err()).isZero();
      String second = "(extract(epoch FROM at) - 946684800)::bigint";
      String targetSecond = "DATEDIFF_BIG(second, '2000-01-01', at)";
      assertSame(statement, "id", "orders", environment, "id", "merged");
      assertSame(statement, "id", "events", environment, "id", "by_id");
      assertSame(statement, "id", "events", environment, "id", "mirror");
      assertSame(statement, second, "clicks", environment, targetSecond, "keyless");
      assertSame(statement, second, "clicks", environment, targetSecond, "windowed");
      statement.execute("DROP SCHEMA killed CASCADE");
    } finally {
      writing.set(false);
      threads.shutdown();
    }
  }

  /** Holds each transaction open for a while, at times for longer than the lookback. */
  private int write(long seed) throws SQLException, InterruptedException {
    Random random = new Random(seed);
    int commits = 0;
    try (Connection connection = DriverManager.getConnection(SERVER);
        Statement statement = connection.createStatement()) {
      connection.setAutoCommit(false);
      do {
        statement.execute(WRITE.formatted(random.nextInt(4), random.nextInt(60)));
        Thread.sleep(random.nextInt(25) == 0 ? 3000 : random.nextInt(60));
        if (commits > 0 && random.nextInt(10) == 0) {
          connection.rollback();
        } else {
          connection.commit();
          commits++;
        }
      } while (writing.get());
    }
    return commits;
  }

  /** Kills the process a random moment after it has told of a random number of tables. */
  private void runAndKill(String file, Map<String, String> environment, Random random)
      throws IOException, InterruptedException {
    Path log = folder.resolve("job.log");
    Process job =
        Shell.fbcp(environment, "job", "run", file, "--every", "1ms")
            .redirectOutput(log.toFile())
            .start();
    try {
      int tables = 1 + random.nextInt(12);
      while (Files.readString(log).split("and wrote", -1).length <= tables) {
        assertThat(job.isAlive()).as(Files.readString(log)).isTrue();
        Thread.sleep(20);
      }
      Thread.sleep(random.nextInt(200));
    } finally {
      job.destroyForcibly().waitFor();
    }
  }

  private static void assertSame(
      Statement source,
      String sourceKey,
      String sourceTable,
      Map<String, String> environment,
      String targetKey,
      String targetTable)
      throws SQLException {
    List<String> expected = new ArrayList<>();
    try (ResultSet rows =
        source.executeQuery(
            "SELECT concat(%s, ',', v) FROM killed.%s".formatted(sourceKey, sourceTable))) {
      while (rows.next()) {
        expected.add(rows.getString(1));
      }
    }
    String query = "SELECT %s AS k, v FROM %s".formatted(targetKey, targetTable);
    assertThat(
            Outcome.of(environment, "sql", query, "--format", "csv").out().lines().skip(1).sorted())
        .as(targetTable)
        .containsExactlyElementsOf(expected.stream().sorted().toList());
  }
}
