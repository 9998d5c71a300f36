package io.github.fbcp.local.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.fbcp.local.Profile;
import io.github.fbcp.local.type.SqlError;
import io.github.fbcp.local.type.SqlType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class SessionTest {
  private Database database;
  private Client client;

  @BeforeEach
  void start() throws IOException {
    database = Client.open(Profile.FABRIC);
    client = new Client(database);
    client.run("CREATE TABLE t (n int NOT NULL)");
  }

  @AfterEach
  void stop() {
    client.close();
    database.close();
  }

  @Test
  void aUserWhoMayInsertAndSelectMayDoNothingElse() {
    try (Client user = new Client(database, Rights.INSERT_AND_SELECT, new Steps() {})) {
      assertThat(user.bulk("t (n int)", SqlType.INT, 1L)).isEmpty();
      assertThat(user.ask("INSERT t VALUES (2) SELECT SUM(n) FROM t")).isEqualTo("3");
      assertThat(
              user.ask(
                  "SELECT HAS_PERMS_BY_NAME('dbo.t', 'OBJECT', 'INSERT'), HAS_PERMS_BY_NAME(DB_NAME(), 'DATABASE', 'CREATE TABLE')"))
          .isEqualTo("1,0");
      assertThat(
              Stream.of(
                      "DELETE t",
                      "UPDATE t SET n = 0",
                      "CREATE TABLE u (n int)",
                      "SELECT * INTO u FROM t",
                      "CREATE SCHEMA s",
                      "TRUNCATE TABLE t",
                      "DROP TABLE t")
                  .map(user::ask))
          .containsExactly(
              "error 229",
              "error 229",
              "error 262",
              "error 262",
              "error 262",
              "error 1088",
              "error 3701");
    }
  }

  @Test
  void stepsSurroundTheRealCommit() {
    List<String> seen = new ArrayList<>();
    Steps steps =
        new Steps() {
          @Override
          public void beforeStatement(Command command) {
            seen.add(command.name());
          }

          @Override
          public void beforeCommit() {
            seen.add(client.ask("SELECT COUNT(*) FROM t"));
          }

          @Override
          public void afterCommit() {
            beforeCommit();
          }
        };
    try (Client watched = new Client(database, Rights.OWNER, steps)) {
      watched.run("BEGIN TRAN BEGIN TRAN INSERT t VALUES (1) COMMIT IF 1 = 1 COMMIT");
    }
    assertThat(seen).containsExactly("BEGIN", "BEGIN", "INSERT", "COMMIT", "COMMIT", "0", "1");
  }

  @Test
  void failingOrResettingRollsBack() {
    client.run("BEGIN TRAN INSERT t VALUES (1)");
    client.session.fail(new SqlError(24804, "System update"), client);
    client.run("SET NOCOUNT ON BEGIN TRAN INSERT t VALUES (1)");
    assertThat(client.count).isEqualTo(Replies.NO_COUNT);
    client.session.reset(client);

    assertThat(client.ask("SELECT COUNT(*), @@TRANCOUNT FROM t")).isEqualTo("0,0");
    assertThat(client.count).isEqualTo(1);
    assertThat(client.events).containsExactly("began", "rolled back", "began", "rolled back");
  }

  @Test
  void collationPropertyDropsTheConnection() {
    assertThatThrownBy(() -> client.ask("SELECT COLLATIONPROPERTY('x', 'CodePage')"))
        .isInstanceOf(Disconnect.class);
  }

  @Test
  void anErrorLateInALongResultIsReported() {
    client.bulk(
        "t (n int)",
        SqlType.INT,
        IntStream.rangeClosed(1, 300_000).mapToObj(Long::valueOf).toArray());

    assertThat(client.ask("SELECT 1 / (n - 300000) FROM t")).endsWith("error 8134");
  }

  @Test
  void rowsThatAreNotVisibleCauseNoError() {
    try (Client other = new Client(database)) {
      client.run("INSERT t VALUES (1)");
      other.run("BEGIN TRAN INSERT t VALUES (0)");
      client.run("INSERT t VALUES (1), (2) INSERT t VALUES (2)");

      assertThat(client.ask("SELECT COUNT(*) FROM t WHERE 2 / n = 1")).isEqualTo("2");
    }
  }

  @Test
  @Tag("slow")
  void nestingWorksUpToItsLimitAndIsRefusedBeyond() {
    client.run("INSERT t VALUES (1)");
    assertThat(client.ask("SELECT n" + " + n".repeat(120) + " FROM t")).isEqualTo("121");
    assertThat(client.ask("SELECT " + "ABS(".repeat(120) + "n" + ")".repeat(120) + " FROM t"))
        .isEqualTo("1");
    assertThat(client.ask("SELECT n FROM (".repeat(30) + "SELECT n FROM t" + ") d".repeat(30)))
        .isEqualTo("1");
    assertThat(client.ask("SELECT n FROM t WHERE n = 0" + " OR n = 1".repeat(2000))).isEqualTo("1");
    assertThat(
            client.ask(
                "SELECT COUNT(*) FROM (SELECT n FROM t"
                    + " UNION ALL SELECT n FROM t".repeat(299)
                    + ") d"))
        .isEqualTo("300");

    assertThat(client.ask("SELECT " + "(".repeat(100_000))).isEqualTo("error 191");
    assertThat(client.ask("SELECT 1" + " + 1".repeat(100_000))).isEqualTo("error 191");
    assertThat(client.ask("IF 1 = 1 ".repeat(100_000))).isEqualTo("error 191");
    assertThat(client.ask("SELECT " + "NULLIF(".repeat(60) + "n" + ", 2)".repeat(60) + " FROM t"))
        .isEqualTo("error 8623");
    assertThat(
            client.ask(
                "SELECT "
                    + "CASE ".repeat(60)
                    + "1"
                    + " WHEN 1 THEN 1 WHEN 2 THEN 2 END".repeat(60)))
        .isEqualTo("error 8623");
  }

  @Test
  void aTableHasAtMost1024Columns() {
    String columns =
        IntStream.range(0, 1024).mapToObj(i -> "c" + i + " int").collect(Collectors.joining(", "));
    client.run(
        "CREATE TABLE wide ("
            + columns
            + ") INSERT wide (c1023) VALUES (7) UPDATE wide SET c0 = c1023");

    assertThat(client.ask("SELECT * FROM wide")).isEqualTo("7," + "null,".repeat(1022) + "7");
    assertThat(client.ask("ALTER TABLE wide ADD more int")).isEqualTo("error 1702");
  }
}
