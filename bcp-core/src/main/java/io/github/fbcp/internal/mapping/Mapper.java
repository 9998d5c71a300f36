package io.github.fbcp.internal.mapping;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.ExtraColumns;
import io.github.fbcp.MissingColumns;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.source.Expected;
import io.github.fbcp.internal.source.Part;
import io.github.fbcp.internal.source.PartReader;
import io.github.fbcp.internal.source.SourceColumn;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Maps each part of a source to one table. Parts with the same columns share the work. */
public final class Mapper {
  private final Table table;
  private final ColumnOptions options;
  private final Expected expected;
  private final List<? extends Part> parts;
  private final Set<String> ignoredAndFound = ConcurrentHashMap.newKeySet();
  private final Map<List<SourceColumn>, List<Binding>> known = new ConcurrentHashMap<>();

  /**
   * Takes the table twice: as declared, from which a native bcp file may take its layout, and as
   * the rows must fit it, which for a merge is stricter.
   */
  public Mapper(Table declared, Table table, ColumnOptions options, List<? extends Part> parts) {
    this.table = table;
    this.parts = parts;
    this.options = options;
    Names constants = new Names(List.copyOf(options.constants().keySet()));
    List<Column> toFill =
        declared.columns().stream().filter(c -> constants.matches(c.name()).isEmpty()).toList();
    expected = options.expected(table.columns()).into(new Expected.Target(declared, toFill));
  }

  public Expected expected() {
    return expected;
  }

  public List<Binding> bindings(List<SourceColumn> source) {
    return known.computeIfAbsent(source, this::match);
  }

  /**
   * A misspelt name would load the column that it was meant to keep out, so some part must have it.
   */
  private void checkIgnored(List<SourceColumn> source) {
    ignoredAndFound.addAll(options.ignoredAmong(source));
    for (int i = 0;
        parts.size() > 1 && i < parts.size() && !ignoredAndFound.containsAll(options.ignored());
        i++) {
      try (PartReader other = parts.get(i).peek(expected)) {
        ignoredAndFound.addAll(options.ignoredAmong(other.columns()));
      } catch (IOException | Failure e) {
        throw Failure.of(e).in(parts.get(i).name());
      }
    }
    for (String name : options.ignored()) {
      if (!ignoredAndFound.contains(name)) {
        throw new Names(source.stream().map(SourceColumn::name).toList())
            .notOne(name, "--ignore", "source")
            .use("--extra-columns ignore if it is there only at times");
      }
    }
  }

  private List<Binding> match(List<SourceColumn> source) {
    if (options.extra() == ExtraColumns.FAIL && options.missing() == MissingColumns.FAIL) {
      checkIgnored(source);
    }
    List<Binding> bindings = new ArrayList<>();
    for (Binding binding : new Matching(source, table.columns(), options).bindings()) {
      String name = binding.column().name();
      String unsupported = table.unsupported().get(name);
      if (unsupported == null) {
        bindings.add(binding);
      } else if (!binding.isConstant() || binding.constant() != null) {
        throw new Failure(
                ErrorCode.UNSUPPORTED, "columns of type " + unsupported + " cannot be loaded")
            .inColumn(name)
            .use("--ignore and --missing-columns null to leave it NULL");
      }
    }
    return bindings;
  }
}
