package io.github.fbcp.benchmarks.harness;

import static java.util.Objects.requireNonNull;

import io.github.fbcp.benchmarks.data.Dataset;
import io.github.fbcp.benchmarks.data.Format;
import io.github.fbcp.benchmarks.peer.Driver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** {@code fbcp local serve} in a process of its own, with a temporary folder. */
public final class Server implements AutoCloseable {
  private final Path scratch;
  private final Process process;
  private final Map<String, String> variables = new HashMap<>();

  private Server(Path scratch, Process process) {
    this.scratch = scratch;
    this.process = process;
  }

  public static Server start(List<String> options) throws IOException, InterruptedException {
    Path scratch = Files.createTempDirectory("fbcp-benchmark");
    Path environment = scratch.resolve("server.env");
    Path log = scratch.resolve("server.log");
    String dir = scratch.resolve("warehouse").toString();
    List<String> command =
        Commands.fbcp(
            options, "local", "serve", "--dir", dir, "--env-file", environment.toString());
    Server server = new Server(scratch, Processes.logged(command, log).start());
    // However the benchmark ends, neither the server nor a client outlives it.
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> ProcessHandle.current().descendants().forEach(ProcessHandle::destroy)));
    while (!Files.exists(environment)) {
      if (server.process.waitFor(50, TimeUnit.MILLISECONDS)) {
        try (server) {
          throw new IOException("The local warehouse did not start:\n" + Processes.excerpt(log));
        }
      }
    }
    for (String line : Files.readAllLines(environment)) {
      String[] nameAndValue = line.split("=", 2);
      server.variables.put(nameAndValue[0], nameAndValue[1]);
    }
    return server;
  }

  /** The {@code FBCP_*} variables that reach this server. */
  public Map<String, String> variables() {
    return variables;
  }

  public String variable(String name) {
    return requireNonNull(variables.get(name), name);
  }

  /** A folder that goes with the server. */
  public Path scratch() {
    return scratch;
  }

  /** Where a load of the table puts its bad rows. */
  public Path rejects(String table) {
    return scratch.resolve(table + ".rejects.csv");
  }

  /** Where an export goes. */
  public Path exported() {
    return scratch.resolve("exported.txt");
  }

  /** Makes a table that holds the rows. */
  public void fill(Dataset data, String table)
      throws IOException, SQLException, InterruptedException {
    execute(data.shape().createTable(table));
    run(Commands.fbcp(List.of(), "load", data.file(Format.CSV).toString(), "--table", table));
  }

  /** Runs a command against this server, and throws if it fails. */
  public void run(List<String> command) throws IOException, InterruptedException {
    Timing.of(List.of(command), this);
  }

  public double cpuSeconds() {
    return process.info().totalCpuDuration().orElseThrow().toMillis() / 1e3;
  }

  public void execute(String sql) throws SQLException {
    try (Connection connection = Driver.connect(variables);
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  public long count(String table) throws SQLException {
    try (Connection connection = Driver.connect(variables);
        Statement statement = connection.createStatement();
        ResultSet count = statement.executeQuery("SELECT COUNT_BIG(*) FROM " + table)) {
      count.next();
      return count.getLong(1);
    }
  }

  public void checkCount(String table, long expected) throws SQLException {
    long found = count(table);
    if (found != expected) {
      throw new IllegalStateException("The table held " + found + " rows, not " + expected + ".");
    }
  }

  @Override
  public void close() throws IOException {
    process.destroy();
    process.onExit().join();
    try (Stream<Path> files = Files.walk(scratch)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }
}
