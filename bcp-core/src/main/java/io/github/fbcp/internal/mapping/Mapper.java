package io.github.fbcp.internal.mapping;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.source.Expected;
import io.github.fbcp.internal.source.SourceColumn;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Maps each part of a source to one table. Parts with the same columns share the work. */
public final class Mapper {
  private final Table table;
  private final ColumnOptions options;
  private final Expected expected;
  private final Map<List<SourceColumn>, List<Binding>> known = new ConcurrentHashMap<>();

  /**
   * Takes the table twice: as declared, from which a native bcp file may take its layout, and as
   * the rows must fit it, which for a merge is stricter.
   */
  public Mapper(Table declared, Table table, ColumnOptions options) {
    this.table = table;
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

  private List<Binding> match(List<SourceColumn> source) {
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
