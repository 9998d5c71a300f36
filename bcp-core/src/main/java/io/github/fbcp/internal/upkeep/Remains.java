package io.github.fbcp.internal.upkeep;

import io.github.fbcp.Cleaning;
import io.github.fbcp.internal.commit.Ledger;
import io.github.fbcp.internal.commit.Transaction;
import io.github.fbcp.internal.commit.WorkTables;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.server.Engine;
import io.github.fbcp.internal.server.Session;
import io.github.fbcp.internal.type.Sql;
import io.github.fbcp.internal.type.TableName;
import io.github.fbcp.internal.upkeep.OwnTables.Own;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The tables of one claim key, and what the ledger says of the runs that made them.
 *
 * @param holder what the claim held when it was read, if it had a row
 * @param runs the latest last
 * @param stagings the ledger's lists of the work tables that have not been published
 */
record Remains(
    String key,
    List<Own> tables,
    Optional<Holder> holder,
    List<PastRun> runs,
    List<String> stagings) {

  /** A claim's row. */
  record Holder(String owner, long turn) {}

  /** A run under the key. It has ended if it recorded its last commit or its failure. */
  record PastRun(String runId, String loadId, String target, Duration idle, boolean ended) {}

  Optional<TableName> claim() {
    return tables.stream().filter(table -> table.is("claim")).map(Own::name).findAny();
  }

  /** The time since the last ledger row or the last new table. */
  Duration idle() {
    return Collections.min(
        Stream.concat(tables.stream().map(Own::age), runs.stream().map(PastRun::idle)).toList());
  }

  /** Only the claim's owner can commit, so no other run matters, whenever it started. */
  boolean mayBeRunning(Duration olderThan) {
    String owner = holder.map(Holder::owner).orElse("");
    return idle().compareTo(olderThan) < 0
        && claim().isPresent()
        && runs.stream().noneMatch(run -> run.ended && run.runId.equals(owner));
  }

  /** The tables that may go. Good batches wait for a rerun until the load is abandoned. */
  List<TableName> unneeded(Duration olderThan) {
    boolean abandoned = idle().compareTo(olderThan) >= 0;
    return mayBeRunning(olderThan)
        ? List.of()
        : tables.stream().map(Own::name).filter(table -> abandoned || !isStaged(table)).toList();
  }

  private boolean isStaged(TableName table) {
    return stagings.stream().anyMatch(staging -> staging.contains(table.table()));
  }

  Cleaning.Leftover leftover(TableName table) {
    return new Cleaning.Leftover(
        table.toString(),
        runs.stream().map(PastRun::loadId).reduce((earlier, later) -> later),
        idle());
  }

  /**
   * Drops the claim, which shuts out any run that is alive after all, and then these tables.
   * Returns false, having dropped nothing, if a run has taken or moved the claim since it was read.
   */
  boolean drop(Session session, Engine engine, List<TableName> unneeded) {
    String claim = new TableName(Ledger.SCHEMA, "claim_" + key).sql();
    String missing = "OBJECT_ID(" + Sql.literal(claim) + ") IS NULL";
    String unmoved =
        "NOT EXISTS (SELECT 1 FROM "
            + claim
            + holder
                .map(
                    seen ->
                        " WHERE owner <> " + Sql.literal(seen.owner) + " OR turn <> " + seen.turn)
                .orElse("")
            + ")";
    // The update makes this transaction wait for, or conflict with, a run that is taking the claim.
    String dropClaim =
        Transaction.begin(engine)
            .then("UPDATE " + claim + " SET turn = turn")
            .require(unmoved, Transaction.Check.CLAIM_HELD, "A run has taken the claim")
            .then("DROP TABLE " + claim)
            .committed();
    List<TableName> workTables = new ArrayList<>(unneeded);
    claim().ifPresent(workTables::remove);
    try {
      return !session
          .query(
              "IF NOT (%s) IF %s BEGIN %s END; IF %1$s BEGIN %s SELECT 1 END"
                  .formatted(missing, unmoved, dropClaim, WorkTables.drop(workTables)),
              row -> true)
          .isEmpty();
    } catch (Failure failure) {
      if (Transaction.Check.CLAIM_HELD.stopped(failure)) {
        return false;
      }
      throw failure;
    }
  }
}
