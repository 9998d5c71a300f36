package io.github.fbcp.internal.load;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.ExtraColumns;
import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.infer.TypeSystem;
import io.github.fbcp.internal.server.Catalog;
import io.github.fbcp.internal.server.Engine;
import io.github.fbcp.internal.server.Session;
import io.github.fbcp.internal.source.Notices;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.Sql;
import io.github.fbcp.internal.type.Table;
import io.github.fbcp.internal.type.TableName;
import java.util.List;

/** Finds the table that a load goes into, makes what it lacks, and takes that away on failure. */
final class Target {
  private final Plan plan;
  private final Engine engine;
  private final TableName name;
  private final Notices notices;
  private final Cancellation cancellation;
  private boolean madeSchema;
  private boolean madeTable;
  private List<String> madeColumns = List.of();

  Target(Plan plan, Engine engine, Notices notices, Cancellation cancellation) {
    this.plan = plan;
    this.engine = engine;
    this.name = plan.table().orInSchema(engine.defaultSchema());
    this.notices = notices;
    this.cancellation = cancellation;
  }

  TableName name() {
    return name;
  }

  /**
   * Commits what it makes at once. Inside the load's transaction, it would shut every other session
   * out of Fabric's catalog until the end.
   */
  Table prepare(Session session) {
    Catalog catalog = new Catalog(session, engine);
    Table table = catalog.find(name).orElse(null);
    if (table == null && !plan.shape().table().create()) {
      throw notFound();
    } else if (table == null) {
      create(session, catalog);
    } else if (plan.shape().columns().extra() != ExtraColumns.ADD || !addColumns(catalog, table)) {
      return table;
    }
    return catalog.find(name).orElseThrow(this::notFound);
  }

  private Failure notFound() {
    return new Failure(
            ErrorCode.TABLE_NOT_FOUND, "there is no table " + name + " that this login may see")
        .advise(
            engine.collation().contains("_BIN") ? "Names are case-sensitive in this database." : "")
        .use("--create to make it");
  }

  private void create(Session session, Catalog catalog) {
    if (!engine.fabric() && !plan.shape().table().clusterBy().isEmpty()) {
      throw Failure.usage("--cluster-by is for Fabric, and this server is SQL Server");
    }
    List<Column> columns = newColumns(List.of());
    String statement = plan.shape().createStatement(name, columns);
    try {
      madeSchema =
          !name.schema().equals(engine.defaultSchema()) && catalog.createSchema(name.schema());
      session.execute(statement);
      madeTable = true;
    } catch (Failure failure) {
      // Another load may have made it meanwhile.
      if (failure.code() != ErrorCode.SERVER_ERROR || catalog.find(name).isEmpty()) {
        throw failure;
      }
    }
  }

  private boolean addColumns(Catalog catalog, Table table) {
    List<Column> columns = newColumns(table.columns());
    if (!columns.isEmpty()) {
      catalog.addColumns(name, columns);
      madeColumns = columns.stream().map(Column::name).toList();
    }
    return !columns.isEmpty();
  }

  private List<Column> newColumns(List<Column> existing) {
    TypeSystem types =
        engine.fabric()
            ? TypeSystem.FABRIC
            : engine.utf8() ? TypeSystem.SQL_SERVER_UTF8 : TypeSystem.SQL_SERVER;
    return plan.shape().newColumns(existing, plan.parts(), types, cancellation);
  }

  boolean madeAnything() {
    return madeSchema || madeTable || !madeColumns.isEmpty();
  }

  void announce() {
    if (madeTable) {
      notices.add("Created table " + name + ".");
    } else if (!madeColumns.isEmpty()) {
      notices.add(
          "Added "
              + Wording.count(madeColumns.size(), "column")
              + ": "
              + Wording.list(madeColumns)
              + ".");
    }
  }

  /** Drops what was made, unless somebody has put values there. */
  void undo(Session session) {
    String table = name.sql();
    if (madeTable) {
      session.execute("IF NOT EXISTS (SELECT 1 FROM " + table + ") DROP TABLE " + table);
    }
    for (String column : madeColumns) {
      session.execute(
          "IF NOT EXISTS (SELECT 1 FROM %1$s WHERE %2$s IS NOT NULL) ALTER TABLE %1$s DROP COLUMN %2$s"
              .formatted(table, Sql.name(column)));
    }
    if (madeSchema) {
      session.execute("DROP SCHEMA " + Sql.name(name.schema()));
    }
  }
}
