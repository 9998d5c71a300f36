package io.github.fbcp.internal.load;

import static java.util.Objects.requireNonNull;

import io.github.fbcp.Progress;
import io.github.fbcp.internal.batch.Feed;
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
import io.github.fbcp.internal.source.file.LivePart;
import io.github.fbcp.internal.transfer.Checkpoint;
import io.github.fbcp.internal.transfer.Transfer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs a plan. */
public final class Coordinator {
  private final Plan plan;
  private final Destination destination;
  private final Cancellation cancellation;
  private final Consumer<Progress> listener;
  private final String id;
  private final RejectFiles rejectFiles;
  private final Notices notices = new Notices();
  private final Sessions sessions;
  private final Retries retries;
  private final Routing routing;
  private @Nullable Footprint footprint;
  private volatile @Nullable Prepared prepared;

  public Coordinator(
      Plan plan, Destination destination, Cancellation cancellation, Consumer<Progress> listener) {
    this.plan = plan;
    this.destination = destination;
    this.cancellation = cancellation;
    this.listener = listener;
    id = plan.safety().idOrRandom();

    rejectFiles = new RejectFiles(plan, id, notices);
    routing = destination.routing(plan.writing().route(), cancellation);
    sessions = new Sessions(destination.connector(), plan.safety().stallTimeout());
    retries =
        new Retries(sessions, plan.safety().retries(), cancellation, () -> meters().retried());
  }

  public Ending run() {
    Aftermath aftermath = new Aftermath(plan, id, sessions, routing, retries, notices);
    try (sessions) {
      Failure failure = attempt();
      Ending ending = aftermath.conclude(footprint, prepared, failure);
      meters().ended(ending.result());
      return ending;
    } finally {
      if (footprint != null) {
        footprint.gauges().close();
      }
    }
  }

  /** The table's schema may not be known before the first connection. */
  private Meters.OfTable meters() {
    return destination.meters().of(footprint == null ? plan.table() : footprint.target().name());
  }

  private @Nullable Failure attempt() {
    try (routing;
        Fingerprint fingerprint = new Fingerprint(plan);
        Cancellation.Hook closing = destination.closing().onCancel(cancellation::cancel);
        Cancellation.Hook stopping = cancellation.onCancel(this::interrupt);
        Cancellation.Hook reading = cancellation.onCancel(fingerprint::abandon)) {
      retries.run(fault -> prepare(fingerprint));
      if (prepared instanceof Prepared.Ready ready) {
        try (Feed feed = ready.feed()) {
          transfer(ready);
        }
      }
      return null;
    } catch (RuntimeException | OutOfMemoryError e) {
      return cancellation.isCancelled() ? Failure.cancelled() : Failure.of(e);
    }
  }

  private void interrupt() {
    Prepared.Ready ready = prepared instanceof Prepared.Ready some ? some : null;
    // With no ledger, nobody could find out what became of a commit that was cut short.
    if (ready == null || ready.shipment().hasLedger() || !ready.shipment().commits().inDoubt()) {
      sessions.dropAll();
    }
    if (ready != null) {
      ready.feed().close();
    }
  }

  private void prepare(Fingerprint fingerprint) {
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
    prepared =
        new Preparation(
                plan, footprint, fingerprint, destination, sessions, routing, cancellation, notices)
            .prepare(listener);
  }

  private void transfer(Prepared.Ready ready) {
    cancellation.check();
    LivePart pipe = plan.pipe();
    if (plan.safety().dryRun()) {
      ready.feed().drain();
      ready.shipment().checkNotEmpty(ready.feed().tally().rows());
    } else if (pipe != null) {
      new LiveTransfer(
              ready, pipe, retries, requireNonNull(footprint).rejects(), destination.folding())
          .run();
      if (pipe.wasStopped()) {
        notices.add("Stopped on request. The rows that had arrived are committed.");
      }
    } else {
      new Transfer(ready.shipment(), ready.way(), retries, Checkpoint::finished).run();
    }
  }
}
