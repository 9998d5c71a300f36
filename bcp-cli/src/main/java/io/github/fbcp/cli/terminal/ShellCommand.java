package io.github.fbcp.cli.terminal;

import static java.util.stream.Collectors.joining;

import io.github.fbcp.internal.failure.Wording;
import java.util.List;

/** A command line that a message suggests, for the user to paste. */
public final class ShellCommand {
  private ShellCommand() {}

  public static String of(List<String> arguments) {
    return arguments.stream().map(Wording::forShell).collect(joining(" ", "fbcp ", ""));
  }

  /** Takes an option and its value out of a command line that has been parsed. */
  public static void remove(List<String> words, String option) {
    int given = words.indexOf(option);
    if (given >= 0) {
      words.subList(given, given + 2).clear();
    }
    words.removeIf(word -> word.startsWith(option + "="));
  }
}
