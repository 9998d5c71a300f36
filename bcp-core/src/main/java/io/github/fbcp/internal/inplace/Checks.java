package io.github.fbcp.internal.inplace;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Conditions on a wide table's rows, which one scan counts. */
final class Checks {
  static final String EMPTY_IS_NULL = "COPY INTO has read empty strings as NULL";

  private final Landing landing;
  private final String from;
  private final List<String> conditions = new ArrayList<>();
  private final Map<Integer, String> reasons = new LinkedHashMap<>();

  Checks(Landing landing) {
    this(landing, landing.table().sql());
  }

  /** Takes a table expression over the landing's table. */
  Checks(Landing landing, String from) {
    this.landing = landing;
    this.from = from;
  }

  static String any(List<String> subjects, UnaryOperator<String> condition) {
    return subjects.isEmpty() ? "1 = 0" : subjects.stream().map(condition).collect(joining(" OR "));
  }

  /** Returns the place of its count among those that {@link #run} gives. */
  int count(String condition) {
    conditions.add(condition);
    return conditions.size() - 1;
  }

  void declineIf(String condition, String reason) {
    reasons.put(count(condition), reason);
  }

  List<Long> run() {
    String counts =
        conditions.stream()
            .map(condition -> "COUNT_BIG(CASE WHEN " + condition + " THEN 1 END)")
            .collect(joining(", "));
    List<Long> found =
        landing
            .query(
                "SELECT " + counts + " FROM " + from,
                row -> {
                  List<Long> all = new ArrayList<>();
                  while (all.size() < conditions.size()) {
                    all.add(row.getLong(all.size() + 1));
                  }
                  return all;
                })
            .get(0);
    reasons.forEach((place, reason) -> Declined.when(found.get(place) > 0, reason));
    return found;
  }

  /**
   * Whether the server tells an empty string from NULL is not known. It matters only if a text
   * column got NULLs, and one empty string in the table proves that it does.
   */
  boolean runAndAskIfEmptyMayBeNull(List<Input> inputs) {
    List<String> all = landing.fields();
    List<String> ofText =
        inputs.stream()
            .filter(input -> !input.isConstant() && input.column().type().isText())
            .map(input -> all.get(input.field()))
            .toList();
    int nulls = count(any(ofText, field -> field + " IS NULL"));
    int empties = count(any(all, field -> "DATALENGTH(" + field + ") = 0"));
    List<Long> found = run();
    return found.get(nulls) > 0 && found.get(empties) == 0;
  }
}
