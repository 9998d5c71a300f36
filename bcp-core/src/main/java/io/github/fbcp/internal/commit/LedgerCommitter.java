package io.github.fbcp.internal.commit;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.server.Engine;
import io.github.fbcp.internal.server.ServerErrors;
import io.github.fbcp.internal.server.Session;
import io.github.fbcp.internal.type.Digests;
import io.github.fbcp.internal.type.TableName;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Commits under a claim, with a row in the ledger. */
public final class LedgerCommitter implements Committer {
  /** Something that was being made appeared, or something that was there went. */
  private static final Set<Integer> RACES = Set.of(2714, 2759, 208, 3701);

  private static final Set<Integer> NO_RIGHT = Set.of(229, 230, 262, 2760, 15247, 15151);
  private static final int MOST_RACES = 5;

  private final Engine engine;
  private final Run run;
  private final Ledger ledger;
  private final Claim claim;
  private final Claim targetClaim;

  public LedgerCommitter(Engine engine, Run run) {
    this.engine = engine;
    this.run = run;
    ledger = new Ledger(engine, run);
    claim = new Claim(engine, run.table("claim", ""), run.runId());
    targetClaim = new Claim(engine, targetClaim(run.target()), run.runId());
  }

  static TableName targetClaim(TableName target) {
    // Names may ignore case, and sharing a claim needlessly does no harm.
    return new TableName(
        Ledger.SCHEMA, "target_" + Digests.of(target.toString().toLowerCase(Locale.ROOT)));
  }

  /** Whether {@link #start} failed for want of the right to make or write our tables. */
  public static boolean lacksRights(Failure failure) {
    return NO_RIGHT.contains(ServerErrors.number(failure));
  }

  /**
   * Takes the claim, and only then reads what earlier runs did under it.
   *
   * @param rewrites whether the load will overwrite or merge
   */
  public List<Ledger.Recorded> start(Session session, boolean rewrites, boolean withFiles) {
    for (int race = 1; ; race++) {
      String sql =
          ledger.ensure()
              + claim.ensure()
              + (rewrites ? targetClaim.ensure() : "")
              + claim.take()
              + insert(Entry.of(Entry.Event.START, "", ""))
              + ledger.selectState(withFiles);
      try {
        return session.query("IF @@TRANCOUNT > 0 ROLLBACK;\n" + sql, Ledger::read);
      } catch (Failure failure) {
        if (race == MOST_RACES || !RACES.contains(ServerErrors.number(failure))) {
          throw failure;
        }
      }
    }
  }

  private String insert(Entry entry) {
    return ledger.variables() + ";\n" + ledger.inserts(List.of(entry), 0).get(0) + ";\n";
  }

  /** Begins a transaction that no other overwrite or merge of the target can overlap. */
  public Transaction beginRewrite() {
    Transaction transaction = Transaction.begin(engine);
    targetClaim.lock(transaction);
    return transaction;
  }

  @Override
  public void commit(
      Session session, Transaction changes, List<Entry> entries, long rowsAdded, long bytes) {
    changes.then(ledger.variables());
    ledger.inserts(entries, rowsAdded).forEach(changes::then);
    claim.advance(changes);
    session.query(changes.committed(), bytes, row -> true);
  }

  @Override
  public Settled settle(Session session, long step) {
    List<Long> found =
        session.query(claim.fence() + ledger.selectLanded(step), row -> row.getLong(1));
    return new Settled(found.get(1) > 0, found.get(0) > 0);
  }

  @Override
  public String unrecordedRows() {
    return ledger.unrecordedRows();
  }

  public String aloneAtTarget() {
    return ledger.aloneAtTarget();
  }

  /** Drops the tables and the claim, and records the failure that ended the run, if one did. */
  public void end(Session session, Collection<TableName> workTables, @Nullable Failure failure) {
    session.execute(
        (failure == null ? "" : insert(Entry.of(Entry.Event.FAILURE, "", failure.code().name())))
            + WorkTables.drop(workTables)
            + claim.release());
  }

  /** The work tables of this claim that exist now, whichever run made them. */
  public List<TableName> workTables(Session session) {
    return session.query(
        "SELECT name FROM sys.tables WHERE schema_id = SCHEMA_ID(N'%s') AND name LIKE N'%s%%'"
            .formatted(Ledger.SCHEMA, run.table("work", "").table()),
        row -> new TableName(Ledger.SCHEMA, row.getString(1)));
  }
}
