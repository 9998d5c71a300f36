package io.github.fbcp.internal.transfer;

import io.github.fbcp.internal.commit.Ledger;
import io.github.fbcp.internal.commit.LedgerCommitter;
import io.github.fbcp.internal.commit.Transaction;
import io.github.fbcp.internal.plan.Plan;
import io.github.fbcp.internal.server.Query;
import io.github.fbcp.internal.server.Session;
import io.github.fbcp.internal.type.Table;
import io.github.fbcp.internal.type.TableName;
import java.util.List;
import java.util.Optional;

/**
 * What a run finds when it begins.
 *
 * @param state what earlier runs have recorded under the claim
 * @param workTables what they have left
 */
public record Opening(
    Optional<Table> table, List<Ledger.Recorded> state, List<TableName> workTables) {
  /**
   * Takes the claim and looks around, in one round trip. Work tables are listed before the claim is
   * taken, so that none is a later run's. The state is read after, so that it cannot move on.
   */
  public static Opening claiming(
      Session session, Plan plan, Target target, LedgerCommitter committer) {
    String claiming = committer.opening(plan.rewrites(), plan.mayMakeTable());
    Query<List<TableName>> left = committer.workTables().existing();
    Query<Optional<Table>> table = target.lookup().after(claiming);
    Query<List<Ledger.Recorded>> state = committer.ledger().state(plan.safety().newFiles());
    LedgerCommitter.start(
        session, plan.safety().sharesClaim() ? List.of(left, table, state) : List.of(table, state));
    return new Opening(table.answer(), state.answer(), left.answer());
  }

  /** Only looks, for a dry run or a run that has no ledger. */
  public static Opening looking(Session session, Plan plan, Target target, Ledger ledger) {
    Query<Optional<Table>> table = target.lookup().after(Transaction.ROLL_BACK);
    Query<List<Ledger.Recorded>> state = ledger.state(plan.safety().newFiles());
    session.ask(0, plan.safety().sharesClaim() ? List.of(table, state) : List.of(table));
    return new Opening(table.answer(), state.answer(), List.of());
  }
}
