package io.github.fbcp.internal.transfer;

import static java.util.stream.Collectors.joining;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.ExtraColumns;
import io.github.fbcp.internal.commit.Merge;
import io.github.fbcp.internal.commit.Transaction;
import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.infer.TypeSystem;
import io.github.fbcp.internal.mapping.Names;
import io.github.fbcp.internal.plan.Plan;
import io.github.fbcp.internal.server.Catalog;
import io.github.fbcp.internal.server.Engine;
import io.github.fbcp.internal.server.Query;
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
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the table that a load goes into, makes what it lacks, and takes that away on failure. */
public final class Target {
  /** The errors for a table, a schema and a column that exist already. */
  private static final Set<Integer> NAME_TAKEN = Set.of(Catalog.NAME_TAKEN, 2759, 2705);

  private static final String LOCK_COLUMN = "[fbcp lock]";

  private final Engine engine;
  private final TableName name;
  private final Cancellation cancellation;
  private @Nullable Table described;
  private @Nullable List<Column> inferred;
  private String recreation = "";
  private boolean madeSchema;
  private boolean madeTable;
  private List<String> madeColumns = List.of();

  public Target(TableName name, Engine engine, Cancellation cancellation) {
    this.name = name.orInSchema(engine.defaultSchema());
    this.engine = engine;
    this.cancellation = cancellation;
  }

  public TableName name() {
    return name;
  }

  public Query<Optional<Table>> lookup() {
    return Catalog.lookup(name, engine);
  }

  /** Takes what a {@link #lookup} found, which must be a table unless the plan is to make one. */
  public void take(Optional<Table> table, Plan plan) {
    described = table.orElse(null);
    if (described == null && !plan.mayMakeTable()) {
      throw notFound();
    }
  }

  /** The table as it was last found or made, or null if there is none yet. */
  public @Nullable Table found() {
    return described;
  }

  private Failure notFound() {
    return Catalog.notFound("table " + name, engine).use("--create to make it");
  }

  /**
   * Returns the table as the rows will find it. What it makes is committed at once: inside the
   * load's transaction, that would shut everybody out of Fabric's catalog until the end.
   */
  public Table prepare(Session session, Plan plan) {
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
      makeUnlessTaken(() -> catalog.addColumns(name, lacking));
    }
    Table made = catalog.find(name).orElseThrow(this::notFound);
    described = made;
    return made;
  }

  private List<Column> lacking(Plan plan, List<Column> existing) {
    if (existing.isEmpty() && !engine.fabric() && !plan.shape().table().clusterBy().isEmpty()) {
      throw Failure.usage("--cluster-by is for Fabric, and this server is SQL Server");
    }
    TypeSystem types = TypeSystem.of(engine);
    // Kept, so that a retry does not read the whole source for it again.
    if (inferred == null) {
      boolean moreToCome = plan.safety().series() != null && !plan.writing().recreate();
      inferred = plan.shape().newColumns(existing, plan.parts(), moreToCome, types, cancellation);
    }
    Names present = new Names(existing.stream().map(Column::name).toList());
    return inferred.stream()
        .filter(column -> present.matches(column.name()).isEmpty())
        .filter(column -> !column.name().equals(Merge.DELETED))
        .toList();
  }

  private void create(Session session, Catalog catalog, String statement) {
    if (!name.schema().equals(engine.defaultSchema())) {
      makeUnlessTaken(() -> madeSchema |= catalog.createSchema(name.schema()));
    }
    // Noted first, since the reply may be lost. A name that is taken may be an earlier try's work.
    boolean triedBefore = madeTable;
    madeTable = true;
    madeTable = makeUnlessTaken(() -> session.execute(statement)) || triedBefore;
  }

  /** Returns false if another session got there first. */
  private static boolean makeUnlessTaken(Runnable making) {
    try {
      making.run();
      return true;
    } catch (Failure failure) {
      if (!NAME_TAKEN.contains(ServerErrors.number(failure))) {
        throw failure;
      }
      return false;
    }
  }

  /** The statement that makes the table anew for an overwrite, or nothing. */
  String recreation() {
    return recreation;
  }

  /**
   * Runs statements that work through that many bytes, and then refuses a table that is not the one
   * that the rows were encoded for. The transaction's locks keep the answer true until its commit.
   */
  void checkUnchanged(Session session, String statements, long bytes) {
    Query<Optional<Table>> now = lookup().after(statements);
    session.ask(bytes, List.of(now));
    checkUnchanged(now.answer());
  }

  /** The same for what a {@link #lookup} has found. */
  public void checkUnchanged(Optional<Table> now) {
    if (!now.equals(Optional.ofNullable(described))) {
      throw new Failure(
          ErrorCode.TARGET_CHANGED, "table " + name + " was altered or dropped during the load");
    }
  }

  public void announce(Notices notices) {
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
   * Drops what was made, unless somebody has put values there. Returns false if that failed.
   *
   * @param alone gives a condition that holds if no other load is at work on the table
   */
  public boolean undo(Tidying tidying, Function<Session, String> alone) {
    if (!madeSchema && !madeTable && madeColumns.isEmpty()) {
      return true;
    }
    Runnable undo = () -> undo(tidying.sessions().main(), alone.apply(tidying.sessions().main()));
    // Once more even after a lasting error, which may have come after the drop.
    return tidying.tryTo(undo) || tidying.tryTo(0, undo);
  }

  private void undo(Session session, String alone) {
    List<String> present =
        new Catalog(session, engine).find(name).map(Table::columnNames).orElse(List.of());
    List<String> columns = madeColumns.stream().filter(present::contains).toList();
    if (madeTable && !present.isEmpty()) {
      dropIfUnused(session, alone, "1 = 1", "DROP TABLE " + name.sql());
    } else if (!columns.isEmpty()) {
      dropIfUnused(
          session,
          alone,
          columns.stream().map(c -> Sql.name(c) + " IS NOT NULL").collect(joining(" OR ")),
          "ALTER TABLE " + name.sql() + " DROP COLUMN " + Sql.names(columns) + ", " + LOCK_COLUMN);
    }
    if (madeSchema) {
      session.execute(
          "IF NOT EXISTS (SELECT 1 FROM sys.objects WHERE schema_id = SCHEMA_ID(%s)) DROP SCHEMA IF EXISTS %s"
              .formatted(Sql.literal(name.schema()), Sql.name(name.schema())));
    }
  }

  /** Locks the table before it looks, or the drop could wait for a writer and take its rows. */
  private void dropIfUnused(Session session, String alone, String usedRow, String drop) {
    String unused = "NOT EXISTS (SELECT 1 FROM " + name.sql() + " WHERE " + usedRow + ")";
    Transaction dropping =
        Transaction.begin(engine)
            .then("ALTER TABLE " + name.sql() + " ADD " + LOCK_COLUMN + " bit NULL")
            .require(unused, Transaction.Check.ROW_COUNT, "The table is in use")
            .then(drop);
    try {
      session.execute("IF " + alone + " BEGIN " + dropping.committed() + "END");
    } catch (Failure failure) {
      if (!Transaction.Check.ROW_COUNT.stopped(failure)) {
        throw failure;
      }
    }
  }
}
