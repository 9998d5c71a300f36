package io.github.fbcp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Runs processes that see no warehouse but those that they are given. */
final class Shell {
  private static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();
  private static final String CLASSPATH = System.getProperty("java.class.path");

  private Shell() {}

  /** The command in a process of its own, with its errors among its output. */
  static ProcessBuilder fbcp(Map<String, String> variables, String... args) {
    List<String> command =
        new ArrayList<>(
            List.of(JAVA, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", Main.class.getName()));
    command.addAll(List.of(args));
    return process(command, variables);
  }

  private static ProcessBuilder process(List<String> command, Map<String, String> variables) {
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().keySet().removeIf(name -> name.matches("FBCP_.*|TDS.*|AZURE_.*"));
    builder.environment().putAll(Map.of("JAVA", JAVA, "CLASSPATH", CLASSPATH));
    builder.environment().putAll(variables);
    return builder;
  }

  /** Returns what a script printed, once it has succeeded. Its $JAVA has the tests' classes. */
  static String run(String script, Path folder, Map<String, String> variables)
      throws IOException, InterruptedException {
    Path log = folder.resolve("shell.log");
    Process process =
        process(List.of("sh", "-ec", script), variables)
            .directory(folder.toFile())
            .redirectOutput(log.toFile())
            .start();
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
