package io.github.fbcp.local.fault;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A fault, written {@code ACTION[=ARGUMENT]@STEP[:N]}.
 *
 * @param occurrence which passing of the step it strikes, from 1, or {@link #EVERY_TIME}
 * @param delay the wait of a stall or a late request, if one was given
 * @param number the number of an error, if one was given
 */
public record Fault(
    String spec,
    Action action,
    Step step,
    int occurrence,
    @Nullable Duration delay,
    @Nullable Integer number) {
  static final int EVERY_TIME = 0;

  private static final Pattern SPEC =
      Pattern.compile("([^=@]*)(?:=([^@]*))?@([^:]*)(?::(\\*|[1-9][0-9]{0,8}))?");
  private static final Pattern DELAY = Pattern.compile("([0-9]{1,9})(ms|s)");

  /**
   * Reads a fault's text.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static Fault parse(String spec) {
    Matcher parts = SPEC.matcher(spec);
    if (!parts.matches()) {
      throw invalid(spec, "write ACTION@STEP, ACTION@STEP:N with N from 1, or ACTION@STEP:*");
    }
    Action action = constant(spec, parts.group(1), Action.values());
    Step step = constant(spec, parts.group(3), Step.values());
    String ordinal = parts.group(4);
    int occurrence =
        ordinal == null ? 1 : ordinal.equals("*") ? EVERY_TIME : Integer.parseInt(ordinal);
    String argument = parts.group(2);
    if (argument == null) {
      return new Fault(spec, action, step, occurrence, null, null);
    }
    return switch (action) {
      case STALL, LATE -> new Fault(spec, action, step, occurrence, delay(spec, argument), null);
      case TRANSIENT, ERROR ->
          new Fault(spec, action, step, occurrence, null, number(spec, argument));
      case CUT, EXPIRE -> throw invalid(spec, parts.group(1) + " takes no argument");
    };
  }

  private static Duration delay(String spec, String text) {
    Matcher parts = DELAY.matcher(text);
    if (!parts.matches()) {
      throw invalid(spec, "write a delay such as 250ms or 2s");
    }
    long amount = Long.parseLong(parts.group(1));
    return parts.group(2).equals("s") ? Duration.ofSeconds(amount) : Duration.ofMillis(amount);
  }

  private static int number(String spec, String text) {
    if (!text.matches("[1-9][0-9]{0,8}")) {
      throw invalid(spec, "write an error number such as 40613");
    }
    return Integer.parseInt(text);
  }

  private static <E extends Enum<E>> E constant(String spec, String word, E[] constants) {
    List<String> words =
        Arrays.stream(constants)
            .map(constant -> constant.name().toLowerCase(Locale.ROOT).replace('_', '-'))
            .toList();
    if (!words.contains(word)) {
      throw invalid(spec, '"' + word + "\" is not one of " + String.join(", ", words));
    }
    return constants[words.indexOf(word)];
  }

  private static IllegalArgumentException invalid(String spec, String advice) {
    return new IllegalArgumentException("Invalid fault \"" + spec + "\": " + advice + ".");
  }
}
