package io.github.fbcp.internal.infer;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.convert.NullWords;
import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.mapping.Binding;
import io.github.fbcp.internal.mapping.ColumnOptions;
import io.github.fbcp.internal.mapping.Matching;
import io.github.fbcp.internal.mapping.Names;
import io.github.fbcp.internal.mapping.ValueOptions;
import io.github.fbcp.internal.source.Cell;
import io.github.fbcp.internal.source.EndOfSample;
import io.github.fbcp.internal.source.Expected;
import io.github.fbcp.internal.source.Limits;
import io.github.fbcp.internal.source.Notices;
import io.github.fbcp.internal.source.Part;
import io.github.fbcp.internal.source.PartReader;
import io.github.fbcp.internal.source.Pass;
import io.github.fbcp.internal.source.RowReader;
import io.github.fbcp.internal.source.SourceColumn;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.Sql;
import io.github.fbcp.internal.type.SqlType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ObjLongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works out the columns that a table lacks for a source. It reads every row that can be read twice,
 * so that no later value fails the type that it chooses.
 */
public final class Inference {
  private final ColumnOptions columns;
  private final ValueOptions values;
  private final TableOptions table;
  private final List<Column> existing;

  // Kept by whichever thread opens parts, and read when the pass is over.
  private final Map<String, Profile> declared = new LinkedHashMap<>();
  private final Map<String, String> byLooseName = new HashMap<>();
  private final Set<String> ignoredAndFound = new HashSet<>();

  /** Takes the table's present columns, which are none for a new table. */
  public Inference(
      ColumnOptions columns, ValueOptions values, TableOptions table, List<Column> existing) {
    this.columns = columns;
    this.values = values;
    this.table = table;
    this.existing = existing;
  }

  /** Takes whether later loads will bring more such rows, for which the columns then get room. */
  public List<Column> newColumns(
      List<? extends Part> parts, boolean moreToCome, TypeSystem types, Cancellation cancellation) {
    Expected expected = columns.expected(existing);
    Map<String, Profile> observed = new HashMap<>();
    try (Pass<Map<String, Profile>> pass =
            Pass.start(
                parts, part -> part.peek(expected), (part, reader) -> plan(reader), new Notices());
        Cancellation.Hook ignored = cancellation.onCancel(pass::close)) {
      for (Map<String, Profile> split = pass.take(); split != null; split = pass.take()) {
        split.forEach(
            (name, profile) -> {
              if (profile.ambiguity != null) {
                pass.locate(profile.ambiguity).inColumn(name);
              }
              observed.computeIfAbsent(name, k -> new Profile()).addAll(profile);
            });
      }
    }
    checkIgnored();
    boolean seenAll = !moreToCome && parts.stream().allMatch(Part::peekedAll);
    List<Column> made = new ArrayList<>();
    declared.forEach(
        (name, profile) -> {
          profile.addAll(observed.getOrDefault(name, new Profile()));
          made.add(
              Column.plain(
                  name, new TypeChoice(name, profile, types, table, values, seenAll).type()));
        });
    made.addAll(constants(types));
    return checked(made);
  }

  private Pass.@Nullable Work<Map<String, Profile>> plan(PartReader reader) {
    List<SourceColumn> source = reader.columns();
    ignoredAndFound.addAll(columns.ignoredAmong(source));
    Map<String, Integer> toRead = new LinkedHashMap<>();
    Map<String, Integer> wanted = new Matching(source, existing, columns).newColumns();
    wanted.forEach(
        (given, index) -> {
          // Another file's spelling of the name stands, unless this file has both.
          String first = byLooseName.computeIfAbsent(Expected.looseName(given), k -> given);
          String name = wanted.containsKey(first) ? given : first;
          SqlType type = values.patternOfNew(name) == null ? source.get(index).type() : null;
          declared.computeIfAbsent(name, k -> new Profile()).declare(type);
          if (Profile.needsValues(type)) {
            toRead.put(name, index);
          }
        });
    return toRead.isEmpty() ? null : new Observing(toRead, reader);
  }

  /** A misspelt name would put the column that it was meant to keep out into the new table. */
  private void checkIgnored() {
    for (String name : columns.ignored()) {
      if (existing.isEmpty() && !ignoredAndFound.contains(name)) {
        throw new Names(List.copyOf(declared.keySet())).notOne(name, "--ignore", "source");
      }
    }
  }

  private List<Column> constants(TypeSystem types) {
    Names present =
        new Names(
            Stream.concat(existing.stream().map(Column::name), declared.keySet().stream())
                .toList());
    List<Column> made = new ArrayList<>();
    columns
        .constants()
        .forEach(
            (name, value) -> {
              Profile profile = new Profile();
              switch (value) {
                case Binding.MODIFIED -> profile.declare(SqlType.timed(SqlType.Kind.DATETIME2, 6));
                case Binding.FILE -> profile.declare(SqlType.sized(SqlType.Kind.NVARCHAR, 1000));
                case Binding.LOAD_ID -> profile.declare(SqlType.sized(SqlType.Kind.NVARCHAR, 200));
                default -> {
                  Cell cell = new Cell();
                  cell.setText(value);
                  observer(profile, name, false, false, false).observe(cell, -1);
                }
              }
              if (present.matches(name).isEmpty()) {
                made.add(
                    Column.plain(
                        name, new TypeChoice(name, profile, types, table, values, true).type()));
              }
            });
    return made;
  }

  private List<Column> checked(List<Column> made) {
    if (existing.size() + made.size() > Limits.COLUMNS) {
      throw Limits.tooManyColumns();
    }
    if (existing.isEmpty() && made.isEmpty()) {
      throw new Failure(
          ErrorCode.COLUMN_MISMATCH, "the source has no columns to make a table from");
    }
    for (Column column : made) {
      if (column.name().isEmpty() || column.name().length() > Sql.LONGEST_NAME) {
        throw new Failure(
                ErrorCode.COLUMN_MISMATCH, "is no name for a column, which has 1 to 128 characters")
            .withValue(column.name())
            .use("--map to give it another, or --no-header if the first row is data");
      }
    }
    return made;
  }

  private Observer observer(
      Profile profile, String name, boolean pointMayGroup, boolean commasAreUsual, boolean isText) {
    return new Observer(
        profile,
        new NullWords(values.nullWords()),
        values.patternOfNew(name),
        values.pointMayGroup(pointMayGroup),
        commasAreUsual,
        isText || table.allVarchar());
  }

  /** Profiles the splits of one part. */
  private final class Observing implements Pass.Work<Map<String, Profile>> {
    private final List<String> names;
    private final int[] indexes;
    private final List<SourceColumn> source;
    private final boolean pointMayGroup;
    private final boolean commasAreUsual;

    Observing(Map<String, Integer> toRead, PartReader reader) {
      names = List.copyOf(toRead.keySet());
      indexes = toRead.values().stream().mapToInt(Integer::intValue).toArray();
      source = reader.columns();
      pointMayGroup = reader.pointMayGroup();
      commasAreUsual = ";".equals(reader.dialect().get("delimiter"));
    }

    @Override
    public BitSet wantedColumns() {
      BitSet wanted = new BitSet();
      Arrays.stream(indexes).forEach(wanted::set);
      return wanted;
    }

    @Override
    public void read(RowReader rows, ObjLongConsumer<Map<String, Profile>> results)
        throws IOException {
      Map<String, Profile> profiles = new LinkedHashMap<>();
      Observer[] observers = new Observer[indexes.length];
      for (int i = 0; i < indexes.length; i++) {
        String name = names.get(i);
        SqlType type = source.get(indexes[i]).type();
        boolean isText = type != null && type.isText() && values.patternOfNew(name) == null;
        observers[i] =
            observer(
                profiles.computeIfAbsent(name, k -> new Profile()),
                name,
                pointMayGroup,
                commasAreUsual,
                isText);
      }
      Cell cell = new Cell();
      try {
        rows.forEachGoodRow(
            () -> {
              for (int i = 0; i < indexes.length; i++) {
                rows.read(indexes[i], cell);
                observers[i].observe(cell, rows.line());
              }
            });
      } catch (EndOfSample e) {
        // What was seen so far still counts.
      }
      Stray.check(profiles);
      results.accept(profiles, 0);
    }
  }
}
