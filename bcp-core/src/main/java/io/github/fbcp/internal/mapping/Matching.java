package io.github.fbcp.internal.mapping;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.ExtraColumns;
import io.github.fbcp.MissingColumns;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.source.Expected;
import io.github.fbcp.internal.source.Limits;
import io.github.fbcp.internal.source.SourceColumn;
import io.github.fbcp.internal.type.Column;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Matches one part's columns to a table's: by the options, then by name or else by position. */
public final class Matching {
  private final List<SourceColumn> source;
  private final List<Column> table;
  private final ColumnOptions options;
  private final Names sourceNames;
  private final @Nullable Binding[] bindings;
  private final BitSet used = new BitSet();

  public Matching(List<SourceColumn> source, List<Column> table, ColumnOptions options) {
    if (source.size() > Limits.COLUMNS) {
      throw Limits.tooManyColumns();
    }
    this.source = source;
    this.table = table;
    this.options = options;
    sourceNames = new Names(source.stream().map(SourceColumn::name).toList());
    bindings = new Binding[table.size()];
  }

  /** Returns a binding for each column that the rows will hold, in the table's order. */
  public List<Binding> bindings() {
    Names tableNames = new Names(table.stream().map(Column::name).toList());
    options
        .constants()
        .forEach((target, value) -> bind(tableNames.find(target, "--set", "table"), -1, value));
    options
        .mapped()
        .forEach(
            (target, from) ->
                bind(tableNames.find(target, "--map", "table"), mappedSource(from), null));
    matchTheRest();
    checkComplete();
    List<Binding> bound = new ArrayList<>();
    for (int i = 0; i < bindings.length; i++) {
      Binding binding = bindings[i];
      if (binding != null) {
        bound.add(binding);
      } else if (table.get(i).origin() == Column.Origin.NONE) {
        bound.add(new Binding(table.get(i), -1, null));
      }
    }
    if (used.isEmpty() || bound.stream().allMatch(Binding::isConstant)) {
      throw mismatch("no column of the source matches one of the table's");
    }
    return bound;
  }

  /**
   * Returns the columns that the table would need to take the whole source, by name, each with the
   * index of its source column.
   */
  public Map<String, Integer> newColumns() {
    Names tableNames = new Names(table.stream().map(Column::name).toList());
    TreeMap<Integer, List<String>> wanted = new TreeMap<>();
    options
        .constants()
        .keySet()
        .forEach(target -> tableNames.matches(target).forEach(i -> bind(i, -1, "")));
    options
        .mapped()
        .forEach(
            (target, from) -> {
              int index = mappedSource(from);
              List<Integer> existing = tableNames.matches(target);
              existing.forEach(i -> bind(i, index, null));
              if (existing.isEmpty() && index >= 0) {
                used.set(index);
                wanted.computeIfAbsent(index, k -> new ArrayList<>()).add(target);
              }
            });
    matchTheRest();
    unusedSources().forEach(i -> wanted.put(i, List.of(source.get(i).name())));
    Map<String, Integer> columns = new LinkedHashMap<>();
    wanted.forEach(
        (index, names) ->
            names.forEach(
                name -> {
                  Integer earlier = columns.put(name, index);
                  if (earlier != null) {
                    throw twins(name, List.of(earlier, index));
                  }
                }));
    return columns;
  }

  private int mappedSource(String from) {
    boolean absent = ColumnOptions.candidates(source, sourceNames, from).isEmpty();
    return absent && options.missing() == MissingColumns.NULL
        ? -1
        : ColumnOptions.sourceIndex(source, sourceNames, from, "--map");
  }

  private void matchTheRest() {
    options
        .ignored()
        .forEach(name -> ColumnOptions.candidates(source, sourceNames, name).forEach(used::set));
    if (source.stream().noneMatch(SourceColumn::named)) {
      matchByPosition();
    } else {
      matchByName(name -> name);
      matchByName(Expected::looseName);
    }
  }

  private void matchByName(UnaryOperator<String> key) {
    Map<String, List<Integer>> sources =
        group(unusedSources(), i -> key.apply(source.get(i).name()));
    group(unboundColumns(), i -> key.apply(table.get(i).name()))
        .forEach(
            (name, targets) -> {
              List<Integer> found = sources.getOrDefault(name, List.of());
              if (found.size() > 1) {
                throw twins(table.get(targets.get(0)).name(), found);
              } else if (found.size() == 1 && targets.size() == 1) {
                bind(targets.get(0), found.get(0), null);
              }
            });
  }

  private static Map<String, List<Integer>> group(
      List<Integer> indexes, Function<Integer, String> key) {
    return indexes.stream().collect(Collectors.groupingBy(key));
  }

  /** Leaves out the columns that the server can fill, kind by kind, until the counts agree. */
  private void matchByPosition() {
    List<Integer> sources = unusedSources();
    List<Integer> targets = unboundColumns();
    for (Column.Origin optional :
        List.of(Column.Origin.SERVER, Column.Origin.IDENTITY, Column.Origin.DEFAULT)) {
      List<Integer> rest = targets.stream().filter(i -> table.get(i).origin() != optional).toList();
      // Short rows fill the first columns. To skip a defaulted one among those would shift the
      // rest.
      boolean explains = optional != Column.Origin.DEFAULT || rest.size() <= sources.size();
      if (targets.size() > sources.size() && explains) {
        targets = rest;
      }
    }
    if (targets.size() < sources.size() && targets.size() < unboundColumns().size()) {
      throw mismatch(
          "the source's "
              + Wording.count(sources.size(), "field")
              + " could go to the table's columns in several ways");
    }
    for (int i = 0; i < Math.min(sources.size(), targets.size()); i++) {
      bind(targets.get(i), sources.get(i), null);
    }
  }

  private void bind(int target, int sourceIndex, @Nullable String constant) {
    Column column = table.get(target);
    if (bindings[target] != null) {
      throw Failure.usage("column " + column.name() + " is named by more than one --map or --set");
    }
    if (column.origin() == Column.Origin.SERVER) {
      Failure failure =
          new Failure(
              ErrorCode.COLUMN_MISMATCH,
              "the server computes column " + column.name() + ", so it cannot be loaded");
      throw sourceIndex < 0
          ? failure
          : failure.use("--ignore '#" + (sourceIndex + 1) + "' to leave the source's values out");
    }
    bindings[target] = new Binding(column, sourceIndex, constant);
    if (sourceIndex >= 0) {
      used.set(sourceIndex);
    }
  }

  private void checkComplete() {
    List<String> extra =
        options.extra() == ExtraColumns.IGNORE
            ? List.of()
            : unusedSources().stream().map(i -> source.get(i).name()).toList();
    List<String> missing =
        unboundColumns().stream()
            .map(table::get)
            .filter(column -> column.origin() == Column.Origin.NONE)
            .filter(column -> options.missing() == MissingColumns.FAIL || !column.nullable())
            .map(Column::name)
            .toList();
    if (extra.isEmpty() && missing.isEmpty()) {
      return;
    }
    Failure failure =
        mismatch(
            (extra.isEmpty() ? "" : "the table has no column for " + Wording.list(extra))
                + (extra.isEmpty() || missing.isEmpty() ? "" : ", and ")
                + (missing.isEmpty() ? "" : "the source has nothing for " + Wording.list(missing)));
    if (used.isEmpty()) {
      boolean typed = source.stream().anyMatch(column -> column.type() != null);
      throw typed ? failure : failure.use("--no-header if it is CSV whose first row is data");
    }
    if (!extra.isEmpty()) {
      failure.use("--ignore or --extra-columns for a column that the table lacks");
    }
    throw missing.isEmpty()
        ? failure
        : failure.use("--set or --missing-columns null for one that the source lacks");
  }

  private List<Integer> unusedSources() {
    return IntStream.range(0, source.size()).filter(i -> !used.get(i)).boxed().toList();
  }

  private List<Integer> unboundColumns() {
    return IntStream.range(0, table.size()).filter(i -> bindings[i] == null).boxed().toList();
  }

  private Failure mismatch(String problem) {
    return new Failure(ErrorCode.COLUMN_MISMATCH, problem)
        .advise(
            "The source has "
                + Wording.list(source.stream().map(SourceColumn::name).toList())
                + "; the table has "
                + Wording.list(table.stream().map(Column::name).toList())
                + ".")
        .use("--map TARGET=SOURCE");
  }

  private Failure twins(String name, List<Integer> rivals) {
    List<String> named =
        rivals.stream().map(i -> source.get(i).name() + " (#" + (i + 1) + ")").toList();
    return new Failure(
            ErrorCode.COLUMN_MISMATCH,
            "several of the source's columns match " + name + ": " + Wording.list(named))
        .use(
            "--map or --ignore with a position such as '#"
                + (rivals.get(1) + 1)
                + "' to tell them apart");
  }
}
