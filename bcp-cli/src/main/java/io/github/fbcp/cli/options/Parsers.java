package io.github.fbcp.cli.options;

import static java.util.Objects.requireNonNull;

import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** What every parser of fbcp's options has in common. */
public final class Parsers {
  private Parsers() {}

  public static CommandLine configured(CommandLine line) {
    // picocli would warn of a lone quote in a value such as size=5", which it reads rightly.
    CommandLine.tracer().setLevel(CommandLine.TraceLevel.OFF);
    return line.setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true);
  }

  /** The long names of a command's options in the mixins whose fields have these names. */
  public static Stream<String> optionsOf(CommandSpec command, String... mixins) {
    return Stream.of(mixins)
        .flatMap(mixin -> requireNonNull(command.mixins().get(mixin)).options().stream())
        .map(OptionSpec::longestName);
  }

  /** Those of them that the user gave. */
  public static Stream<String> givenOf(CommandSpec command, String... mixins) {
    return optionsOf(command, mixins)
        .filter(command.commandLine().getParseResult()::hasMatchedOption);
  }
}
