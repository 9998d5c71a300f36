package io.github.fbcp.benchmarks.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What the server and the contenders share in how they are started. */
public final class Processes {
  private Processes() {}

  /**
   * A process that writes to a log, and inherits no variable that could aim it at another server.
   */
  public static ProcessBuilder logged(List<String> command, Path log) {
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
    builder
        .environment()
        .keySet()
        .removeIf(name -> name.matches("FBCP_.*|TDS.*") && !name.equals(Commands.JAVA_OPTIONS));
    return builder;
  }

  /** The start of a log, which is where the cause of a failure is. */
  public static String excerpt(Path log) throws IOException {
    try (InputStream in = Files.newInputStream(log)) {
      return new String(in.readNBytes(2000), UTF_8).strip();
    }
  }

  public static String output(List<String> command) throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException(String.join(" ", command) + " failed.");
    }
    return output.strip();
  }

  public static List<String> words(String text) {
    return text.isBlank() ? List.of() : List.of(text.strip().split("\\s+"));
  }
}
