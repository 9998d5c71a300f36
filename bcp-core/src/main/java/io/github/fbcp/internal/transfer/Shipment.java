package io.github.fbcp.internal.transfer;

import io.github.fbcp.internal.batch.Supply;
import io.github.fbcp.internal.commit.Committer;
import io.github.fbcp.internal.commit.Ledger;
import io.github.fbcp.internal.commit.PlainCommitter;
import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.plan.Plan;
import io.github.fbcp.internal.route.Routing;
import io.github.fbcp.internal.server.Engine;
import io.github.fbcp.internal.server.Sessions;

/** Rows that are ready to be sent, with all that either way needs to send and commit them. */
public record Shipment(
    Plan plan,
    Engine engine,
    Sessions sessions,
    Routing routing,
    Target target,
    Supply supply,
    Committer committer,
    Commits commits,
    Cancellation cancellation) {

  public boolean hasLedger() {
    return !(committer instanceof PlainCommitter);
  }

  /** Among a copy job's many tables some are always empty, and may stay so. */
  public void checkNotEmpty(long rows) {
    if (rows == 0 && (plan.safety().series() == null || targetHasRows())) {
      plan.writing().checkNotEmpty(rows);
    }
  }

  private boolean targetHasRows() {
    String anyRow =
        "IF %s SELECT TOP 1 1 FROM %s".formatted(Ledger.exists(target.name()), target.name().sql());
    return !sessions.main().query(anyRow, row -> true).isEmpty();
  }

  /** After the last failure, finds out what became of the rows that were on their way. */
  public void settle(Way way) {
    commits.settle(sessions.main());
    way.doubt().ifPresent(doubt -> way.checkRolledBack(sessions.main()));
  }
}
