package io.github.fbcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A database of its own for a test class, on the server whose URL is in {@code fbcp.postgres}. */
public final class TestPostgres implements BeforeAllCallback, AfterAllCallback {
  private static final String SERVER = System.getProperty("fbcp.postgres", "");

  private final String name = "fbcp_" + UUID.randomUUID().toString().replace("-", "");

  @Override
  public void beforeAll(ExtensionContext context) throws SQLException {
    assertThat(SERVER.isEmpty() && Boolean.getBoolean("fbcp.interop"))
        .withFailMessage("-Dfbcp.interop=true needs -Dfbcp.postgres=URL")
        .isFalse();
    assumeTrue(!SERVER.isEmpty(), "-Dfbcp.postgres=URL is not given");
    execute(SERVER, "CREATE DATABASE " + name);
  }

  @Override
  public void afterAll(ExtensionContext context) throws SQLException {
    if (!SERVER.isEmpty()) {
      execute(SERVER, "DROP DATABASE " + name + " WITH (FORCE)");
    }
  }

  public String url() {
    return SERVER.replaceFirst("(//[^/]+/)[^?]*", "$1" + name);
  }

  public Connection connect() throws SQLException {
    return DriverManager.getConnection(url());
  }

  public void execute(String sql) throws SQLException {
    execute(url(), sql);
  }

  private static void execute(String url, String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
