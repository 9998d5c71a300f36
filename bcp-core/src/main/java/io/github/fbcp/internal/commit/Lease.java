package io.github.fbcp.internal.commit;

import io.github.fbcp.internal.server.Engine;
import io.github.fbcp.internal.server.Query;
import io.github.fbcp.internal.server.Session;
import io.github.fbcp.internal.type.TableName;
import java.time.Duration;
import java.util.List;

/**
 * A claim that lapses unless it is renewed, so that a run can tell a live rival from a killed one.
 * It keeps runs apart, but no row depends on it: each commit has its own claim. Its turn is the
 * time at which it lapses, by the server's clock.
 */
public final class Lease {

  /** Who has the lease, and until when. */
  public record Holder(boolean isThisRun, String owner, long until) {}

  private final Engine engine;
  private final Run run;
  private final TableName table;
  private final Claim claim;

  public Lease(Engine engine, Run run) {
    this.engine = engine;
    this.run = run;
    table = run.claimTable();
    claim = new Claim(engine, table, run.runId());
  }

  /** Takes or renews the lease for that long, unless another run has it. */
  public Holder ask(Session session, Duration term) {
    String statements =
        """
        DECLARE @clock bigint = %s;
        IF EXISTS (SELECT 1 FROM %s WHERE owner = '%s' OR turn < @clock)
          UPDATE %2$s SET owner = '%3$s', turn = @clock + %s WHERE owner = '%3$s' OR turn < @clock;
        SELECT owner, turn FROM %2$s\
        """
            .formatted(ServerClock.NOW, table.sql(), run.runId(), term.toMillis());
    Query<Holder> holder =
        Query.of(
            new Ledger(engine, run).ensure() + claim.ensure() + statements,
            row ->
                new Holder(row.getString(1).equals(run.runId()), row.getString(1), row.getLong(2)),
            rows -> rows.get(0));
    LedgerCommitter.start(session, List.of(holder));
    return holder.answer();
  }

  /** Whether the lease's table is there. A run that ends drops it. */
  public boolean isTaken(Session session) {
    return Ledger.isThere(session, table);
  }

  /** Whether any run has the lease that this one would take, and has renewed it in time. */
  public static boolean isLive(Session session, Run run) {
    TableName table = run.claimTable();
    Query<Boolean> live =
        Query.of(
            "IF %s SELECT 1 FROM %s WHERE turn >= %s"
                .formatted(Ledger.exists(table), table.sql(), ServerClock.NOW),
            row -> true,
            rows -> !rows.isEmpty());
    LedgerCommitter.start(session, List.of(live));
    return live.answer();
  }

  public void release(Session session) {
    session.execute(claim.release());
  }
}
