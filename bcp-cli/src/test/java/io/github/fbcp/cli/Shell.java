package io.github.fbcp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Runs a script that sees no warehouse but those that it is given. */
final class Shell {
  private Shell() {}

  /** Returns what it printed, once it has succeeded. */
  static String run(String script, Path folder, Map<String, String> variables)
      throws IOException, InterruptedException {
    Path log = folder.resolve("shell.log");
    ProcessBuilder builder =
        new ProcessBuilder("sh", "-ec", script)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    builder.environment().keySet().removeIf(name -> name.matches("FBCP_.*|TDS.*|AZURE_.*"));
    builder.environment().putAll(variables);
    Process process = builder.start();
    try {
      boolean ended = process.waitFor(2, TimeUnit.MINUTES);
      assertThat(ended && process.exitValue() == 0).as(Files.readString(log)).isTrue();
      return Files.readString(log);
    } finally {
      process.descendants().forEach(ProcessHandle::destroy);
      process.destroy();
    }
  }
}
