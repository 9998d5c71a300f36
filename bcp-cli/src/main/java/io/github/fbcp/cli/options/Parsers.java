package io.github.fbcp.cli.options;

import picocli.CommandLine;

/** What every parser of fbcp's options has in common. */
public final class Parsers {
  private Parsers() {}

  public static CommandLine configured(CommandLine line) {
    return line.setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true);
  }
}
