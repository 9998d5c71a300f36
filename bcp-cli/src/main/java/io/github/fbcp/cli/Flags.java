package io.github.fbcp.cli;

import java.util.List;

/** Passes options that take no value on to the library. */
final class Flags {
  private Flags() {}

  static void when(boolean given, Runnable call) {
    if (given) {
      call.run();
    }
  }

  /** Takes an option and its value out of a command line that has been parsed. */
  static void remove(List<String> words, String option) {
    int given = words.indexOf(option);
    if (given >= 0) {
      words.subList(given, given + 2).clear();
    }
    words.removeIf(word -> word.startsWith(option + "="));
  }
}
