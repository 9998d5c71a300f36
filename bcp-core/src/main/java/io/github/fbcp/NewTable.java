package io.github.fbcp;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.infer.TypeSystem;
import io.github.fbcp.internal.layout.CodePages;
import io.github.fbcp.internal.layout.ColumnList;
import io.github.fbcp.internal.layout.GivenLayout;
import io.github.fbcp.internal.tables.Creation;
import io.github.fbcp.internal.tables.Visit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A table to {@linkplain #create create}. Its columns come in the order of the calls that add them.
 * A type that the server lacks becomes the nearest that it has.
 */
public final class NewTable {
  private final Chores chores;
  private final String table;
  private final List<BiConsumer<Visit, Creation>> columns = new ArrayList<>();
  private final List<String> clusterBy = new ArrayList<>();
  private @Nullable String query;

  NewTable(Chores chores, String table) {
    this.chores = chores;
    this.table = table;
  }

  /** Adds a column, with a type such as {@code varchar(100)}. */
  public NewTable column(String name, String type, boolean nullable) {
    columns.add((visit, creation) -> creation.add(ColumnList.column(name, type, nullable)));
    return this;
  }

  /** Adds the columns in a file like {@code [{"name": "id", "type": "int", "nullable": false}]}. */
  public NewTable jsonSchema(Path file) {
    columns.add((visit, creation) -> ColumnList.read(file).forEach(creation::add));
    return this;
  }

  /**
   * Adds the columns of a SQL Server table, from its {@code CREATE TABLE} script or a bcp format
   * file. NOT NULL is kept. Keys, defaults, identity and computed columns are left out.
   */
  public NewTable layout(Path file) {
    return layout(file, table);
  }

  /** The same, naming which of the script's tables to take. */
  public NewTable layout(Path file, String layoutTable) {
    columns.add(
        (visit, creation) ->
            GivenLayout.read(null, file, layoutTable, CodePages.DEFAULT)
                .typedColumns()
                .forEach(creation::addMapped));
    return this;
  }

  /** Adds the columns that this load would {@linkplain Load#create create}. It loads nothing. */
  public NewTable inferredFrom(Load load) {
    columns.add(
        (visit, creation) ->
            load.newColumns(TypeSystem.of(visit.engine()), chores.cancellation())
                .forEach(creation::add));
    return this;
  }

  /** Takes the columns and the rows of a query's result, in place of any other columns. */
  public NewTable select(String query) {
    this.query = query;
    return this;
  }

  /** Clusters a Fabric table by this column, and by up to three more. */
  public NewTable clusterBy(String column) {
    clusterBy.add(column);
    return this;
  }

  /** Makes the table, which must not exist, and its schema if need be. */
  public List<Tables.MappedColumn> create() {
    if (columns.isEmpty() == (query == null)) {
      throw new FbcpException(
          Failure.usage("a new table needs either columns or a query")
              .use("a file to infer columns from, --column, --schema-file or --layout")
              .use("--select alone"));
    }
    return chores.run(
        visit -> {
          Creation creation = new Creation(visit, table, clusterBy);
          columns.forEach(adding -> adding.accept(visit, creation));
          return query == null ? creation.ofColumns() : creation.ofQuery(query);
        });
  }
}
