package io.github.fbcp.internal.mapping;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.source.Expected;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds a column by a name that may differ from its own in case or style. */
public final class Names {
  private final List<String> names;
  private final Map<String, List<Integer>> byLooseName = new HashMap<>();

  public Names(List<String> names) {
    this.names = names;
    for (int i = 0; i < names.size(); i++) {
      byLooseName.computeIfAbsent(Expected.looseName(names.get(i)), k -> new ArrayList<>()).add(i);
    }
  }

  /** The indexes of the exact matches if there are any, or else of the loose ones. */
  public List<Integer> matches(String name) {
    List<Integer> loose = byLooseName.getOrDefault(Expected.looseName(name), List.of());
    List<Integer> exact = loose.stream().filter(i -> names.get(i).equals(name)).toList();
    return exact.isEmpty() ? loose : exact;
  }

  /**
   * The index of the one column that an option names.
   *
   * @param owner "table" or "source"
   */
  public int find(String name, String option, String owner) {
    List<Integer> found = matches(name);
    if (found.size() != 1) {
      throw notOne(name, option, owner);
    }
    return found.get(0);
  }

  /** The failure for an option that names no column, or several. */
  public Failure notOne(String name, String option, String owner) {
    String problem = matches(name).isEmpty() ? "has no such column" : "has several such columns";
    return new Failure(
            ErrorCode.COLUMN_MISMATCH,
            option + " names " + Wording.quote(name) + ", but the " + owner + " " + problem)
        .advise("The " + owner + " has: " + Wording.list(names) + ".");
  }

  /** The true name of the table's column that an option names. */
  public String inTable(String name, String option) {
    return names.get(find(name, option, "table"));
  }
}
