package io.github.fbcp.local.engine.write;

import io.github.fbcp.local.engine.bind.Binder;
import io.github.fbcp.local.engine.bind.Bound;
import io.github.fbcp.local.engine.store.Contents;
import io.github.fbcp.local.engine.store.Counters;
import io.github.fbcp.local.engine.store.Locks.Mode;
import io.github.fbcp.local.engine.store.Part;
import io.github.fbcp.local.engine.store.Parts;
import io.github.fbcp.local.engine.store.Storage;
import io.github.fbcp.local.engine.store.Table;
import io.github.fbcp.local.engine.store.TableColumn;
import io.github.fbcp.local.sql.Name;
import io.github.fbcp.local.sql.Statement;
import io.github.fbcp.local.type.SqlError;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Changes a table that exists: ALTER TABLE, TRUNCATE TABLE and sp_rename. */
record Alterations(Binder binder) {
  /** Finds a table for a statement that needs the right to alter it. */
  static Table owned(Name name, Mode mode, int error, Binder binder) {
    Optional<Table> table = binder.sources().find(name, mode);
    if (table.isEmpty() || !binder.isOwner()) {
      throw new SqlError(
          table.isEmpty() ? error : 1088,
          "Cannot find the object \""
              + name
              + "\" because it does not exist or you do not have permissions.");
    }
    return table.get();
  }

  void apply(Statement.Definition statement) {
    if (statement instanceof Statement.Truncate truncate) {
      truncate(owned(truncate.table(), Mode.MODIFY, 4701, binder));
    } else if (statement instanceof Statement.AddToTable add) {
      add(owned(add.table(), Mode.MODIFY, 4902, binder), add.elements());
    } else if (statement instanceof Statement.DropColumns drop) {
      dropColumns(owned(drop.table(), Mode.MODIFY, 4902, binder), drop);
    } else if (statement instanceof Statement.DropConstraint drop) {
      dropConstraint(owned(drop.table(), Mode.MODIFY, 4902, binder), drop);
    } else if (statement instanceof Statement.Rename rename) {
      rename(rename);
    }
  }

  private void truncate(Table table) {
    if (new Capturing(new Target(binder, table)).isOn()) {
      throw new SqlError(
          4711,
          "Cannot truncate table '"
              + table.name()
              + "' because it is published for replication or enabled for Change Data Capture.");
    }
    binder
        .transaction()
        .write(table, Contents.Write.REWRITE, new Target(binder, table).parts(), Parts.NONE);
    if (!binder.dialect().isFabric() && table.identity().isPresent()) {
      Counters counters = binder.counters();
      Long last = counters.lastIdentity(table);
      counters.setIdentity(table, null);
      binder.transaction().onRollback(() -> counters.setIdentity(table, last));
    }
  }

  private void add(Table table, Statement.Elements elements) {
    boolean newColumns = !elements.columns().isEmpty();
    Table extended =
        new ColumnDesign(binder)
            .extend(table, newColumns ? binder.counters().nextId() : table.storage(), elements);
    for (TableColumn column :
        extended.columns().subList(table.columns().size(), extended.columns().size())) {
      if (binder.dialect().isFabric() && !column.isNullable()) {
        throw new SqlError(24735, "Only nullable columns can be added to an existing table.");
      }
      boolean filled =
          column.isNullable()
              || column.hasDefault()
              || column.isIdentity()
              || column.isRowVersion();
      if (!filled && new Target(binder, table).parts().total() > 0) {
        throw new SqlError(
            4901,
            "ALTER TABLE only allows columns to be added that can contain nulls or have a default, unless the table is empty. Column '"
                + column.name()
                + "' does not.");
      }
    }
    if (newColumns) {
      rebuild(table, extended);
    } else {
      redefine(extended);
    }
    Target target = new Target(binder, extended);
    for (Table.Key key : extended.keys().subList(table.keys().size(), extended.keys().size())) {
      if (key.enforced() && target.hasDuplicates(key, target.parts())) {
        throw new SqlError(
            1505,
            "The constraint '"
                + key.name()
                + "' cannot be created, because a duplicate key was found in '"
                + table
                + "'.");
      }
    }
  }

  private void dropColumns(Table table, Statement.DropColumns drop) {
    List<TableColumn> kept = new ArrayList<>(table.columns());
    for (String name : drop.columns()) {
      TableColumn column = table.column(name, binder.dialect()).orElse(null);
      if (column == null && !drop.ifExists()) {
        throw new SqlError(
            4924,
            "ALTER TABLE DROP COLUMN failed because column '"
                + name
                + "' does not exist in table '"
                + table.name()
                + "'.");
      }
      if (column != null
          && (column.hasDefault()
              || table.clusterBy().contains(column.id())
              || table.statistics().stream().anyMatch(each -> each.column() == column.id())
              || table.keys().stream().anyMatch(key -> key.columns().contains(column.id())))) {
        throw new SqlError(
            5074,
            "A key, a default, a statistics object or the table's clustering is dependent on column '"
                + name
                + "'.");
      }
      kept.remove(column);
    }
    rebuild(
        table,
        new ColumnDesign(binder).checked(table.withColumns(binder.counters().nextId(), kept)));
  }

  private void dropConstraint(Table table, Statement.DropConstraint drop) {
    List<Table.Key> kept =
        table.keys().stream()
            .filter(key -> !binder.dialect().same(key.name(), drop.name()))
            .toList();
    if (kept.size() == table.keys().size() && !drop.ifExists()) {
      throw new SqlError(3728, "'" + drop.name() + "' is not a constraint.");
    }
    redefine(table.withKeys(kept));
  }

  private void rename(Statement.Rename rename) {
    String newName = rename.newName();
    List<String> parts = rename.object().parts();
    boolean column = rename.kind().equals("COLUMN") && parts.size() > 1;
    if (newName.isEmpty()
        || newName.length() > 128
        || !(column || rename.kind().isEmpty() || rename.kind().equals("OBJECT"))) {
      throw new SqlError(
          15249,
          11,
          1,
          "sp_rename takes a table or a column, a new name of 1 to 128 characters, and OBJECT or COLUMN.");
    }
    Table table =
        owned(
            column ? new Name(parts.subList(0, parts.size() - 1)) : rename.object(),
            Mode.MODIFY,
            15225,
            binder);
    if (column) {
      ColumnDesign design = new ColumnDesign(binder);
      TableColumn old = design.existing(table, rename.object().last());
      redefine(
          design.checked(
              table.withColumns(
                  table.storage(),
                  table.columns().stream()
                      .map(each -> each.equals(old) ? old.renamed(newName) : each)
                      .toList())));
      return;
    }
    if (!binder.dialect().same(table.name(), newName)) {
      new Definitions(binder).reserve(new Name(List.of(table.schema(), newName)));
    }
    redefine(table.withName(newName));
  }

  private void redefine(Table table) {
    binder.transaction().change(catalog -> catalog.with(table));
  }

  /** Copies the rows into the storage of a table that has other columns. */
  private void rebuild(Table old, Table table) {
    Contents contents = binder.transaction().view().contents(old);
    SqlError conflict = binder.transaction().conflict(old);
    binder
        .transaction()
        .change(
            catalog -> {
              if (!catalog.contents(old).isUnchangedSince(contents)) {
                throw conflict;
              }
              return catalog;
            });
    binder.transaction().create(table);
    Target target = new Target(binder, table);
    String values =
        target.selectList(
            column -> {
              if (old.columns().contains(column)) {
                return Bound.of(column.physicalName(), column.type(), true);
              }
              return column.isNullable()
                  ? Bound.constant(null, column.type())
                  : target.fillerSql(column);
            });
    Part copy =
        target.newPart(
            "SELECT " + values + " FROM (" + Storage.scan(old, contents.parts().ids(), 0) + ")",
            contents.parts().discarded());
    binder.transaction().write(table, Contents.Write.INSERT, Parts.NONE, Parts.of(copy));
  }
}
