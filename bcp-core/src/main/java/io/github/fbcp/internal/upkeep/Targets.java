package io.github.fbcp.internal.upkeep;

import io.github.fbcp.internal.commit.Ledger;
import io.github.fbcp.internal.commit.LedgerCommitter;
import io.github.fbcp.internal.server.Session;
import io.github.fbcp.internal.type.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Which of the tables that have been loaded are gone. A login that cannot see all finds none gone.
 */
final class Targets {
  private final Map<TableName, List<String>> namesByClaim = new HashMap<>();
  private final Set<Integer> droppedObjects = new HashSet<>();
  private final Set<TableName> claimsOfTables = new HashSet<>();
  private final boolean seesAll;

  /** The ledger is read first, or a table made in between would seem to be gone. */
  Targets(Session session) {
    session.query(
        "SELECT DISTINCT target FROM " + Ledger.TABLE.sql(),
        row ->
            namesByClaim
                .computeIfAbsent(
                    LedgerCommitter.targetClaim(TableName.parse(row.getString(1))),
                    claim -> new ArrayList<>())
                .add(row.getString(1)));
    seesAll =
        session.number(
                "SELECT HAS_PERMS_BY_NAME(QUOTENAME(DB_NAME()), 'DATABASE', 'VIEW DEFINITION')")
            == 1;
    if (seesAll) {
      droppedObjects.addAll(
          session.query(
              "SELECT DISTINCT target_object FROM " + Ledger.TABLE.sql() + " WHERE event = 'FILE'",
              row -> row.getInt(1)));
      session.query(
          "SELECT SCHEMA_NAME(schema_id), name, object_id FROM sys.objects WHERE type IN ('U', 'V', 'SN')",
          row -> {
            claimsOfTables.add(
                LedgerCommitter.targetClaim(new TableName(row.getString(1), row.getString(2))));
            return droppedObjects.remove(row.getInt(3));
          });
    }
  }

  /** Whether the table that a target claim stands for is gone. */
  boolean isGone(TableName claim) {
    return seesAll && !claimsOfTables.contains(claim);
  }

  /** How the ledger spells the table that a target claim stands for. */
  List<String> recordedNames(TableName claim) {
    return namesByClaim.getOrDefault(claim, List.of());
  }

  /** The object ids of the dropped tables whose files the ledger lists. */
  Set<Integer> droppedObjects() {
    return droppedObjects;
  }
}
