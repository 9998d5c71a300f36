package io.github.fbcp.benchmarks.race;

import io.github.fbcp.benchmarks.data.Dataset;
import io.github.fbcp.benchmarks.data.Format;
import io.github.fbcp.benchmarks.harness.Commands;
import io.github.fbcp.benchmarks.harness.Server;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** {@code out -c} of a table that holds the rows, by freebcp or by fbcp. */
record BcpOut(boolean isPeer) implements Contender {
  @Override
  public String name() {
    return (isPeer ? "freebcp" : "fbcp") + ", `out -c`";
  }

  @Override
  public boolean needsPassword() {
    return isPeer;
  }

  @Override
  public boolean exports() {
    return true;
  }

  @Override
  public String version() throws IOException, InterruptedException {
    return isPeer ? new FreeBcp(1).version() : Commands.fbcpVersion();
  }

  @Override
  public List<Path> prepare(Dataset data) throws IOException {
    return List.of(data.file(Format.CSV));
  }

  @Override
  public List<List<String>> commands(Dataset data, Server server, String table) throws IOException {
    Path file = server.exported();
    return List.of(
        isPeer
            ? FreeBcp.command(server, table, "out", file)
            : Commands.fbcp(
                List.of("-c", "-t" + Dataset.SEPARATOR), table, "out", file.toString()));
  }
}
