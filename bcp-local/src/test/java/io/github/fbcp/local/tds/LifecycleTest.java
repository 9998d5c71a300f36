package io.github.fbcp.local.tds;

import static io.github.fbcp.local.tds.Jdbc.connect;
import static io.github.fbcp.local.tds.Jdbc.count;
import static io.github.fbcp.local.tds.Jdbc.execute;
import static io.github.fbcp.local.tds.Jdbc.failure;
import static io.github.fbcp.local.tds.Jdbc.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.fbcp.local.LocalWarehouse;
import io.github.fbcp.local.Profile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LifecycleTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(Profile.class)
  void committedRowsSurviveARestartAndOthersDoNot(Profile profile) throws Exception {
    LocalWarehouse.Builder options = LocalWarehouse.builder().directory(folder).profile(profile);
    Connection leftOpen;
    Map<String, String> firstRun;
    try (LocalWarehouse warehouse = options.start()) {
      firstRun = warehouse.environment();
      leftOpen = connect(warehouse);
      execute(leftOpen, "CREATE TABLE t (n int)");
      Rows.numbers(5).copyInto(leftOpen, "t");
      execute(leftOpen, "BEGIN TRAN", "INSERT INTO t VALUES (100)");
    }
    assertThat(leftOpen.isValid(5)).isFalse();
    assertThat(Path.of(firstRun.get("FBCP_SERVER_CERTIFICATE")).getParent()).doesNotExist();
    try (LocalWarehouse warehouse = options.start()) {
      assertThat(query(warehouse, "SELECT SUM(n) FROM t")).containsExactly("15");
      String secret = profile == Profile.FABRIC ? "FBCP_ACCESS_TOKEN" : "FBCP_PASSWORD";
      assertThat(warehouse.environment().get(secret)).isNotEqualTo(firstRun.get(secret));
    }
  }

  @Test
  void theEnvironmentFileIsReplacedWholeAndIsPrivate() throws Exception {
    Path file = Files.writeString(folder.resolve("env"), "stale");
    try (LocalWarehouse warehouse = LocalWarehouse.builder().start()) {
      warehouse.writeEnvironment(file);
      assertThat(Files.readAllLines(file))
          .hasSize(5)
          .contains(
              "FBCP_SERVER=127.0.0.1," + warehouse.port(),
              "FBCP_ACCESS_TOKEN=" + warehouse.environment().get("FBCP_ACCESS_TOKEN"),
              "FBCP_STAGE=" + warehouse.stage());
    }
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
    assertThat(folder.toFile().list()).containsExactly("env");
  }

  @Test
  void aPortInUseIsNamedAndTheFolderIsReleased() throws Exception {
    try (LocalWarehouse first = LocalWarehouse.builder().start()) {
      LocalWarehouse.Builder second = LocalWarehouse.builder().directory(folder).port(first.port());
      assertThatThrownBy(second::start)
          .isInstanceOf(IOException.class)
          .hasMessageContaining("127.0.0.1," + first.port());
      second.port(0).start().close();
    }
  }

  @Test
  void closingEndsAStall() throws Exception {
    CompletableFuture<SQLException> client;
    try (LocalWarehouse warehouse = LocalWarehouse.builder().fault("stall=600s@request").start()) {
      client = CompletableFuture.supplyAsync(() -> failure(() -> query(warehouse, "SELECT 1")));
      while (warehouse.firedFaults().isEmpty()) {
        Thread.sleep(10);
      }
    }
    assertThat(client.get(30, TimeUnit.SECONDS).getSQLState()).isEqualTo("08S01");
  }

  @Test
  void requestsAreDelayedAndBulkDataIsHeldToItsRate() throws Exception {
    try (LocalWarehouse warehouse =
            LocalWarehouse.builder()
                .discard(true)
                .requestDelay(Duration.ofMillis(50))
                .bulkBytesPerSecond(250_000)
                .start();
        Connection connection = connect(warehouse)) {
      execute(connection, "CREATE TABLE t (n int)");
      long start = System.nanoTime();
      Rows.numbers(10_000).copyInto(connection, "t");
      // Four requests, and 60 KB less the first packet.
      assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThan(Duration.ofMillis(400));
      assertThat(warehouse.requests()).isEqualTo(5);
      assertThat(count(connection, "t")).isEqualTo(10_000);
    }
  }
}
