package io.github.fbcp.benchmarks.race;

import io.github.fbcp.benchmarks.data.Dataset;
import io.github.fbcp.benchmarks.harness.Processes;
import io.github.fbcp.benchmarks.harness.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * FreeTDS's freebcp, with one batch and the largest packets. Each process loads its share of the
 * rows.
 */
record FreeBcp(int processes) implements Contender {
  @Override
  public String name() {
    return processes == 1 ? "freebcp" : "freebcp, " + processes + " processes";
  }

  @Override
  public boolean isPeer() {
    return true;
  }

  @Override
  public boolean needsPassword() {
    return true;
  }

  @Override
  public String version() throws IOException, InterruptedException {
    // freebcp does not tell its version; its sibling does.
    Matcher version =
        Pattern.compile("freetds v(\\S+)").matcher(Processes.output(List.of("tsql", "-C")));
    return "FreeTDS " + (version.find() ? version.group(1) : "of unknown version");
  }

  @Override
  public List<Path> prepare(Dataset data) throws IOException {
    return data.unquotedParts(processes);
  }

  @Override
  public List<List<String>> commands(Dataset data, Server server, String table) throws IOException {
    List<List<String>> commands = new ArrayList<>();
    for (Path part : prepare(data)) {
      commands.add(command(server, table, "in", part));
    }
    return commands;
  }

  static List<String> command(Server server, String table, String direction, Path file)
      throws IOException {
    List<String> command = new ArrayList<>(List.of("freebcp", table, direction, file.toString()));
    Collections.addAll(command, "-I", writeSettings(server).toString(), "-S", "benchmark");
    Collections.addAll(command, "-D", server.variable("FBCP_DATABASE"));
    Collections.addAll(command, "-U", server.variable("FBCP_USER"));
    Collections.addAll(command, "-P", server.variable("FBCP_PASSWORD"));
    Collections.addAll(command, "-c", "-t", String.valueOf(Dataset.SEPARATOR));
    Collections.addAll(command, "-b", String.valueOf(Integer.MAX_VALUE), "-A", "32767");
    return command;
  }

  private static Path writeSettings(Server server) throws IOException {
    String[] hostAndPort = server.variable("FBCP_SERVER").split(",", 2);
    return Files.writeString(
        server.scratch().resolve("freetds.conf"),
        """
        [benchmark]
        host = %s
        port = %s
        tds version = 7.4
        encryption = require
        client charset = UTF-8
        """
            .formatted(hostAndPort[0], hostAndPort[1]));
  }
}
