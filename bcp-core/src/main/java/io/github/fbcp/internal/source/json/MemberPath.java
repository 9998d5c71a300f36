package io.github.fbcp.internal.source.json;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The way to a value of a row, such as {@code a.b[0].c}, {@code $.a} or {@code a["x.y"]}.
 *
 * @param steps keys and indexes, of which the first is a key
 */
record MemberPath(List<Object> steps) {
  private static final Pattern STEP =
      Pattern.compile("\\.([^.\\[]+)|\\[(\\d{1,9})]|\\.?\\[(['\"])(.*?)\\3]");

  private static final Object ABSENT = new Object();

  static MemberPath ofKey(String key) {
    return new MemberPath(List.of(key));
  }

  /** Text that is no path is taken as a key. */
  static MemberPath parse(String text) {
    boolean rooted = text.startsWith("$.") || text.startsWith("$[");
    String rest = rooted ? text.substring(1) : "." + text;
    List<Object> steps = new ArrayList<>();
    Matcher step = STEP.matcher(rest);
    for (int at = 0; at < rest.length(); at = step.end()) {
      if (!step.region(at, rest.length()).lookingAt() || (at == 0 && step.group(2) != null)) {
        return ofKey(text);
      }
      String key = step.group(1) != null ? step.group(1) : step.group(4);
      steps.add(key != null ? key : Integer.valueOf(step.group(2)));
    }
    return new MemberPath(List.copyOf(steps));
  }

  String key() {
    return (String) steps.get(0);
  }

  boolean isNested() {
    return steps.size() > 1;
  }

  /** Takes the value of the path's {@link #key}. */
  boolean existsIn(@Nullable Object member) {
    return !ABSENT.equals(follow(member));
  }

  /** Takes the value of the path's {@link #key}. */
  @Nullable Object valueIn(@Nullable Object member) {
    Object value = follow(member);
    return ABSENT.equals(value) ? null : value;
  }

  private @Nullable Object follow(@Nullable Object member) {
    Object value = member;
    for (Object step : steps.subList(1, steps.size())) {
      if (value instanceof Map<?, ?> members && members.containsKey(step)) {
        value = members.get(step);
      } else if (value instanceof List<?> items && step instanceof Integer i && i < items.size()) {
        value = items.get(i);
      } else {
        return ABSENT;
      }
    }
    return value;
  }
}
