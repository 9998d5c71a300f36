package io.github.fbcp.cli.job;

import io.github.fbcp.Warehouse;
import io.github.fbcp.cli.terminal.Terminal;
import java.nio.file.Path;

/** Lets tests read and check a job's file without running it. */
public final class JobFiles {
  private JobFiles() {}

  public static void check(Path file, Terminal terminal, Warehouse warehouse) {
    new JobFile(file, terminal, new Variables(terminal.environment())).whole(warehouse).check();
  }
}
