package io.github.fbcp.cli.bcp;

import io.github.fbcp.cli.terminal.CommandFailure;
import io.github.fbcp.internal.type.TableName;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.ListIterator;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A command line in bcp's syntax, which picocli cannot read. No message repeats a word that might
 * be part of a password.
 *
 * @param options each with its value, or with an empty one
 * @param longOptions fbcp's own, for picocli
 */
record BcpArguments(
    String object,
    Direction direction,
    String file,
    Map<BcpOption, String> options,
    List<String> longOptions) {

  enum Direction {
    IN,
    OUT,
    QUERYOUT,
    FORMAT
  }

  private static final List<BcpOption> FORMS =
      List.of(BcpOption.CHARACTER, BcpOption.WIDE, BcpOption.NATIVE, BcpOption.WIDE_NATIVE);

  /**
   * Takes words that are {@linkplain BcpSyntax#recognises recognised}, and which long options need
   * a value.
   */
  static BcpArguments parse(List<String> words, Predicate<String> needsValue) {
    boolean hasFile = words.size() > 2 && !isOption(words.get(2));
    ListIterator<String> rest = words.listIterator(words.size() == 1 ? 0 : hasFile ? 3 : 2);
    Map<BcpOption, String> options = new EnumMap<>(BcpOption.class);
    List<String> longOptions = new ArrayList<>();
    while (rest.hasNext()) {
      String word = rest.next();
      if (word.equals("--help")) {
        options.put(BcpOption.HELP, "");
      } else if (word.startsWith("--")) {
        longOptions.add(word);
        if (needsValue.test(word) && rest.hasNext()) {
          longOptions.add(rest.next());
        }
      } else {
        addOption(word, rest, options);
      }
    }
    if (options.containsKey(BcpOption.HELP) || options.containsKey(BcpOption.VERSION)) {
      return new BcpArguments("", Direction.FORMAT, "", options, List.of());
    } else if (!hasFile) {
      throw CommandFailure.usage("The third word names the data file, or is nul for format.");
    }
    Direction direction = Direction.valueOf(words.get(1).toUpperCase(Locale.ROOT));
    BcpArguments parsed =
        new BcpArguments(words.get(0), direction, words.get(2), options, longOptions);
    parsed.check();
    return parsed;
  }

  private static void addOption(
      String word, ListIterator<String> rest, Map<BcpOption, String> options) {
    if (!word.matches("(?s)-.+|/.+")) {
      throw notAnOption(rest);
    }
    BcpOption option = BcpOption.of(word.charAt(1));
    String value = word.substring(2);
    if (!option.takesValue() && !value.isEmpty()) {
      throw notAnOption(rest);
    } else if (option.takesValue() && value.isEmpty() && option != BcpOption.ENCRYPTION) {
      value = separateValue(option, rest);
    }
    String earlier = options.put(option, value);
    if (earlier != null && !earlier.equals(value)) {
      throw CommandFailure.usage(option + " is given twice, with different values.");
    }
  }

  private static String separateValue(BcpOption option, ListIterator<String> rest) {
    String value = rest.hasNext() ? rest.next() : null;
    if (option == BcpOption.PASSWORD) {
      // Read as an option, a password that starts with a dash would show in the error.
      return value == null ? "" : value;
    } else if (value == null || isOption(value)) {
      throw CommandFailure.usage(
          option + " needs a value. One that starts with a dash must be attached.");
    }
    return value;
  }

  private static boolean isOption(String word) {
    return word.startsWith("-") && word.length() > 1;
  }

  private static CommandFailure notAnOption(ListIterator<String> rest) {
    return CommandFailure.usage(
        "Argument "
            + rest.nextIndex()
            + " is not an option. Put a value that has blanks in quotes.");
  }

  private void check() {
    boolean format = direction == Direction.FORMAT;
    if (FORMS.stream().filter(this::has).count() > 1) {
      throw CommandFailure.usage("Only one of -c, -w, -n and -N can be given.");
    } else if (format && (!has(BcpOption.FORMAT_FILE) || FORMS.stream().noneMatch(this::has))) {
      throw CommandFailure.usage("format needs -f with the file to write, and -c, -w, -n or -N.");
    } else if (has(BcpOption.XML) && !format) {
      throw CommandFailure.usage("-x goes with format. Reading an XML format file needs only -f.");
    } else if (number(BcpOption.TYPES_OF).orElse(100L) < 100) {
      throw CommandFailure.usage(
          "-V below 100 lays out types as SQL Server 2005 and earlier did. Use -f with a format file, or -c.");
    }
  }

  boolean has(BcpOption option) {
    return options.containsKey(option);
  }

  Optional<String> value(BcpOption option) {
    return Optional.ofNullable(options.get(option));
  }

  Optional<Path> path(BcpOption option) {
    return value(option).map(Path::of);
  }

  Optional<Long> number(BcpOption option) {
    try {
      return value(option).map(Long::valueOf);
    } catch (NumberFormatException e) {
      throw CommandFailure.usage(option + " needs a whole number.");
    }
  }

  /** The database in {@code db.schema.table} or {@code db..table}. */
  Optional<String> database() {
    Matcher parts = threeParts();
    return direction != Direction.QUERYOUT && parts.matches()
        ? Optional.of(TableName.parse(parts.group(1)).table())
        : Optional.empty();
  }

  /** The object without its database. */
  String table() {
    Matcher parts = threeParts();
    return parts.matches() ? Objects.toString(parts.group(2), "") + parts.group(3) : object;
  }

  private Matcher threeParts() {
    String part = "(?:" + TableName.PART + ")";
    return Pattern.compile("(" + part + ")\\.(?:(" + part + "\\.)|\\.)(" + part + ")")
        .matcher(object);
  }

  /** A record's own would show the password. */
  @Override
  public String toString() {
    return direction + " " + options.keySet();
  }
}
