package io.github.fbcp;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fbcp.internal.server.Catalog;
import io.github.fbcp.internal.server.Engine;
import io.github.fbcp.internal.server.Session;
import io.github.fbcp.internal.type.TableName;
import io.github.fbcp.local.LocalWarehouse;
import io.github.fbcp.local.Profile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A warehouse for a test class, registered as a static extension. It is the local one, or the real
 * one that {@code FBCP_TEST_SERVER} and its fellows name if that is of the same profile and the
 * test needs no faults or quirks.
 */
public final class TestWarehouse implements AfterEachCallback, AfterAllCallback, AutoCloseable {
  private final Profile profile;
  private final LocalWarehouse.Builder options;
  private final Map<String, String> real;
  private final List<String> tables = new ArrayList<>();
  private @Nullable LocalWarehouse local;
  private @Nullable Warehouse warehouse;
  private @Nullable Connection connection;

  private TestWarehouse(Profile profile, LocalWarehouse.Builder options, Map<String, String> real) {
    this.profile = profile;
    this.options = options.profile(profile);
    this.real = real;
  }

  public static TestWarehouse of(Profile profile) {
    Map<String, String> real = new HashMap<>();
    if (profile
        .name()
        .equalsIgnoreCase(System.getenv().getOrDefault("FBCP_TEST_PROFILE", "fabric"))) {
      System.getenv()
          .forEach(
              (name, value) -> {
                if (name.startsWith("FBCP_TEST_")) {
                  real.put(name.replace("_TEST_", "_"), value);
                }
              });
    }
    return new TestWarehouse(
        profile, LocalWarehouse.builder(), real.containsKey("FBCP_SERVER") ? real : Map.of());
  }

  /** One that is always local. */
  public static TestWarehouse local(Profile profile, LocalWarehouse.Builder options) {
    return new TestWarehouse(profile, options, Map.of());
  }

  public Profile profile() {
    return profile;
  }

  public LocalWarehouse local() {
    if (local == null) {
      try {
        local = options.start();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return local;
  }

  public Warehouse.Builder builder() {
    // Never the default chain: without a token or a user, the login fails.
    Warehouse.Builder builder = Warehouse.builder().accessToken("none");
    return real.isEmpty()
        ? builder.environment(local().environment()).stage(local()::stage)
        : builder.environment(real);
  }

  public Warehouse warehouse() {
    if (warehouse == null) {
      warehouse = builder().build();
    }
    return warehouse;
  }

  public Load load(Source source) {
    return warehouse().load(source);
  }

  /** A name that no table has yet. The table is dropped after the test. */
  public String newName() {
    String name = "dbo.t" + UUID.randomUUID().toString().substring(0, 8);
    tables.add(name);
    return name;
  }

  /** Makes a table with these column definitions, and returns its name. */
  public String table(String columns) {
    String name = newName();
    sql("CREATE TABLE " + name + " (" + columns + ")");
    return name;
  }

  public boolean exists(String table) {
    return !rows("SELECT OBJECT_ID(N'" + table.replace("'", "''") + "')").equals(List.of("NULL"));
  }

  public long count(String table) {
    return Long.parseLong(rows("SELECT COUNT_BIG(*) FROM " + table).get(0));
  }

  /** The table's columns, such as "price decimal(18,2)". */
  public List<String> columns(String table) {
    try (Session session = new Session(warehouse().connect())) {
      return new Catalog(session, Engine.of(session))
          .find(TableName.parse(table)).orElseThrow().columns().stream()
              .map(column -> column.name() + " " + column.type())
              .toList();
    }
  }

  /** A JVM with the tests' class path, whose variables lead to the local warehouse alone. */
  public ProcessBuilder childJvm(String... arguments) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    ProcessBuilder child = new ProcessBuilder(java, "-cp", System.getProperty("java.class.path"));
    child.command().addAll(List.of(arguments));
    child.environment().keySet().removeIf(name -> name.startsWith("FBCP_"));
    child.environment().putAll(local().environment());
    return child.redirectErrorStream(true);
  }

  /** The files in the local warehouse's stage. */
  public List<Path> staged() {
    Path folder = local().stageFolder();
    try (Stream<Path> files = Files.exists(folder) ? Files.list(folder) : Stream.empty()) {
      return files.sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Waits until the local warehouse has no session left but this fixture's own. */
  public void awaitOtherSessions() {
    long deadline = System.nanoTime() + Duration.ofSeconds(20).toNanos();
    while (local().connections() > (connection == null ? 0 : 1)) {
      assertThat(System.nanoTime()).as("a connection is still open").isLessThan(deadline);
      LockSupport.parkNanos(Duration.ofMillis(5).toNanos());
    }
  }

  public void sql(String statements) {
    cells(statements);
  }

  /** Each row as its values joined by bars, with NULL spelt out. */
  public List<String> rows(String query) {
    return cells(query).stream()
        .map(row -> row.stream().map(cell -> cell == null ? "NULL" : cell).collect(joining("|")))
        .toList();
  }

  /** Each value as text. Times have a space for the T, and no zeros at the end of a fraction. */
  public List<List<@Nullable String>> cells(String query) {
    if (connection == null) {
      connection = warehouse().connect();
    }
    return new Session(connection)
        .query(
            query,
            row -> {
              List<@Nullable String> cells = new ArrayList<>();
              for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
                cells.add(row.getObject(i) == null ? null : text(row, i));
              }
              return cells;
            });
  }

  private static String text(ResultSet row, int i) throws SQLException {
    return switch (row.getMetaData().getColumnTypeName(i)) {
      case "date" -> row.getObject(i, LocalDate.class).toString();
      case "time" -> DateTimeFormatter.ISO_LOCAL_TIME.format(row.getObject(i, LocalTime.class));
      case "datetime2", "datetime", "smalldatetime" ->
          DateTimeFormatter.ISO_LOCAL_DATE_TIME
              .format(row.getObject(i, LocalDateTime.class))
              .replace('T', ' ');
      case "decimal", "numeric", "money", "smallmoney" -> row.getBigDecimal(i).toPlainString();
      default -> row.getString(i);
    };
  }

  @Override
  public void afterEach(ExtensionContext context) {
    if (local != null) {
      local.clearFaults();
    }
    tables.forEach(table -> sql("DROP TABLE IF EXISTS " + table));
    tables.clear();
  }

  @Override
  public void afterAll(ExtensionContext context) {
    close();
  }

  @Override
  public void close() {
    if (connection != null) {
      new Session(connection).close();
    }
    if (local != null) {
      local.close();
    }
    connection = null;
    warehouse = null;
    local = null;
  }
}
