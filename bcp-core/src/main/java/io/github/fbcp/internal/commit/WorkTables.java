package io.github.fbcp.internal.commit;

import static java.util.stream.Collectors.joining;

import io.github.fbcp.internal.route.SpareTables;
import io.github.fbcp.internal.server.Catalog;
import io.github.fbcp.internal.server.Ddl;
import io.github.fbcp.internal.server.Query;
import io.github.fbcp.internal.server.Session;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.Sql;
import io.github.fbcp.internal.type.Table;
import io.github.fbcp.internal.type.TableName;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Makes a table for each attempt at a batch, so that what a failed attempt left is never read. */
public final class WorkTables implements SpareTables {
  private final Run run;
  private final Set<TableName> made = ConcurrentHashMap.newKeySet();

  public WorkTables(Run run) {
    this.run = run;
  }

  /** It is permanent and committed at once: Fabric takes no bulk copy into any other kind. */
  @Override
  public TableName create(Session session, List<Column> columns) {
    TableName name = run.newWorkTable();
    made.add(name);
    session.execute(Ddl.createNullable(name, columns, List.of()));
    return name;
  }

  /** The work tables under the claim, whichever run made them. */
  public Query<List<TableName>> existing() {
    return Query.of(
        "SELECT name FROM sys.tables WHERE schema_id = SCHEMA_ID(N'%s') AND name LIKE N'%s%%'"
            .formatted(Ledger.SCHEMA, run.table("work", "").table()),
        row -> new TableName(Ledger.SCHEMA, row.getString(1)),
        names -> names);
  }

  /** Takes on the dropping of tables that earlier runs have left. */
  public void adopt(List<TableName> tables) {
    made.addAll(tables);
  }

  /** The tables that this run may have made or has adopted, other than these. */
  List<TableName> allBut(List<WorkTable> kept) {
    Set<TableName> others = new HashSet<>(made);
    kept.forEach(table -> others.remove(table.name()));
    return List.copyOf(others);
  }

  public void dropAllBut(Session session, List<WorkTable> kept) {
    List<TableName> others = allBut(kept);
    if (!others.isEmpty()) {
      session.execute(drop(others));
      others.forEach(made::remove);
    }
  }

  public static String drop(Collection<TableName> tables) {
    return tables.stream()
        .map(table -> "DROP TABLE IF EXISTS " + table.sql() + ";\n")
        .collect(joining());
  }

  /**
   * The tables of one staging as the ledger keeps them, after the position that they start from.
   */
  public static String describe(long from, List<WorkTable> tables) {
    return from
        + tables.stream()
            .map(table -> " " + table.name().table() + ":" + table.rows())
            .collect(joining());
  }

  /** The position that a staging in the ledger starts from. */
  public static long start(Entry staging) {
    return Long.parseLong(staging.detail().split(" ", -1)[0]);
  }

  /** The tables of a staging in the ledger, or nothing if one of them is gone. */
  public static Optional<List<WorkTable>> find(Entry staging, Catalog catalog, Table target) {
    List<WorkTable> tables = new ArrayList<>();
    for (String described : Arrays.stream(staging.detail().split(" ", -1)).skip(1).toList()) {
      int colon = described.indexOf(':');
      Table found =
          catalog.find(new TableName(Ledger.SCHEMA, described.substring(0, colon))).orElse(null);
      if (found == null) {
        return Optional.empty();
      }
      List<String> names = found.columnNames();
      List<Column> columns =
          target.columns().stream().filter(column -> names.contains(column.name())).toList();
      tables.add(
          new WorkTable(found.name(), columns, Long.parseLong(described.substring(colon + 1))));
    }
    return Optional.of(tables);
  }

  /** A query for all the rows of tables that have the same columns. */
  static String union(List<WorkTable> tables) {
    String columns = Sql.names(names(tables));
    return tables.stream()
        .map(table -> "SELECT " + columns + " FROM " + table.name().sql())
        .collect(joining(" UNION ALL "));
  }

  /** Stops the transaction unless the tables hold as many rows as were sent. */
  static void requireRows(Transaction transaction, List<WorkTable> tables) {
    requireRows(transaction, "(SELECT COUNT_BIG(*) FROM (" + union(tables) + ") s)", tables);
  }

  /** The same, by an expression that has counted them. */
  static void requireRows(Transaction transaction, String count, List<WorkTable> tables) {
    transaction.require(
        count + " = " + rows(tables),
        Transaction.Check.ROW_COUNT,
        "The work tables do not hold the rows that were sent");
  }

  static List<String> names(List<WorkTable> tables) {
    return tables.get(0).columnNames();
  }

  public static long rows(List<WorkTable> tables) {
    return tables.stream().mapToLong(WorkTable::rows).sum();
  }
}
