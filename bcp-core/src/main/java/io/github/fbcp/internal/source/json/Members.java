package io.github.fbcp.internal.source.json;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.source.Expected;
import io.github.fbcp.internal.source.SourceColumn;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which members of a text's objects are its columns. */
final class Members {
  private final Expected expected;
  private final Set<String> wanted;
  private final Set<String> ignored;
  private final Map<String, Integer> keys;
  private final List<SourceColumn> columns = new ArrayList<>();
  private final List<MemberPath> paths = new ArrayList<>();
  private final List<String> readInPart = new ArrayList<>();

  Members(KeySearch search, Expected expected) {
    this.expected = expected;
    wanted = loose(Stream.concat(expected.names().stream(), expected.mapped().stream()).toList());
    ignored = loose(expected.ignored());
    keys = new LinkedHashMap<>(search.keys());
    Map<String, MemberPath> reached = new LinkedHashMap<>();
    for (String name : notKeys(mapped(expected), search)) {
      MemberPath path = MemberPath.parse(name);
      // What the head of a stream lacks may yet come.
      if (search.found(path) || !search.complete()) {
        reached.put(name, path);
        keys.putIfAbsent(path.key(), keys.size());
      }
    }
    for (String key : search.keys().keySet()) {
      List<MemberPath> into = reached.values().stream().filter(p -> p.key().equals(key)).toList();
      if (into.isEmpty() || wanted.contains(Expected.looseName(key))) {
        add(key, MemberPath.ofKey(key));
      } else if (into.stream().allMatch(MemberPath::isNested)) {
        readInPart.add(key);
      }
    }
    reached.forEach(this::add);
  }

  /** Whether more of the text could show a column that the load wants. */
  static boolean mayLack(KeySearch search, Expected expected) {
    return expected.names().isEmpty()
        || expected.addsExtras()
        || !notKeys(expected.names(), search).isEmpty()
        || (!expected.ignoresExtras() && !notKeys(expected.ignored(), search).isEmpty())
        || !notKeys(mapped(expected), search).stream()
            .map(MemberPath::parse)
            .allMatch(search::found);
  }

  static List<String> mapped(Expected expected) {
    List<String> mapped = new ArrayList<>(expected.mapped());
    expected.ignored().forEach(mapped::remove);
    return mapped;
  }

  private static List<String> notKeys(List<String> names, KeySearch search) {
    Set<String> keys = loose(search.keys().keySet());
    return names.stream()
        .filter(name -> !keys.contains(Expected.looseName(name)) && !name.matches("#\\d+"))
        .toList();
  }

  private static Set<String> loose(Collection<String> names) {
    return names.stream().map(Expected::looseName).collect(Collectors.toSet());
  }

  private void add(String name, MemberPath path) {
    columns.add(SourceColumn.untyped(name));
    paths.add(path);
  }

  List<SourceColumn> columns() {
    return columns;
  }

  /** The way to each column's value. */
  List<MemberPath> paths() {
    return paths;
  }

  Map<String, Integer> keys() {
    return keys;
  }

  List<String> notices() {
    return readInPart.isEmpty()
        ? List.of()
        : List.of("only what --map names is loaded of " + Wording.list(readInPart) + ".");
  }

  /** Refuses a key that appears after the columns were settled, rather than drop its value. */
  void checkKey(String key, long line) {
    if (keys.containsKey(key) || ignored.contains(Expected.looseName(key))) {
      return;
    }
    boolean isWanted = wanted.contains(Expected.looseName(key));
    if (isWanted || !expected.ignoresExtras()) {
      Failure failure =
          new Failure(
                  ErrorCode.COLUMN_MISMATCH,
                  "the key "
                      + Wording.quote(key)
                      + (isWanted
                          ? " first appears here, too late to be matched to its column"
                          : " first appears here, and the table has no column for it"))
              .atLine(line);
      throw failure.use(
          isWanted
              ? "--map " + Wording.forShell(key + "=" + key) + " to name it beforehand"
              : "--ignore or --extra-columns for a column that the table lacks");
    }
  }
}
