package io.github.fbcp.local.engine.write;

import io.github.fbcp.local.engine.bind.Binder;
import io.github.fbcp.local.engine.bind.Field;
import io.github.fbcp.local.engine.bind.Relation;
import io.github.fbcp.local.engine.bind.Scope;
import io.github.fbcp.local.engine.bind.Sources;
import io.github.fbcp.local.engine.store.Catalog;
import io.github.fbcp.local.engine.store.Dialect;
import io.github.fbcp.local.engine.store.Locks.Mode;
import io.github.fbcp.local.engine.store.Table;
import io.github.fbcp.local.engine.store.TableColumn;
import io.github.fbcp.local.sql.Name;
import io.github.fbcp.local.sql.Query;
import io.github.fbcp.local.sql.Statement;
import io.github.fbcp.local.type.Column;
import io.github.fbcp.local.type.Kind;
import io.github.fbcp.local.type.SqlError;
import io.github.fbcp.local.type.SqlType;
import io.github.fbcp.local.type.Temporals;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Creates and drops schemas and tables. */
public record Definitions(Binder binder) {
  public void apply(Statement.Definition statement) {
    if (statement instanceof Statement.CreateSchema create) {
      createSchema(create.name());
    } else if (statement instanceof Statement.DropSchema drop) {
      dropSchema(drop.name(), drop.ifExists());
    } else if (statement instanceof Statement.CreateTable create) {
      createTable(create);
    } else if (statement instanceof Statement.DropTable drop) {
      dropTable(drop.table(), drop.ifExists());
    } else if (statement instanceof Statement.OnStatistics statistics) {
      new Statistics(binder).apply(statistics);
    } else {
      new Alterations(binder).apply(statement);
    }
  }

  /** Runs CREATE TABLE AS SELECT, and returns its count of rows. */
  public long createAs(Name name, Query query, List<String> clusterBy) {
    if (!dialect().isFabric()) {
      throw new SqlError(
          156,
          15,
          1,
          "Incorrect syntax near the keyword 'AS'. SQL Server has SELECT INTO instead.");
    }
    return createFrom(name, query, clusterBy);
  }

  /** Makes a table of a query's result, and returns its count of rows. */
  public long createFrom(Name name, Query query, List<String> clusterBy) {
    Table empty = emptyTable(name);
    Relation relation = binder.query(query, Scope.EMPTY);
    boolean keepsIdentity =
        query.branches().size() == 1 && query.branches().get(0).from() instanceof Query.Named;
    List<TableColumn> columns = new ArrayList<>();
    for (Field field : relation.fields()) {
      if (field.name().isEmpty()) {
        throw new SqlError(
            1038,
            15,
            5,
            "An object or column name is missing or empty. Verify that each column has a name.");
      }
      TableColumn identity = keepsIdentity && field.column().identity() ? field.origin() : null;
      Column column =
          new Column(
              field.name(),
              field.value().type(),
              field.value().nullable(),
              identity != null,
              false);
      columns.add(
          new TableColumn(
              columns.size() + 1,
              column,
              null,
              identity == null ? 1 : identity.seed(),
              identity == null ? 1 : identity.increment()));
    }
    Table table =
        clustered(
            new ColumnDesign(binder).checked(empty.withColumns(empty.storage(), columns)),
            clusterBy);
    binder.transaction().create(table);
    Target target = new Target(binder, table);
    long count = new Inserts(binder).insertQuery(target, columns, query, relation);
    target.passIdentities(target.parts());
    return count;
  }

  static SqlError alreadyExists(String name) {
    return new SqlError(
        2714, 16, 6, "There is already an object named '" + name + "' in the database.");
  }

  /** Locks a name that a table is about to take. */
  void reserve(Name name) {
    if (dialect().isFabric()) {
      FabricRules.checkName(name.last(), false);
    }
    if (binder.sources().find(name, Mode.MODIFY).isPresent()) {
      throw alreadyExists(name.last());
    }
  }

  private void createTable(Statement.CreateTable create) {
    Table empty = emptyTable(create.table());
    if (dialect().isFabric() && !create.elements().keys().isEmpty()) {
      throw FabricRules.unsupportedKeyword(
          create.elements().keys().get(0).primary() ? "PRIMARY KEY" : "UNIQUE");
    }
    binder
        .transaction()
        .create(
            clustered(
                new ColumnDesign(binder).extend(empty, empty.storage(), create.elements()),
                create.clusterBy()));
  }

  private Table emptyTable(Name name) {
    requireOwner("CREATE TABLE");
    String written = Sources.schemaOf(name, dialect());
    binder.transaction().lockSchema(written, Mode.WRITE);
    Catalog catalog = binder.transaction().view();
    String schema =
        catalog
            .schemaId(written, dialect())
            .filter(catalog::takesTables)
            .map(catalog.schemas()::get)
            .orElseThrow(() -> missingSchema(written));
    reserve(name);
    binder
        .transaction()
        .change(
            latest -> {
              if (latest.schemaId(schema, dialect()).isEmpty()) {
                throw missingSchema(schema);
              }
              return latest;
            });
    LocalDateTime now = (LocalDateTime) Temporals.now(SqlType.of(Kind.DATETIME));
    long id = binder.counters().nextId();
    return new Table(id, schema, name.last(), now, id, List.of(), List.of(), List.of(), List.of());
  }

  private Table clustered(Table table, List<String> clusterBy) {
    if (!dialect().isFabric() && !clusterBy.isEmpty()) {
      throw SqlError.syntaxNear("CLUSTER");
    }
    List<TableColumn> columns =
        clusterBy.stream().map(name -> new ColumnDesign(binder).existing(table, name)).toList();
    FabricRules.checkClustering(columns);
    return table.withClusterBy(columns.stream().map(TableColumn::id).toList());
  }

  private void dropTable(Name name, boolean ifExists) {
    Optional<Table> table = binder.sources().find(name, Mode.MODIFY);
    if (table.isPresent() ? !binder.isOwner() : !ifExists) {
      throw new SqlError(
          3701,
          11,
          5,
          "Cannot drop the table '"
              + name
              + "', because it does not exist or you do not have permission.");
    }
    table.ifPresent(found -> binder.transaction().change(catalog -> catalog.without(found)));
  }

  private void createSchema(String name) {
    requireOwner("CREATE SCHEMA");
    if (dialect().isFabric()) {
      FabricRules.checkName(name, true);
    }
    binder.transaction().lockSchema(name, Mode.MODIFY);
    long id = binder.counters().nextId();
    binder
        .transaction()
        .change(
            catalog -> {
              if (catalog.schemaId(name, dialect()).isPresent()) {
                throw alreadyExists(name);
              }
              return catalog.withSchema(id, name);
            });
  }

  private void dropSchema(String name, boolean ifExists) {
    binder.transaction().lockSchema(name, Mode.MODIFY);
    Optional<Long> found = binder.transaction().view().schemaId(name, dialect());
    if (found.isEmpty() && ifExists) {
      return;
    }
    long id =
        found
            .filter(
                schema -> binder.isOwner() && !binder.transaction().view().isBuiltInSchema(schema))
            .orElseThrow(
                () ->
                    new SqlError(
                        15151,
                        "Cannot drop the schema '"
                            + name
                            + "', because it does not exist or you do not have permission."));
    binder
        .transaction()
        .change(
            catalog -> {
              for (Table table : catalog.tables().values()) {
                if (dialect().same(table.schema(), name)) {
                  throw new SqlError(
                      3729,
                      "Cannot drop schema '"
                          + name
                          + "' because it is being referenced by object '"
                          + table.name()
                          + "'.");
                }
              }
              return catalog.withoutSchema(id);
            });
  }

  private void requireOwner(String permission) {
    if (!binder.isOwner()) {
      throw new SqlError(
          262,
          14,
          1,
          permission + " permission denied in database '" + dialect().database() + "'.");
    }
  }

  private static SqlError missingSchema(String name) {
    return new SqlError(
        2760,
        "The specified schema name \""
            + name
            + "\" either does not exist or you do not have permission to use it.");
  }

  private Dialect dialect() {
    return binder.dialect();
  }
}
