package io.github.fbcp.local.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fbcp.local.Profile;
import io.github.fbcp.local.Quirk;
import io.github.fbcp.local.type.SqlType;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Two sessions, as a commit protocol uses them. */
class ConcurrencyTest {
  private Database database;
  private Client first;
  private Client second;

  private void start(Profile profile, Quirk... quirks) throws IOException {
    database = Client.open(profile, quirks);
    first = new Client(database);
    second = new Client(database);
    first.run(
        "CREATE TABLE t (n int) INSERT t VALUES (1), (2) CREATE TABLE u (n int) INSERT u VALUES (1)");
  }

  @AfterEach
  void stop() {
    first.close();
    second.close();
    database.close();
  }

  @Test
  void fabricLetsTheFirstCommitterWinEvenIfItWroteSecond() throws IOException {
    start(Profile.FABRIC);
    first.run("BEGIN TRAN INSERT u VALUES (5) UPDATE t SET n = 10 WHERE n = 1");
    second.run("UPDATE t SET n = 20 WHERE n = 2");

    assertThat(first.ask("SELECT SUM(n) FROM t")).isEqualTo("12");
    assertThat(first.ask("COMMIT")).isEqualTo("error 24556");
    assertThat(first.events).containsExactly("began", "rolled back");
    assertThat(first.ask("SELECT SUM(n) FROM t SELECT SUM(n) FROM u")).isEqualTo("21; 1");
  }

  @Test
  void fabricReadsOneSnapshotAndRefusesTablesRedefinedSince() throws IOException {
    start(Profile.FABRIC);
    first.run("BEGIN TRAN INSERT u VALUES (2)");
    second.run("DELETE t INSERT t VALUES (7) INSERT u VALUES (3)");
    assertThat(first.ask("SELECT n FROM t SELECT SUM(n) FROM u")).isEqualTo("1; 2; 3");

    second.run("ALTER TABLE t ADD m int");
    assertThat(first.ask("SELECT n FROM t")).isEqualTo("error 3961");
  }

  @Test
  void fabricLosesNoRowToAnAlterationFromAnOlderSnapshot() throws IOException {
    start(Profile.FABRIC);
    first.run("BEGIN TRAN DELETE u");
    second.run("INSERT t VALUES (3)");

    assertThat(first.ask("ALTER TABLE t ADD m int COMMIT")).isEqualTo("error 24556");
    assertThat(first.ask("SELECT * FROM t")).isEqualTo("1; 2; 3");
  }

  @Test
  void aStatementThatWaitsHalfWayIsJudgedByWhatItReadBefore() throws Exception {
    start(Profile.FABRIC);
    first.run("BEGIN TRAN TRUNCATE TABLE u INSERT u VALUES (1) UPDATE t SET n = 10 WHERE n = 1");
    Future<String> update = blocked(second, "UPDATE t SET n = 20 WHERE n IN (SELECT n FROM u)");

    first.run("COMMIT");
    assertThat(update.get()).isEqualTo("error 24556");
    assertThat(first.ask("SELECT n FROM t")).isEqualTo("10; 2");
  }

  @ParameterizedTest
  @CsvSource({
    "INSERT_CONFLICTS_WITH_UPDATE, INSERT t VALUES (3), DELETE t WHERE n = 1",
    "INSERT_CONFLICTS_WITH_UPDATE, DELETE t WHERE n = 1, INSERT t VALUES (3)",
    "EMPTY_UPDATE_CONFLICTS, UPDATE t SET n = 0 WHERE n = 9, DELETE t WHERE n = 1",
    "EMPTY_UPDATE_CONFLICTS, DELETE t WHERE n = 1, UPDATE t SET n = 0 WHERE n = 9",
    "CONCURRENT_BULK_CONFLICTS, bulk, bulk"
  })
  void aQuirkMakesTwoWritesConflict(Quirk quirk, String slow, String quick) throws IOException {
    start(Profile.FABRIC);
    assertThat(race(slow, quick)).isEmpty();
    stop();
    start(Profile.FABRIC, quirk);
    assertThat(race(slow, quick)).isEqualTo("error 24556");
  }

  @Test
  void uncommittedDefinitionsBlockReadersOnFabric() throws Exception {
    start(Profile.FABRIC);
    first.run("BEGIN TRAN TRUNCATE TABLE t INSERT t VALUES (9)");
    assertThat(second.ask("SET LOCK_TIMEOUT 0 SELECT COUNT(*) FROM sys.tables"))
        .isEqualTo("error 1222");
    Future<String> read = blocked(second, "SET LOCK_TIMEOUT -1 SELECT n FROM t");

    first.run("COMMIT");
    assertThat(read.get()).isEqualTo("9");
  }

  @ParameterizedTest
  @CsvSource({"COMMIT, 0", "ROLLBACK, 1"})
  void sqlServerMakesASecondUpdateWaitAndSeeTheOutcome(String outcome, String rows)
      throws Exception {
    start(Profile.SQLSERVER);
    second.run("BEGIN TRAN INSERT u VALUES (2)");
    first.run("BEGIN TRAN UPDATE t SET n = 10 WHERE n = 1");
    Future<String> update =
        blocked(second, "UPDATE t SET n = 20 WHERE n = 1 SELECT @@ROWCOUNT COMMIT");

    first.run(outcome);
    assertThat(update.get()).isEqualTo(rows);
  }

  @Test
  void sqlServerChecksAKeyAgainstAnInsertThatCommitsMeanwhile() throws Exception {
    start(Profile.SQLSERVER);
    first.run("CREATE TABLE k (n int PRIMARY KEY) BEGIN TRAN INSERT k VALUES (1)");
    Future<String> insert = blocked(second, "INSERT k VALUES (1)");

    first.run("COMMIT");
    assertThat(insert.get()).isEqualTo("error 2627");
  }

  @Test
  void aDeadlockHasOneVictim() throws Exception {
    start(Profile.SQLSERVER);
    first.run("BEGIN TRAN DELETE t");
    second.run("BEGIN TRAN DELETE u");
    Future<String> waiting = blocked(second, "DELETE t SELECT @@TRANCOUNT");

    assertThat(List.of(first.ask("DELETE u SELECT @@TRANCOUNT"), waiting.get()))
        .containsExactlyInAnyOrder("error 1205", "1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "SELECT n FROM t",
        "WAITFOR DELAY '01:00:00'",
        "WITH a AS (SELECT u.n FROM u, sys.types x, sys.types y, sys.types z) SELECT MAX(a.n + b.n) FROM a, a b"
      })
  void cancellingEndsAWaitOrAQuery(String sql) throws Exception {
    start(Profile.SQLSERVER);
    first.run("BEGIN TRAN DROP TABLE t");
    Future<String> answer = blocked(second, sql + " SELECT 2");

    second.session.cancel();
    assertThat(answer.get(20, TimeUnit.SECONDS)).isEmpty();
    assertThat(second.ask("SELECT n FROM u")).isEqualTo("1");
  }

  @Test
  void closingASessionRollsBackAndUnlocks() throws IOException {
    start(Profile.FABRIC);
    try (Client leaving = new Client(database)) {
      leaving.run("BEGIN TRAN TRUNCATE TABLE t");
      leaving.startBulk("t (n int)", SqlType.INT).add(new Object[] {5L});
    }
    assertThat(second.ask("SELECT n FROM t")).isEqualTo("1; 2");
  }

  @ParameterizedTest
  @EnumSource(Profile.class)
  void ofManyWritersEachClaimIsWonOnce(Profile profile) throws IOException {
    start(profile);
    Supplier<Long> writer =
        () -> {
          try (Client client = new Client(database)) {
            return IntStream.range(0, 15)
                .filter(
                    unused ->
                        client
                            .ask(
                                """
                DECLARE @head int = (SELECT n FROM u)
                BEGIN TRAN INSERT t VALUES (-@head)
                UPDATE u SET n = @head + 1 WHERE n = @head
                IF @@ROWCOUNT = 1 BEGIN COMMIT PRINT 'won' END ELSE ROLLBACK""")
                            .equals("won"))
                .count();
          }
        };
    List<CompletableFuture<Long>> writers =
        Stream.generate(() -> inThread(writer)).limit(4).toList();
    long wins = writers.stream().mapToLong(CompletableFuture::join).sum();

    assertThat(wins).isGreaterThanOrEqualTo(15);
    assertThat(first.ask("SELECT COUNT(*), COUNT(DISTINCT n), -MIN(n) FROM t WHERE n < 0"))
        .isEqualTo(wins + "," + wins + "," + wins);
  }

  private String race(String slow, String quick) {
    first.run("BEGIN TRAN");
    write(first, slow);
    write(second, quick);
    return first.ask("COMMIT");
  }

  private static void write(Client client, String sql) {
    assertThat(sql.equals("bulk") ? client.bulk("t (n int)", SqlType.INT, 3L) : client.ask(sql))
        .isEmpty();
  }

  /** A thread that waits for a lock shows it at once. One that is busy in DuckDB does not. */
  private static Future<String> blocked(Client client, String sql) throws InterruptedException {
    FutureTask<String> answer = new FutureTask<>(() -> client.ask(sql));
    Thread thread = new Thread(answer);
    thread.start();
    for (int polls = 0; polls < 40 && thread.getState() != Thread.State.TIMED_WAITING; polls++) {
      thread.join(5);
    }
    assertThat(answer).isNotDone();
    return answer;
  }

  private static <T> CompletableFuture<T> inThread(Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, task -> new Thread(task).start());
  }
}
