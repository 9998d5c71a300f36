package io.github.fbcp.cli;

import picocli.CommandLine.Option;

/** The option that every command takes. */
final class JsonOption {
  @Option(names = "--json", description = "Print the result as JSON.")
  boolean wanted;
}
