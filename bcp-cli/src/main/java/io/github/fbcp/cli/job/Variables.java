package io.github.fbcp.cli.job;

import static java.util.stream.Collectors.joining;

import io.github.fbcp.internal.failure.Wording;
import java.util.Comparator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts the environment's values in place of ${NAME}, and takes them out of messages again. */
final class Variables {
  private static final Pattern REFERENCE = Pattern.compile("\\$(\\$?)\\{(\\w+)}");

  private final Map<String, String> environment;
  private final Map<String, String> referenceByValue = new ConcurrentHashMap<>();

  Variables(Map<String, String> environment) {
    this.environment = environment;
  }

  /** A doubled dollar sign keeps the reference as text. */
  String expand(String text, Function<String, RuntimeException> unset) {
    return REFERENCE
        .matcher(text)
        .replaceAll(
            found -> {
              if (!found.group(1).isEmpty()) {
                return Matcher.quoteReplacement(found.group().substring(1));
              }
              String value = environment.get(found.group(2));
              if (value == null) {
                throw unset.apply(found.group(2));
              } else if (!value.isBlank()) {
                referenceByValue.put(value, found.group());
                referenceByValue.put(Wording.printable(value), found.group());
                referenceByValue.put(Wording.printable(Wording.shorten(value)), found.group());
              }
              return Matcher.quoteReplacement(value);
            });
  }

  /** A short value is hidden only as a whole word, or a 1 would garble every message. */
  String hiddenIn(String message) {
    if (referenceByValue.isEmpty()) {
      return message;
    }
    String values =
        referenceByValue.keySet().stream()
            .sorted(Comparator.comparingInt(String::length).reversed())
            .map(
                value ->
                    value.length() < 6
                        ? "(?<!\\w)%s(?!\\w)".formatted(Pattern.quote(value))
                        : Pattern.quote(value))
            .collect(joining("|"));
    return Pattern.compile(values)
        .matcher(message)
        .replaceAll(
            found -> Matcher.quoteReplacement(referenceByValue.getOrDefault(found.group(), "")));
  }
}
