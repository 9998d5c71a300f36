package io.github.fbcp.local.engine.bind;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** A pattern of LIKE, matched in time proportional to its length times the text's. */
final class LikePattern {
  /** The runs between the percent signs. Each element of a run matches one character. */
  private final List<List<IntPredicate>> runs = new ArrayList<>();

  private final boolean ignoreCase;

  LikePattern(String pattern, String escape, boolean ignoreCase) {
    this.ignoreCase = ignoreCase;
    List<IntPredicate> run = new ArrayList<>();
    for (int i = 0; i < pattern.length(); i++) {
      char c = pattern.charAt(i);
      if (escape.indexOf(c) >= 0 && i + 1 < pattern.length()) {
        run.add(oneOf(String.valueOf(pattern.charAt(++i))));
      } else if (c == '%') {
        runs.add(run);
        run = new ArrayList<>();
      } else if (c == '[' && pattern.indexOf(']', i) > 0) {
        String set = pattern.substring(i + 1, pattern.indexOf(']', i));
        run.add(set.startsWith("^") ? oneOf(set.substring(1)).negate() : oneOf(set));
        i += set.length() + 1;
      } else {
        run.add(c == '_' ? unused -> true : oneOf(String.valueOf(c)));
      }
    }
    runs.add(run);
  }

  boolean matches(String text) {
    List<IntPredicate> last = runs.get(runs.size() - 1);
    int lastStart = text.length() - last.size();
    if (runs.size() == 1) {
      return lastStart == 0 && matchesAt(last, text, 0);
    }
    if (!matchesAt(runs.get(0), text, 0)) {
      return false;
    }
    int at = runs.get(0).size();
    for (List<IntPredicate> run : runs.subList(1, runs.size() - 1)) {
      while (at <= lastStart && !matchesAt(run, text, at)) {
        at++;
      }
      at += run.size();
    }
    return at <= lastStart && matchesAt(last, text, lastStart);
  }

  private boolean matchesAt(List<IntPredicate> run, String text, int start) {
    return start + run.size() <= text.length()
        && IntStream.range(0, run.size())
            .allMatch(i -> run.get(i).test(fold(text.charAt(start + i))));
  }

  /** Matches the characters and ranges of a set such as {@code a-f0}. */
  private IntPredicate oneOf(String set) {
    return c -> {
      for (int i = 0; i < set.length(); i++) {
        char first = set.charAt(i);
        if (i + 2 < set.length() && set.charAt(i + 1) == '-') {
          i += 2;
        }
        if (c >= fold(first) && c <= fold(set.charAt(i))) {
          return true;
        }
      }
      return false;
    };
  }

  private char fold(char c) {
    return ignoreCase ? Character.toLowerCase(c) : c;
  }
}
