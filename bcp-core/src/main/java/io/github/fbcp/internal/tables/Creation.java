package io.github.fbcp.internal.tables;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.Tables.MappedColumn;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.infer.TypeSystem;
import io.github.fbcp.internal.mapping.Names;
import io.github.fbcp.internal.server.Ddl;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.Sql;
import io.github.fbcp.internal.type.SqlType;
import io.github.fbcp.internal.type.TableName;
import java.util.ArrayList;
import java.util.List;

/** Gathers the columns of a new table in the server's types, and makes it. */
public final class Creation {
  private final Visit visit;
  private final TableName name;
  private final List<String> clusterBy;
  private final boolean fabric;
  private final List<Column> columns = new ArrayList<>();
  private final List<MappedColumn> report = new ArrayList<>();

  /** Refuses what it can before a source is read for its columns. */
  public Creation(Visit visit, String table, List<String> clusterBy) {
    this.visit = visit;
    this.clusterBy = clusterBy;
    name = visit.name(table);
    fabric = visit.engine().fabric();
    if (!fabric && !clusterBy.isEmpty()) {
      throw Failure.usage("--cluster-by is for Fabric, and this server is SQL Server");
    } else if (visit.find(name).isPresent()) {
      throw new Failure(ErrorCode.SERVER_ERROR, "there is a table " + name + " already");
    }
  }

  /** Takes a column of a SQL Server table, whose text may need more bytes here. */
  public void addMapped(Column column) {
    TypeSystem types = fabric ? TypeSystem.FABRIC : TypeSystem.SQL_SERVER;
    add(column, types.nearest(column.type()));
  }

  /** Takes a column that was meant for this server, so a varchar keeps its length. */
  public void add(Column column) {
    if (column.type().isText() && !column.type().isWideText()) {
      add(column, column.type());
    } else {
      addMapped(column);
    }
  }

  private void add(Column column, SqlType type) {
    // On SQL Server, the collation says which characters a varchar can hold.
    Column.Collation collation = fabric ? Column.Collation.NONE : column.collation();
    columns.add(new Column(column.name(), type, column.nullable(), Column.Origin.NONE, collation));
    report.add(
        new MappedColumn(column.name(), column.declaration(), type.toString(), column.nullable()));
  }

  public List<MappedColumn> ofColumns() {
    Names names = new Names(columns.stream().map(Column::name).toList());
    List<String> keys = clusterBy.stream().map(key -> names.inTable(key, "--cluster-by")).toList();
    make(Ddl.createAsDeclared(name, columns, keys));
    return List.copyOf(report);
  }

  /** Makes the table of a query's result, rows and all. */
  public List<MappedColumn> ofQuery(String select) {
    String query = select.strip().replaceFirst(";$", "");
    make(
        fabric
            ? "CREATE TABLE " + name.sql() + Ddl.clustering(clusterBy) + " AS " + query
            // The line break ends a comment at the query's end.
            : "SELECT * INTO " + name.sql() + " FROM (" + query + "\n) AS selected");
    return visit.table(name.toString()).columns().stream()
        .map(c -> new MappedColumn(c.name(), c.declaration(), c.declaration(), c.nullable()))
        .toList();
  }

  private void make(String statement) {
    boolean madeSchema =
        !name.schema().equals(visit.engine().defaultSchema()) && visit.createSchema(name.schema());
    try {
      visit.change(statement);
    } catch (Failure failure) {
      if (madeSchema) {
        visit.undoAfter(failure, "DROP SCHEMA " + Sql.name(name.schema()));
      }
      throw failure;
    }
  }
}
