package io.github.fbcp.internal.plan;

import io.github.fbcp.ExtraColumns;
import io.github.fbcp.MissingColumns;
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
import io.github.fbcp.internal.type.NamedSettings;
import io.github.fbcp.internal.type.TableName;
import java.util.List;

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

  /** Adds the options that decide the rows. */
  void addTo(NamedSettings settings) {
    settings.addEach("map", columns.mapped());
    settings.addEach("set", columns.constants());
    settings.addEach("ignore", columns.ignored());
    settings.add("extra-columns", columns.extra(), ExtraColumns.FAIL);
    settings.add("missing-columns", columns.missing(), MissingColumns.FAIL);
    settings.addEach("null", values.nullWords());
    settings.addEach("round", values.rounded());
    settings.addEach("truncate", values.truncated());
    settings.addEach("date-format", values.datePatterns());
    settings.add("date-order", values.dateOrder(), null);
    settings.add("decimal-mark", values.decimalMark(), null);
  }

  /** The statement that makes a table of these columns. */
  public String createStatement(TableName name, List<Column> made) {
    Names names = new Names(made.stream().map(Column::name).toList());
    List<String> clusterBy =
        table.clusterBy().stream().map(column -> names.inTable(column, "--cluster-by")).toList();
    return Ddl.createNullable(name, made, clusterBy);
  }
}
