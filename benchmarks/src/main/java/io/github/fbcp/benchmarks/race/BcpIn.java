package io.github.fbcp.benchmarks.race;

import io.github.fbcp.benchmarks.data.Dataset;
import io.github.fbcp.benchmarks.harness.Commands;
import io.github.fbcp.benchmarks.harness.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

/** {@code fbcp TABLE in FILE} with one of bcp's {@code -c}, {@code -w} and {@code -n}. */
record BcpIn(String form) implements Contender {
  @Override
  public String name() {
    return "fbcp, `in " + form + "`";
  }

  @Override
  public List<Path> prepare(Dataset data) throws IOException {
    return switch (form) {
      case "-w" ->
          List.of(
              data.cached("wide.txt", file -> Dataset.widen(data.unquotedParts(1).get(0), file)));
      case "-n" -> List.of(data.cached("native.bcp", file -> exportNative(data, file)));
      default -> data.unquotedParts(1);
    };
  }

  /** By way of a local warehouse of its own, since the race's may not store rows. */
  private static void exportNative(Dataset data, Path file) throws IOException {
    try (Server server = Server.start(List.of())) {
      server.fill(data, "dbo.source");
      server.run(Commands.fbcp(List.of("-n"), "dbo.source", "out", file.toString()));
      Files.delete(Path.of(file + ".fbcp-layout"));
    } catch (InterruptedException | SQLException e) {
      throw new IOException("The native file could not be made: " + e, e);
    }
  }

  @Override
  public List<List<String>> commands(Dataset data, Server server, String table) throws IOException {
    List<String> options =
        form.equals("-n")
            ? List.of(form, "--layout", "target")
            : List.of(form, "-t" + Dataset.SEPARATOR);
    return List.of(Commands.fbcp(options, table, "in", prepare(data).get(0).toString()));
  }
}
