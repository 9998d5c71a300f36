package io.github.fbcp.spark;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.type.SqlType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.spark.network.util.JavaUtils;

/** The text of one option, and the ways to read it. */
record OptionValue(String option, String text) {
  /** Items are parted by commas. One that holds a comma is quoted, as in CSV. */
  private static final CSVFormat LIST =
      CSVFormat.RFC4180.builder().setIgnoreSurroundingSpaces(true).get();

  List<String> list() {
    try (CSVParser lines = CSVParser.parse(text, LIST)) {
      return lines.stream().flatMap(CSVRecord::stream).toList();
    } catch (IOException | UncheckedIOException e) {
      throw isNot("a list with commas between its items");
    }
  }

  Map<String, String> pairs() {
    Map<String, String> pairs = new LinkedHashMap<>();
    for (String item : list()) {
      int sign = item.indexOf('=');
      if (sign < 1) {
        throw isNot("a list such as a=b,c=d");
      }
      pairs.put(item.substring(0, sign), item.substring(sign + 1));
    }
    return pairs;
  }

  void ifTrue(Runnable action) {
    if (!isFlag()) {
      throw isNot("true or false");
    } else if (isTrue()) {
      action.run();
    }
  }

  void columnsOrAll(Consumer<String> column, Runnable all) {
    if (isFlag()) {
      ifTrue(all);
    } else {
      list().forEach(column);
    }
  }

  boolean isTrue() {
    return Boolean.parseBoolean(text);
  }

  private boolean isFlag() {
    return text.matches("(?i)true|false");
  }

  <E extends Enum<E>> E of(Class<E> choices) {
    Map<String, E> byWord = new LinkedHashMap<>();
    for (E choice : choices.getEnumConstants()) {
      byWord.put(choice.name().toLowerCase(Locale.ROOT).replace('_', '-'), choice);
    }
    return Optional.ofNullable(byWord.get(text.toLowerCase(Locale.ROOT)))
        .orElseThrow(() -> isNot("one of " + String.join(", ", byWord.keySet())));
  }

  char character() {
    if (text.length() != 1) {
      throw isNot("one character");
    }
    return text.charAt(0);
  }

  int number() {
    return Math.toIntExact(whole(9));
  }

  long count() {
    return whole(18);
  }

  private long whole(int mostDigits) {
    if (!text.matches("\\+?\\d{1," + mostDigits + "}")) {
      throw isNot("a whole number of up to " + mostDigits + " digits");
    }
    return Long.parseLong(text);
  }

  int length() {
    if (!text.matches("(?i)max|[1-9]\\d{0,8}")) {
      throw isNot("a length or max");
    }
    return text.equalsIgnoreCase("max") ? SqlType.MAX : number();
  }

  long bytes() {
    return parsed(JavaUtils::byteStringAsBytes, "a size such as 400MB");
  }

  Duration time() {
    if (text.matches("\\s*\\d+\\s*")) {
      throw isNot("a time with its unit, such as 30s");
    }
    return Duration.ofMillis(parsed(JavaUtils::timeStringAsMs, "a time such as 30s or 15m"));
  }

  Path path() {
    return parsed(Path::of, "a path");
  }

  private <T> T parsed(Function<String, T> parser, String wanted) {
    try {
      return parser.apply(text);
    } catch (IllegalArgumentException e) {
      throw isNot(wanted);
    }
  }

  private Failure isNot(String wanted) {
    return Failure.usage("the option " + option + " is " + Wording.quote(text) + ", not " + wanted);
  }

  /** The text may be a secret. */
  @Override
  public String toString() {
    return option;
  }
}
