package io.github.fbcp.internal.plan;

import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.infer.Inference;
import io.github.fbcp.internal.infer.TableOptions;
import io.github.fbcp.internal.infer.TypeSystem;
import io.github.fbcp.internal.mapping.ColumnOptions;
import io.github.fbcp.internal.mapping.Names;
import io.github.fbcp.internal.mapping.ValueOptions;
import io.github.fbcp.internal.server.Ddl;
import io.github.fbcp.internal.source.Part;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.Digests;
import io.github.fbcp.internal.type.TableName;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;

/** The options that decide which rows a source becomes, and in what table. */
public record Shape(ColumnOptions columns, ValueOptions values, TableOptions table) {

  /** The columns that a table with these would need to take the whole source. */
  public List<Column> newColumns(
      List<Column> existing,
      List<? extends Part> parts,
      boolean moreToCome,
      TypeSystem types,
      Cancellation cancellation) {
    return new Inference(columns, values, table, existing)
        .newColumns(parts, moreToCome, types, cancellation);
  }

  /** The options that decide the rows, in a form that is the same from run to run. */
  public String settings() {
    Map<String, String> patterns = new TreeMap<>();
    values.datePatterns().forEach((column, pattern) -> patterns.put(column, pattern.toString()));
    return Digests.of(
        new TreeMap<>(columns.mapped()),
        new TreeMap<>(columns.constants()),
        new TreeSet<>(columns.ignored()),
        columns.extra(),
        columns.missing(),
        new TreeSet<>(values.nullWords()),
        new TreeSet<>(values.rounded()),
        new TreeSet<>(values.truncated()),
        patterns,
        String.valueOf(values.dateOrder()),
        String.valueOf(values.decimalMark()));
  }

  /** The statement that makes a table of these columns. */
  public String createStatement(TableName name, List<Column> made) {
    Names names = new Names(made.stream().map(Column::name).toList());
    List<String> clusterBy =
        table.clusterBy().stream().map(column -> names.inTable(column, "--cluster-by")).toList();
    return Ddl.createNullable(name, made, clusterBy);
  }
}
