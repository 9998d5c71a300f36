package io.github.fbcp.cli.options;

import picocli.CommandLine.Option;

/** The option that every command takes. */
public final class JsonOption {
  @Option(names = "--json", description = "Print the result as JSON.")
  boolean wanted;

  public boolean wanted() {
    return wanted;
  }
}
