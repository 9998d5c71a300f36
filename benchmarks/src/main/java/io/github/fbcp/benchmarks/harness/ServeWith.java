package io.github.fbcp.benchmarks.harness;

import picocli.CommandLine.Option;

/** The option that sets up a benchmark's local warehouse. */
public final class ServeWith {
  @Option(
      names = "--serve-with",
      paramLabel = "OPTIONS",
      description =
          "Options of 'fbcp local serve'. Default: --discard. With '' the server stores the rows.")
  private String options = "--discard";

  public String options() {
    return options;
  }
}
