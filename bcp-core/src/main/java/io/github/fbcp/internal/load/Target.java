package io.github.fbcp.internal.load;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.ExtraColumns;
import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.infer.TypeSystem;
import io.github.fbcp.internal.mapping.Names;
import io.github.fbcp.internal.server.Catalog;
import io.github.fbcp.internal.server.Engine;
import io.github.fbcp.internal.server.ServerErrors;
import io.github.fbcp.internal.server.Session;
import io.github.fbcp.internal.source.Notices;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.Sql;
import io.github.fbcp.internal.type.Table;
import io.github.fbcp.internal.type.TableName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the table that a load goes into, makes what it lacks, and takes that away on failure. */
final class Target {
  private final Engine engine;
  private final TableName name;
  private final Cancellation cancellation;
  private @Nullable Table described;
  private @Nullable List<Column> inferred;
  private String recreation = "";
  private boolean madeSchema;
  private boolean madeTable;
  private List<String> madeColumns = List.of();

  Target(TableName name, Engine engine, Cancellation cancellation) {
    this.name = name.orInSchema(engine.defaultSchema());
    this.engine = engine;
    this.cancellation = cancellation;
  }

  TableName name() {
    return name;
  }

  /** Returns null if there is no table and the plan may make one. */
  @Nullable Table find(Session session, Plan plan) {
    described = new Catalog(session, engine).find(name).orElse(null);
    if (described == null && !plan.shape().table().create() && !plan.writing().recreate()) {
      throw notFound();
    }
    return described;
  }

  private Failure notFound() {
    return new Failure(
            ErrorCode.TABLE_NOT_FOUND, "there is no table " + name + " that this login may see")
        .advise(
            engine.collation().contains("_BIN") ? "Names are case-sensitive in this database." : "")
        .use("--create to make it");
  }

  /**
   * Returns the table as the rows will find it. What it makes is committed at once: inside the
   * load's transaction, that would shut everybody out of Fabric's catalog until the end.
   */
  Table prepare(Session session, Plan plan) {
    Table found = described;
    boolean anew = found == null || plan.writing().recreate();
    List<Column> existing = found == null || anew ? List.of() : found.columns();
    if (found != null && !anew && plan.shape().columns().extra() != ExtraColumns.ADD) {
      return found;
    }
    List<Column> lacking = lacking(plan, existing);
    if (plan.safety().dryRun() || (found != null && anew)) {
      recreation = anew ? plan.shape().createStatement(name, lacking) : "";
      Map<String, String> unsupported = found == null || anew ? Map.of() : found.unsupported();
      return new Table(
          name,
          found == null ? 0 : found.objectId(),
          Stream.concat(existing.stream(), lacking.stream()).toList(),
          unsupported,
          engine.fabric());
    }
    Catalog catalog = new Catalog(session, engine);
    if (found == null) {
      create(session, catalog, plan.shape().createStatement(name, lacking));
    } else if (!lacking.isEmpty()) {
      madeColumns = lacking.stream().map(Column::name).toList();
      catalog.addColumns(name, lacking);
    }
    Table made = catalog.find(name).orElseThrow(this::notFound);
    described = made;
    return made;
  }

  private List<Column> lacking(Plan plan, List<Column> existing) {
    if (existing.isEmpty() && !engine.fabric() && !plan.shape().table().clusterBy().isEmpty()) {
      throw Failure.usage("--cluster-by is for Fabric, and this server is SQL Server");
    }
    TypeSystem types =
        engine.fabric()
            ? TypeSystem.FABRIC
            : engine.utf8() ? TypeSystem.SQL_SERVER_UTF8 : TypeSystem.SQL_SERVER;
    // Kept, so that a retry does not read the whole source for it again.
    if (inferred == null) {
      inferred = plan.shape().newColumns(existing, plan.parts(), types, cancellation);
    }
    Names present = new Names(existing.stream().map(Column::name).toList());
    return inferred.stream().filter(column -> present.matches(column.name()).isEmpty()).toList();
  }

  private void create(Session session, Catalog catalog, String statement) {
    madeSchema |=
        !name.schema().equals(engine.defaultSchema()) && catalog.createSchema(name.schema());
    // Noted first, since the reply may be lost.
    madeTable = true;
    try {
      session.execute(statement);
    } catch (Failure failure) {
      if (ServerErrors.number(failure) != Catalog.NAME_TAKEN) {
        throw failure;
      }
      madeTable = false;
    }
  }

  /** The statement that makes the table anew for an overwrite, or nothing. */
  String recreation() {
    return recreation;
  }

  /** Refuses to go on into a table that is not the one that the rows were encoded for. */
  void checkUnchanged(Session session) {
    if (!new Catalog(session, engine).find(name).equals(Optional.ofNullable(described))) {
      throw new Failure(
          ErrorCode.TARGET_CHANGED, "table " + name + " was altered or dropped during the load");
    }
  }

  boolean madeAnything() {
    return madeSchema || madeTable || !madeColumns.isEmpty();
  }

  void announce(Notices notices) {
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

  /**
   * Drops what was made, unless somebody has put values there.
   *
   * @param alone a condition that holds if no other load is at work on the table
   */
  void undo(Session session, String alone) {
    String table = name.sql();
    String ifMine = "IF OBJECT_ID(" + Sql.literal(table) + ") IS NOT NULL IF " + alone + " ";
    if (madeTable) {
      session.execute(ifMine + "IF NOT EXISTS (SELECT 1 FROM " + table + ") DROP TABLE " + table);
    }
    List<String> present =
        madeColumns.isEmpty()
            ? List.of()
            : new Catalog(session, engine).find(name).map(Table::columnNames).orElse(List.of());
    for (String column : madeColumns.stream().filter(present::contains).toList()) {
      session.execute(
          ifMine
              + "IF NOT EXISTS (SELECT 1 FROM %1$s WHERE %2$s IS NOT NULL) ALTER TABLE %1$s DROP COLUMN %2$s"
                  .formatted(table, Sql.name(column)));
    }
    if (madeSchema) {
      session.execute(
          "IF NOT EXISTS (SELECT 1 FROM sys.objects WHERE schema_id = SCHEMA_ID(%s)) DROP SCHEMA IF EXISTS %s"
              .formatted(Sql.literal(name.schema()), Sql.name(name.schema())));
    }
  }
}
