package io.github.fbcp.local.tds;

import static io.github.fbcp.local.tds.Jdbc.connect;
import static io.github.fbcp.local.tds.Jdbc.execute;
import static io.github.fbcp.local.tds.Jdbc.failure;
import static io.github.fbcp.local.tds.Jdbc.query;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.sqlserver.jdbc.SQLServerConnectionPoolDataSource;
import io.github.fbcp.local.LocalWarehouse;
import io.github.fbcp.local.LocalWarehouseExtension;
import io.github.fbcp.local.Profile;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.sql.PooledConnection;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RequestsTest {
  @RegisterExtension static final LocalWarehouseExtension FABRIC = new LocalWarehouseExtension();

  @RegisterExtension
  static final LocalWarehouseExtension SQL_SERVER =
      new LocalWarehouseExtension(LocalWarehouse.builder().profile(Profile.SQLSERVER));

  @ParameterizedTest
  @ValueSource(strings = {"prepexec", "prepare"})
  void aStatementIsPreparedRunAndReleased(String method) throws Exception {
    try (Connection connection = connect(FABRIC.warehouse(), "prepareMethod=" + method)) {
      // Past ten closed statements, the driver releases their handles.
      for (int statements = 0; statements < 12; statements++) {
        try (PreparedStatement statement = connection.prepareStatement("SELECT ? + 1")) {
          for (int n = 0; n < 3; n++) {
            statement.setInt(1, n);
            assertThat(Jdbc.rows(statement.executeQuery())).containsExactly("" + (n + 1));
          }
        }
      }
    }
  }

  static Stream<Object[]> parameters() {
    String longText = "é😀".repeat(9000);
    return Stream.of(
        new Object[] {true, "1"},
        new Object[] {(short) -2, "-2"},
        new Object[] {Integer.MIN_VALUE, "-2147483648"},
        new Object[] {Long.MAX_VALUE, "9223372036854775807"},
        new Object[] {0.1, "0.1"},
        new Object[] {new BigDecimal("-12345678901234567890.123"), "-12345678901234567890.123"},
        new Object[] {"it's İ😀", "it's İ😀"},
        new Object[] {"", ""},
        new Object[] {longText, longText},
        new Object[] {new byte[] {0, -1}, "00FF"},
        new Object[] {new byte[9000], "00".repeat(9000)},
        new Object[] {LocalDate.of(2024, 2, 29), "2024-02-29"},
        new Object[] {
          LocalDateTime.parse("2024-02-29T01:02:03.1234567"), "2024-02-29 01:02:03.1234567"
        },
        new Object[] {
          OffsetDateTime.parse("2024-01-01T01:02:03.5+05:30"), "2024-01-01 01:02:03.5000000 +05:30"
        },
        new Object[] {
          UUID.fromString("00112233-4455-6677-8899-aabbccddeeff"),
          "00112233-4455-6677-8899-AABBCCDDEEFF"
        },
        new Object[] {null, "null"});
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("parameters")
  void aParameterComesBackAsItWent(Object value, String text) throws Exception {
    try (Connection connection = connect(SQL_SERVER.warehouse());
        PreparedStatement statement = connection.prepareStatement("SELECT ?")) {
      statement.setObject(1, value);
      assertThat(Jdbc.rows(statement.executeQuery())).containsExactly(text);
    }
  }

  @Test
  void batchesCountTheirRowsAndTransactionsEndBothWays() throws Exception {
    for (LocalWarehouse warehouse : List.of(FABRIC.warehouse(), SQL_SERVER.warehouse())) {
      execute(warehouse, "CREATE TABLE tx (n int)");
      try (Connection connection = connect(warehouse);
          PreparedStatement insert = connection.prepareStatement("INSERT INTO tx VALUES (?)")) {
        connection.setAutoCommit(false);
        for (int n = 1; n <= 4; n++) {
          insert.setInt(1, n);
          insert.addBatch();
        }
        assertThat(insert.executeBatch()).containsExactly(1, 1, 1, 1);
        connection.commit();
        assertThat(insert.executeUpdate()).isEqualTo(1);
        connection.rollback();
      }
      assertThat(query(warehouse, "SELECT SUM(n) FROM tx")).containsExactly("10");
    }
  }

  @Test
  void anErrorLeavesTheConnectionUsable() throws Exception {
    try (Connection connection = connect(FABRIC.warehouse());
        PreparedStatement statement = connection.prepareStatement("SELECT * FROM missing")) {
      assertThat(failure(() -> query(connection, "SELECT * FROM missing")).getErrorCode())
          .isEqualTo(208);
      assertThat(failure(statement::executeQuery).getErrorCode()).isEqualTo(208);
      assertThat(query(connection, "SELECT 1")).containsExactly("1");
    }
  }

  @Test
  void fabricNamesEachStatement() throws Exception {
    try (Connection connection = connect(FABRIC.warehouse());
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE TABLE named (n int)");
      assertThat(statement.executeUpdate("INSERT INTO named VALUES (1), (2)")).isEqualTo(2);
      assertThat(statement.getWarnings().getMessage()).startsWith("Statement ID: {");
    }
  }

  @Test
  void attentionEndsAWaitForALock() throws Exception {
    execute(FABRIC.warehouse(), "CREATE TABLE locked (n int)");
    try (Connection holder = connect(FABRIC.warehouse());
        Connection waiter = connect(FABRIC.warehouse());
        Statement statement = waiter.createStatement()) {
      execute(holder, "BEGIN TRAN", "TRUNCATE TABLE locked");
      long before = FABRIC.warehouse().requests();
      CompletableFuture<SQLException> outcome =
          CompletableFuture.supplyAsync(
              () -> failure(() -> statement.executeQuery("SELECT * FROM locked")));
      while (FABRIC.warehouse().requests() == before) {
        Thread.sleep(10);
      }
      statement.cancel();
      assertThat(outcome.get(30, TimeUnit.SECONDS).getMessage()).contains("canceled");
      assertThat(query(waiter, "SELECT 1")).containsExactly("1");
    }
  }

  @Test
  void aPooledConnectionIsResetBetweenUsers() throws Exception {
    Properties login = SQL_SERVER.warehouse().jdbcProperties();
    SQLServerConnectionPoolDataSource pool = new SQLServerConnectionPoolDataSource();
    pool.setURL(SQL_SERVER.warehouse().jdbcUrl());
    pool.setTrustStore(login.getProperty("trustStore"));
    PooledConnection pooled = pool.getPooledConnection("owner", login.getProperty("password"));
    try {
      try (Connection first = pooled.getConnection()) {
        execute(first, "BEGIN TRAN");
        assertThat(query(first, "SELECT @@TRANCOUNT")).containsExactly("1");
      }
      assertThat(query(pooled.getConnection(), "SELECT @@TRANCOUNT")).containsExactly("0");
    } finally {
      pooled.close();
    }
  }
}
