package io.github.fbcp.local.tds;

import static io.github.fbcp.local.tds.Jdbc.connect;
import static io.github.fbcp.local.tds.Jdbc.count;
import static io.github.fbcp.local.tds.Jdbc.execute;
import static io.github.fbcp.local.tds.Jdbc.failure;
import static io.github.fbcp.local.tds.Jdbc.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.fbcp.local.LocalWarehouse;
import io.github.fbcp.local.LocalWarehouseExtension;
import io.github.fbcp.local.Profile;
import io.github.fbcp.local.tds.transport.MessageType;
import java.net.SocketTimeoutException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class FaultsTest {
  @RegisterExtension static final LocalWarehouseExtension LOCAL = new LocalWarehouseExtension();

  private static final int ROWS = 3000;

  private LocalWarehouse warehouse;

  @BeforeEach
  void makeTable() throws SQLException {
    warehouse = LOCAL.warehouse();
    // Dropping waits for any session that a fault has left holding the table.
    execute(warehouse, "DROP TABLE IF EXISTS t", "CREATE TABLE t (n int)");
  }

  @ParameterizedTest
  @CsvSource({
    "cut@login, 0, false",
    "cut@request, 0, false",
    "cut@reply:5, 0, false",
    "cut@request:6, 0, false",
    "cut@reply:6, 0, true",
    "cut@before-bulk, 0, false",
    "cut@during-bulk, 0, false",
    "cut@after-bulk, 0, false",
    "cut@before-commit, 0, false",
    "cut@after-commit, 0, true",
    "transient=40501@login, 40501, false",
    "transient@request:2, 24804, false",
    "transient@reply:2, 24804, false",
    "transient=40613@during-bulk, 40613, false",
    "transient=24556@before-commit, 24556, false",
    "transient@after-commit, 24804, true",
    "error@before-bulk, 1105, false",
    "error=9002@after-bulk, 9002, false",
    "expire@login, 18456, false",
    "expire@request:4, 18456, false",
  })
  void aFaultEndsALoad(String spec, int number, boolean committed) throws Exception {
    warehouse.inject(spec.equals("cut@login") ? "cut@login:*" : spec);
    assertThat(serverNumber(failure(() -> load("loginTimeout=1")))).isEqualTo(number);
    assertThat(warehouse.firedFaults()).isNotEmpty();
    warehouse.clearFaults();
    assertThat(stored()).isEqualTo(committed ? ROWS : 0);
  }

  @Test
  void aFaultCanBePutAtEveryRequest() throws Exception {
    int step = 0;
    do {
      warehouse.clearFaults();
      warehouse.inject("error@request:" + ++step);
      try {
        load();
      } catch (SQLException e) {
        assertThat(serverNumber(e)).isEqualTo(1105);
      }
    } while (!warehouse.firedFaults().isEmpty());
    warehouse.clearFaults();
    assertThat(step).isEqualTo(7);
    assertThat(stored()).isEqualTo(ROWS);
  }

  @ParameterizedTest
  @EnumSource(Profile.class)
  void anErrorRollsBackAndKeepsTheConnection(Profile profile) throws Exception {
    try (LocalWarehouse own = LocalWarehouse.builder().profile(profile).start();
        Connection connection = connect(own)) {
      execute(connection, "CREATE TABLE t (n int)", "BEGIN TRAN", "INSERT INTO t VALUES (1)");
      own.inject("transient=24556@during-bulk");
      assertThatThrownBy(() -> Rows.numbers(ROWS).copyInto(connection, "t"))
          .hasMessageContaining("update conflict");
      assertThat(query(connection, "SELECT @@TRANCOUNT")).containsExactly("0");
      assertThat(count(connection, "t")).isZero();
    }
  }

  @Test
  void aLateCommitOutlivesItsClient() throws Exception {
    try (LocalWarehouse own = LocalWarehouse.builder().fault("late=600s@before-commit").start();
        Connection observer = connect(own)) {
      execute(observer, "CREATE TABLE t (n int)", "SET LOCK_TIMEOUT 0");
      assertThat(failure(() -> execute(own, "BEGIN TRAN INSERT t VALUES (1) COMMIT")).getSQLState())
          .isEqualTo("08S01");
      assertThat(count(observer, "t")).isZero();
      assertThat(failure(() -> execute(observer, "DROP TABLE t")).getErrorCode())
          .as("the transaction still holds its lock")
          .isEqualTo(1222);
    }
  }

  @Test
  void aLateCommitLandsAfterItsDelay() throws Exception {
    warehouse.inject("late=100ms@before-commit");
    assertThat(failure(this::load).getSQLState()).isEqualTo("08S01");
    assertThat(storedOnceUnlocked()).isEqualTo(ROWS);
  }

  @Test
  void aTimedStallOnlyDelays() throws Exception {
    warehouse.inject("stall=300ms@during-bulk");
    long start = System.nanoTime();
    load();
    assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThan(Duration.ofMillis(300));
    assertThat(stored()).isEqualTo(ROWS);
  }

  @Test
  void aStallLastsUntilTheClientLeaves() throws Exception {
    warehouse.inject("stall@before-commit");
    try (Connection connection = connect(warehouse)) {
      execute(connection, "BEGIN TRAN");
      Rows.numbers(ROWS).copyInto(connection, "t");
      connection.setNetworkTimeout(Runnable::run, 150);
      assertThatThrownBy(() -> execute(connection, "COMMIT"))
          .hasRootCauseInstanceOf(SocketTimeoutException.class);
    }
    assertThat(storedOnceUnlocked()).isZero();
  }

  @Test
  void aStallNoticesAClientThatLeavesWithItsWritesBlocked() throws Exception {
    warehouse.inject("stall@before-bulk");
    CompletableFuture<?> rows;
    // Not the driver: under TLS, even its abort() waits for a blocked write.
    try (RawClient client = RawClient.loggedIn(warehouse)) {
      client.batch("BEGIN TRAN INSERT INTO t VALUES (1)");
      client.batch("INSERT BULK t (n int)");
      rows =
          CompletableFuture.runAsync(() -> client.send(MessageType.BULK_LOAD, new byte[64 << 20]));
      while (warehouse.firedFaults().isEmpty()) {
        Thread.sleep(10);
      }
      Thread.sleep(200);
      assertThat(rows).isNotDone();
    }
    assertThat(storedOnceUnlocked()).isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "cut",
        "cut@",
        "snip@login",
        "cut@lunch",
        "cut@login:0",
        "cut=1@login",
        "stall=1h@login",
        "error=x@login"
      })
  void aBadSpecIsRefusedByName(String spec) {
    assertThatThrownBy(() -> warehouse.inject(spec))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageStartingWith("Invalid fault \"" + spec + "\": ");
  }

  /** Six requests: BEGIN, two for metadata, INSERT BULK, the rows and COMMIT. */
  private void load(String... overrides) throws SQLException {
    try (Connection connection = connect(warehouse, overrides)) {
      execute(connection, "BEGIN TRAN");
      Rows.numbers(ROWS).copyInto(connection, "t");
      execute(connection, "COMMIT");
    }
  }

  /** The driver wraps the errors of its metadata queries. */
  private static int serverNumber(SQLException e) {
    return e.getCause() instanceof SQLException cause ? serverNumber(cause) : e.getErrorCode();
  }

  private long stored() throws SQLException {
    try (Connection connection = connect(warehouse)) {
      return count(connection, "t");
    }
  }

  /** Altering a table waits for the transactions that write to it. */
  private long storedOnceUnlocked() throws SQLException {
    try (Connection connection = connect(warehouse, "queryTimeout=20")) {
      execute(connection, "ALTER TABLE t ADD m int NULL");
      return count(connection, "t");
    }
  }
}
