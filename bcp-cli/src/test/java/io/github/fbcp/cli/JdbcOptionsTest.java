package io.github.fbcp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fbcp.cli.terminal.Terminal;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.duckdb.DuckDBDriver;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JdbcOptionsTest {
  @TempDir Path folder;
  private final StringWriter shown = new StringWriter();

  /** A driver that only a jar can make known. It wants a login, and quotes the URL in refusing. */
  public static final class Guarded extends DuckDBDriver {
    @Override
    public boolean acceptsURL(String url) {
      return url.startsWith("jdbc:guarded:");
    }

    @Override
    public Connection connect(String url, Properties login) throws SQLException {
      if (!login.equals(Map.of("user", "loader", "password", "hunter2"))) {
        throw new SQLException("no login at " + url + " with " + login.get("password"));
      }
      return DriverManager.getConnection("jdbc:duckdb:");
    }
  }

  @Test
  void loadsThroughADriverFromAJar() throws IOException {
    assertThat(loadGuarded("loader")).as(shown::toString).isZero();
    assertThat(shown.toString()).contains("Loaded 3 rows");
  }

  @Test
  void aRefusedLoginShowsNoPassword() throws IOException {
    assertThat(loadGuarded("other")).isEqualTo(1);
    assertThat(shown.toString())
        .contains("query: connecting to the source failed: no login at *** with ***.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --create                                           | Name a file to load
          --from-table t                                     | give its URL with --from-jdbc
          jdbc:x:?password=hunter2                           | give its URL with --from-jdbc
          a.csv --from-jdbc jdbc:x: --query q                | either files or --from-jdbc
          --from-jdbc jdbc:x: --query q --skip-rows 1        | --skip-rows is for files
          --from-jdbc jdbc:x: --query q --layout t.sql       | --layout is for files
          --from-jdbc jdbc:x:                                | either a table or a query
          --from-jdbc jdbc:x: --from-table a..b              | is not a table name
          --from-jdbc jdbc:x:?password=hunter2 --query q --create | no JDBC driver takes this jdbc:x: URL
          --from-jdbc jdbc:x: --query q --driver-jar no.jar --create | no.jar: there is no such driver jar
          """)
  void explainsWrongUsage(String arguments, String message) {
    assertThat(load(arguments.split(" "))).as(shown::toString).isEqualTo(2);
    assertThat(shown.toString()).contains(message).doesNotContain("hunter2");
  }

  private int loadGuarded(String user) throws IOException {
    Path jar = folder.resolve("guarded.jar");
    try (FileSystem zip = FileSystems.newFileSystem(jar, Map.of("create", "true"))) {
      Path services = Files.createDirectories(zip.getPath("META-INF", "services"));
      Files.writeString(services.resolve("java.sql.Driver"), Guarded.class.getName());
    }
    return load(
        "--from-jdbc=jdbc:guarded:db",
        "--from-user=" + user,
        "--driver-jar=" + jar,
        "--query=SELECT * FROM range(3)",
        "--create");
  }

  private int load(String... arguments) {

    Map<String, String> environment = Map.of("FBCP_FROM_PASSWORD", "hunter2");
    Terminal terminal = Terminals.unattended(environment, shown, shown);
    Stream<String> target = Stream.of("load", "--table=dbo.t", "--local=" + folder.resolve("w"));
    return Main.run(terminal, Stream.concat(target, Stream.of(arguments)).toArray(String[]::new));
  }
}
