package io.github.fbcp.internal.load;

import io.github.fbcp.internal.batch.Supply;
import io.github.fbcp.internal.commit.Committer;
import io.github.fbcp.internal.commit.LedgerCommitter;
import io.github.fbcp.internal.commit.PlainCommitter;
import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.meter.Meters;
import io.github.fbcp.internal.plan.Plan;
import io.github.fbcp.internal.rejects.RejectFiles;
import io.github.fbcp.internal.route.Routing;
import io.github.fbcp.internal.server.Engine;
import io.github.fbcp.internal.server.Retries;
import io.github.fbcp.internal.server.Sessions;
import io.github.fbcp.internal.source.Notices;
import io.github.fbcp.internal.transfer.Bookkeeping;
import io.github.fbcp.internal.transfer.Checkpoint;
import io.github.fbcp.internal.transfer.Commits;
import io.github.fbcp.internal.transfer.Shipment;
import org.jspecify.annotations.Nullable;

/** What one run of a load works with, from before its first connection to its ending. */
final class RunContext implements AutoCloseable {
  final Plan plan;
  final Destination destination;
  final Cancellation cancellation;
  final String id;
  final Notices notices = new Notices();
  final Routing routing;
  final Sessions sessions;
  final Retries retries;
  final long startedNanos = System.nanoTime();
  private final RejectFiles rejectFiles;
  private @Nullable Footprint footprint;

  RunContext(Plan plan, Destination destination, Cancellation cancellation) {
    this.plan = plan;
    this.destination = destination;
    this.cancellation = cancellation;
    id = plan.safety().idOrRandom();
    rejectFiles = new RejectFiles(plan, id, notices);
    routing = destination.routing(plan.writing().route(), cancellation);
    sessions = new Sessions(destination.connector(), plan.safety().stallTimeout());
    retries =
        new Retries(sessions, plan.safety().retries(), cancellation, () -> meters().retried());
  }

  /** The first call connects, since the footprint depends on the kind of server. */
  Footprint footprint() {
    if (footprint == null) {
      footprint =
          new Footprint(
              plan,
              id,
              Engine.of(sessions.main()),
              rejectFiles,
              destination.meters(),
              cancellation);
    }
    return footprint;
  }

  /**
   * The rows that are still to be sent.
   *
   * @param remaining the plan, less the files that the table has had
   * @param committed what earlier runs have put in the target
   * @param safe how much further the rows are in work tables
   */
  Shipment shipment(
      Plan remaining, Supply supply, Bookkeeping books, Checkpoint committed, Checkpoint safe) {
    Footprint made = footprint();
    LedgerCommitter ledger = made.ledger();
    Committer committer = ledger != null ? ledger : new PlainCommitter(made.target().name());
    Commits commits = new Commits(committer, supply, books, made.meters(), committed, safe);
    return new Shipment(
        remaining,
        made.engine(),
        sessions,
        routing,
        made.target(),
        supply,
        committer,
        commits,
        cancellation);
  }

  /** Takes as much as there was when the load stopped. */
  Ending conclude(@Nullable Prepared prepared, @Nullable Failure failure) {
    Ending ending = new Aftermath(this).conclude(footprint, prepared, failure);
    meters().ended(ending.result());
    return ending;
  }

  /** The table's schema may not be known before the first connection. */
  private Meters.OfTable meters() {
    return destination.meters().of(footprint == null ? plan.table() : footprint.target().name());
  }

  @Override
  public void close() {
    try {
      sessions.close();
    } finally {
      if (footprint != null) {
        footprint.gauges().close();
      }
    }
  }
}
