package io.github.fbcp.internal.commit;

import io.github.fbcp.internal.server.Engine;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.Sql;
import io.github.fbcp.internal.type.TableName;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The statements that move work tables' rows into the target, and check their count. */
public final class Publication {
  /** Few enough that one statement's row count fits in an int. */
  private static final int TABLES_PER_INSERT = 10;

  private Publication() {}

  public static void append(Transaction transaction, TableName target, List<WorkTable> tables) {
    Map<List<Column>, List<WorkTable>> byColumns =
        tables.stream()
            .collect(
                Collectors.groupingBy(WorkTable::columns, LinkedHashMap::new, Collectors.toList()));
    for (List<WorkTable> alike : byColumns.values()) {
      for (int from = 0; from < alike.size(); from += TABLES_PER_INSERT) {
        List<WorkTable> some =
            alike.subList(from, Math.min(alike.size(), from + TABLES_PER_INSERT));
        insert(
            transaction,
            target,
            some,
            WorkTables.union(some),
            () -> WorkTables.requireRows(transaction, "@@ROWCOUNT", some));
      }
    }
  }

  /** Empties the target, keeping the table and so its grants. */
  public static void clear(Transaction transaction, TableName target, Engine engine) {
    // On SQL Server, TRUNCATE needs more rights, fails on a referenced table and resets identity.
    transaction.then((engine.fabric() ? "TRUNCATE TABLE " : "DELETE FROM ") + target.sql());
  }

  /** Takes the query for the rows, and what to add straight after the INSERT. */
  static void insert(
      Transaction transaction,
      TableName target,
      List<WorkTable> tables,
      String query,
      Runnable afterInsert) {
    boolean identity = hasIdentity(tables.get(0).columns());
    if (identity) {
      transaction.then("SET IDENTITY_INSERT " + target.sql() + " ON");
    }
    transaction.then(
        "INSERT INTO " + target.sql() + " (" + Sql.names(WorkTables.names(tables)) + ") " + query);
    afterInsert.run();
    if (identity) {
      transaction.then("SET IDENTITY_INSERT " + target.sql() + " OFF");
    }
  }

  public static boolean hasIdentity(List<Column> columns) {
    return columns.stream().anyMatch(column -> column.origin() == Column.Origin.IDENTITY);
  }
}
