package io.github.fbcp.cli.job;

import io.github.fbcp.internal.failure.Wording;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Guesses which key was meant. */
final class Spelling {
  private Spelling() {}

  static String hint(String unknown, Collection<String> known) {
    Set<String> pairs = pairs(unknown);
    String closest =
        known.stream().max(Comparator.comparing(key -> likeness(pairs, pairs(key)))).orElseThrow();
    return likeness(pairs, pairs(closest)) >= 0.5
        ? "Did you mean " + closest + "?"
        : "The keys here are " + Wording.list(known);
  }

  /** The share of pairs of letters that two words have in common. */
  private static double likeness(Set<String> these, Set<String> those) {
    return 2.0 * those.stream().filter(these::contains).count() / (these.size() + those.size());
  }

  private static Set<String> pairs(String word) {
    String padded = " " + word.toLowerCase(Locale.ROOT) + " ";
    return IntStream.range(1, padded.length())
        .mapToObj(i -> padded.substring(i - 1, i + 1))
        .collect(Collectors.toSet());
  }
}
