package io.github.fbcp.internal.load;

import io.github.fbcp.internal.commit.Ledger;
import io.github.fbcp.internal.commit.LedgerCommitter;
import io.github.fbcp.internal.commit.Run;
import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.meter.LoadGauges;
import io.github.fbcp.internal.meter.LoadMeters;
import io.github.fbcp.internal.meter.Meters;
import io.github.fbcp.internal.plan.Plan;
import io.github.fbcp.internal.plan.Safety;
import io.github.fbcp.internal.plan.Series;
import io.github.fbcp.internal.rejects.RejectFiles;
import io.github.fbcp.internal.rejects.Rejects;
import io.github.fbcp.internal.server.Engine;
import io.github.fbcp.internal.server.Session;
import io.github.fbcp.internal.source.Notices;
import io.github.fbcp.internal.transfer.Opening;
import io.github.fbcp.internal.transfer.Target;
import io.github.fbcp.internal.transfer.Tidying;
import io.github.fbcp.internal.type.Digests;
import io.github.fbcp.internal.type.TableName;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a run makes in the database and on the disk. It outlasts retries, and is tidied last. */
final class Footprint {
  private final Plan plan;
  private final Engine engine;
  private final Target target;
  private final Run run;
  private final Rejects rejects;
  private final LoadMeters meters;
  private final LoadGauges gauges;
  private @Nullable LedgerCommitter ledger;
  private List<TableName> leftovers = List.of();

  Footprint(
      Plan plan,
      String id,
      Engine engine,
      RejectFiles rejectFiles,
      Meters meters,
      Cancellation cancellation) {
    this.plan = plan;
    this.engine = engine;
    Safety safety = plan.safety();
    target = new Target(plan.table(), engine, cancellation);
    Series series = safety.series();
    if (series != null) {
      run = new Run(id, series.claimKey(), Digests.random(), target.name());
    } else {
      run = safety.newFiles() ? Run.ofNewFiles(id, target.name()) : Run.of(id, target.name());
    }
    rejects = new Rejects(rejectFiles, run.runId());
    this.meters = new LoadMeters(safety.dryRun() ? Meters.NONE : meters, target.name());
    gauges = new LoadGauges(this.meters);
    ledger = safety.ledger() && !safety.dryRun() ? new LedgerCommitter(engine, run) : null;
  }

  Engine engine() {
    return engine;
  }

  Target target() {
    return target;
  }

  Run run() {
    return run;
  }

  LoadMeters meters() {
    return meters;
  }

  LoadGauges gauges() {
    return gauges;
  }

  Rejects rejects() {
    return rejects;
  }

  /** Null for a load that runs without the ledger. */
  @Nullable LedgerCommitter ledger() {
    return ledger;
  }

  /** Takes the claim if the load has a ledger, and refuses a table that does not go with it. */
  EarlierRuns begin(Session session, Fingerprint fingerprint, Notices notices) {
    Opening opening = open(session, notices);
    leftovers = opening.workTables();
    target.take(opening.table(), plan);
    EarlierRuns earlier = new EarlierRuns(plan, fingerprint, opening.state());
    earlier.checkTarget(target.found());
    return earlier;
  }

  private Opening open(Session session, Notices notices) {
    if (ledger != null) {
      try {
        return Opening.claiming(session, plan, target, ledger);
      } catch (Failure failure) {
        if (!LedgerCommitter.lacksRights(failure)) {
          throw failure;
        }
        ledger = null;
        Optional<String> need = Plan.ledgerNeed(plan.writing(), plan.safety());
        if (need.isPresent()) {
          throw failure.advise(
              need.get() + " needs the right to create tables in the schema fbcp.");
        }
        notices.add(
            "This login may not create tables in the schema fbcp, so the load ran without the ledger (--no-ledger).");
      }
    }
    return Opening.looking(session, plan, target, new Ledger(engine, run));
  }

  /** Takes on the dropping of the work tables that earlier runs have left. */
  void adoptLeftovers() {
    if (ledger != null) {
      ledger.workTables().adopt(leftovers);
    }
  }

  /** Drops the table or the columns that were made for the load, and says if they are gone. */
  boolean undo(Tidying tidying) {
    LedgerCommitter committer = ledger;
    return target.undo(
        tidying, session -> committer == null ? "1 = 1" : committer.ledger().aloneAtTarget());
  }
}
