package io.github.fbcp.internal.commit;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.server.Engine;
import io.github.fbcp.internal.server.Query;
import io.github.fbcp.internal.server.ServerErrors;
import io.github.fbcp.internal.server.Session;
import io.github.fbcp.internal.server.Sessions;
import io.github.fbcp.internal.type.Digests;
import io.github.fbcp.internal.type.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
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
  private final WorkTables workTables;
  private boolean ended;
  private OptionalLong endlessFrom = OptionalLong.empty();

  public LedgerCommitter(Engine engine, Run run) {
    this.engine = engine;
    this.run = run;
    ledger = new Ledger(engine, run);
    claim = new Claim(engine, run.claimTable(), run.runId());
    targetClaim = new Claim(engine, targetClaim(run.target()), run.runId());
    workTables = new WorkTables(run);
  }

  public static TableName targetClaim(TableName target) {
    return new TableName(Ledger.SCHEMA, "target_" + Digests.of(Run.folded(target)));
  }

  public Ledger ledger() {
    return ledger;
  }

  /** The tables that go when the run ends. */
  public WorkTables workTables() {
    return workTables;
  }

  /** Whether {@link #start} failed for want of the right to make or write our tables. */
  public static boolean lacksRights(Failure failure) {
    return NO_RIGHT.contains(ServerErrors.number(failure));
  }

  /**
   * The statements that take the claim. What earlier runs did under it must be read after them.
   *
   * @param rewrites whether the load will overwrite or merge
   * @param makesTarget whether to do so even if there is no target
   */
  public String opening(boolean rewrites, boolean makesTarget) {
    String claiming =
        claim.ensure()
            + (rewrites ? targetClaim.ensure() : "")
            + claim.take()
            + insert(Entry.START);
    String all = ledger.ensure() + when(ledger.isKnownFormat(), claiming);
    return Transaction.ROLL_BACK + (makesTarget ? all : when(Ledger.exists(run.target()), all));
  }

  /** Runs queries that hold an {@link #opening}, again if it raced another run's. */
  public static void start(Session session, List<Query<?>> queries) {
    despiteRaces(() -> session.ask(0, queries));
  }

  private static void despiteRaces(Runnable work) {
    for (int race = 1; ; race++) {
      try {
        work.run();
        return;
      } catch (Failure failure) {
        if (race == MOST_RACES || !RACES.contains(ServerErrors.number(failure))) {
          throw failure;
        }
      }
    }
  }

  private static String when(String condition, String statements) {
    return "IF " + condition + " BEGIN\n" + statements + "END;\n";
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
    Entry entry = entries.get(0);
    boolean last = entry.event() == Entry.Event.FINISH;
    // The last commit tidies up in the same round trip.
    String after = last ? when(ledger.hasLanded(entry.step()), tidying(List.of())) : "";
    session.query(changes.committed() + after, bytes, row -> true);
    ended = last;
  }

  /**
   * Lets a run that may be idle for days make its claim again if `clean` has dropped it, unless
   * another run has come since. Takes the step that it goes on from.
   */
  public void outlastCleaning(long step) {
    endlessFrom = OptionalLong.of(step);
  }

  @Override
  public Settled settle(Session session, long step) {
    List<Boolean> found = new ArrayList<>();
    // A rival that finishes may drop the claim between the look for it and the fence.
    despiteRaces(() -> found.addAll(session.query(settling(step), row -> row.getInt(1) > 0)));
    return new Settled(
        found.get(1), found.get(0) && !found.subList(2, found.size()).contains(true));
  }

  /**
   * Selects whether the claim is held, whether the step landed, and perhaps whether a rival's did.
   */
  private String settling(long step) {
    String settling = claim.fence() + whether(ledger.hasLanded(step));
    if (endlessFrom.isEmpty()) {
      return settling;
    }
    String again = claim.ensure() + insert(Entry.START);
    // A rival's commits are looked for last: only under the claim can no more of them land.
    return when("NOT " + claim.exists(), when("NOT " + ledger.rivalHasStarted(), again))
        + settling
        + whether(ledger.rivalHasCommitted(endlessFrom.getAsLong()));
  }

  private static String whether(String condition) {
    return "IF " + condition + " SELECT 1 ELSE SELECT 0;\n";
  }

  @Override
  public String unrecordedRows() {
    return ledger.unrecordedRows();
  }

  /** For a run that never ends, after each commit: keeps its tables and ledger rows few. */
  public void tidyUp(Sessions sessions, Folding folding, long stepBefore, long step) {
    workTables.dropAllBut(sessions.main(), List.of());
    folding.ifDue(sessions, engine, run, stepBefore, step, "");
  }

  /** Drops the claim and the other work tables, and records the failure, if one ended the run. */
  public void end(Sessions sessions, List<WorkTable> kept, @Nullable Failure failure) {
    if (!ended) {
      String record = failure == null ? "" : insert(Entry.of(failure));
      sessions
          .main()
          .execute(
              when(Ledger.exists(Ledger.TABLE), when(ledger.hasStarted(), record + tidying(kept))));
      ended = true;
    }
  }

  private String tidying(List<WorkTable> kept) {
    return WorkTables.drop(workTables.allBut(kept)) + claim.release();
  }
}
