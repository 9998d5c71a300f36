package io.github.fbcp.benchmarks.race;

import io.github.fbcp.benchmarks.data.Dataset;
import io.github.fbcp.benchmarks.harness.Commands;
import io.github.fbcp.benchmarks.harness.Server;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** One way to load a dataset. To add one, implement this and name it in {@link Lineup}. */
interface Contender {
  /** Its line in the table. */
  String name();

  /** Whether fbcp is measured against it. */
  default boolean isPeer() {
    return false;
  }

  /** Whether it needs a SQL login, which Fabric does not have. */
  default boolean needsPassword() {
    return false;
  }

  /** Whether it goes the other way, and writes a full table to {@link Server#exported}. */
  default boolean exports() {
    return false;
  }

  /** Its software and version, for the table's footer. */
  default String version() throws IOException, InterruptedException {
    return Commands.fbcpVersion();
  }

  /** Makes what it will read, if that is not there yet, and returns the files. Not timed. */
  List<Path> prepare(Dataset data) throws IOException;

  /**
   * The processes that together load the table. They start at once, with the server's variables.
   */
  List<List<String>> commands(Dataset data, Server server, String table) throws IOException;
}
