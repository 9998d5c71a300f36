package io.github.fbcp.local.tds;

import static io.github.fbcp.local.tds.Jdbc.connect;
import static io.github.fbcp.local.tds.Jdbc.count;
import static io.github.fbcp.local.tds.Jdbc.execute;
import static io.github.fbcp.local.tds.Jdbc.failure;
import static io.github.fbcp.local.tds.Jdbc.query;
import static io.github.fbcp.local.tds.RawClient.hex;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.fbcp.local.LocalWarehouse;
import io.github.fbcp.local.LocalWarehouseExtension;
import io.github.fbcp.local.Profile;
import java.net.Socket;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class LoginTest {
  @RegisterExtension static final LocalWarehouseExtension FABRIC = new LocalWarehouseExtension();

  @RegisterExtension
  static final LocalWarehouseExtension SQL_SERVER =
      new LocalWarehouseExtension(LocalWarehouse.builder().profile(Profile.SQLSERVER));

  @Test
  void eachProfileAdmitsItsOwnKindOfLogin() throws Exception {
    for (LocalWarehouse warehouse : List.of(FABRIC.warehouse(), SQL_SERVER.warehouse())) {
      long before = warehouse.logins();
      assertThat(query(warehouse, "SELECT DB_NAME(), SUSER_SNAME()"))
          .containsExactly("warehouse|owner");
      assertThat(warehouse.logins()).isEqualTo(before + 1);
    }
  }

  @Test
  void fabricRefusesBadLoginsByName() {
    LocalWarehouse fabric = FABRIC.warehouse();
    String token = fabric.environment().get("FBCP_ACCESS_TOKEN");
    long before = fabric.logins();
    assertRefused(fabric, 18456, "invalid token", "accessToken=" + token + "0");
    assertRefused(fabric, 18456, "expired", "accessToken=" + fabric.issueToken(Duration.ZERO));
    assertRefused(fabric, 18456, "no SQL logins", "accessToken", "user=owner", "password=" + token);
    assertRefused(fabric, 18456, "database was not found", "databaseName=Warehouse");
    assertRefused(fabric, 18456, "database was not found", "databaseName");
    assertThat(fabric.logins()).isEqualTo(before);
  }

  @Test
  void sqlServerRefusesBadLoginsByName() {
    LocalWarehouse server = SQL_SERVER.warehouse();
    String password = server.environment().get("FBCP_PASSWORD");
    assertRefused(server, 18456, "user 'owner'", "password=wrong");
    assertRefused(server, 18456, "user 'appender'", "user=appender");
    assertRefused(server, 18456, "token", "user", "password", "accessToken=" + password);
    assertRefused(server, 4060, "Cannot open database \"other\"", "databaseName=other");
  }

  @Test
  void anIssuedTokenWorksDuringItsLife() throws Exception {
    String token = FABRIC.warehouse().issueToken(Duration.ofMinutes(5));
    try (Connection connection = connect(FABRIC.warehouse(), "accessToken=" + token)) {
      assertThat(query(connection, "SELECT 1")).containsExactly("1");
    }
  }

  @Test
  void theAppenderCannotCreateOrDelete() throws Exception {
    LocalWarehouse fabric = FABRIC.warehouse();
    execute(fabric, "CREATE TABLE rights (n int)");
    String token = fabric.appendOnlyEnvironment().get("FBCP_ACCESS_TOKEN");
    try (Connection appender = connect(fabric, "accessToken=" + token)) {
      Rows.numbers(3).copyInto(appender, "rights");
      assertThatThrownBy(() -> execute(appender, "DELETE FROM rights"))
          .hasMessageContaining("permission");
      assertThatThrownBy(() -> execute(appender, "CREATE TABLE mine (n int)"))
          .hasMessageContaining("permission");
      assertThat(count(appender, "rights")).isEqualTo(3);
    }
  }

  @Test
  void anotherWarehousesCertificateIsNotTrusted() {
    String other = SQL_SERVER.warehouse().jdbcProperties().getProperty("trustStore");
    assertThatThrownBy(() -> connect(FABRIC.warehouse(), "trustStore=" + other))
        .hasMessageContaining("could not establish a secure connection");
  }

  @Test
  void aClientThatCannotEncryptIsToldThatItMust() throws Exception {
    try (Socket socket = RawClient.socket(FABRIC.warehouse())) {
      socket.getOutputStream().write(hex("12 01 000f 0000 0100  01 0006 0001 ff 02"));
      // After the version come the options for encryption, the instance and MARS; then the end.
      assertThat(socket.getInputStream().readAllBytes()).endsWith(hex("03 00 00"));
    }
  }

  private static void assertRefused(
      LocalWarehouse warehouse, int number, String text, String... overrides) {
    SQLException refusal = failure(() -> connect(warehouse, overrides));
    assertThat(refusal.getMessage()).contains(text);
    assertThat(refusal.getErrorCode()).isEqualTo(number);
  }
}
