package io.github.fbcp.internal.load;

import io.github.fbcp.Progress;
import io.github.fbcp.internal.batch.Feed;
import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.plan.Plan;
import io.github.fbcp.internal.source.file.LivePart;
import io.github.fbcp.internal.transfer.Checkpoint;
import io.github.fbcp.internal.transfer.Transfer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs a plan. */
public final class Coordinator {
  private final RunContext context;
  private final Consumer<Progress> listener;
  private volatile @Nullable Prepared prepared;

  public Coordinator(
      Plan plan, Destination destination, Cancellation cancellation, Consumer<Progress> listener) {
    context = new RunContext(plan, destination, cancellation);
    this.listener = listener;
  }

  public Ending run() {
    try (context) {
      Failure failure = attempt();
      return context.conclude(prepared, failure);
    }
  }

  private @Nullable Failure attempt() {
    Cancellation cancellation = context.cancellation;
    try (context.routing;
        Fingerprint fingerprint = new Fingerprint(context.plan);
        Cancellation.Hook closing = context.destination.closing().onCancel(cancellation::cancel);
        Cancellation.Hook stopping = cancellation.onCancel(this::interrupt);
        Cancellation.Hook reading = cancellation.onCancel(fingerprint::abandon)) {
      context.retries.run(
          fault -> prepared = new Preparation(context, fingerprint).prepare(listener));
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
      context.sessions.dropAll();
    }
    if (ready != null) {
      ready.feed().close();
    }
  }

  private void transfer(Prepared.Ready ready) {
    context.cancellation.check();
    LivePart pipe = context.plan.pipe();
    if (context.plan.safety().dryRun()) {
      ready.feed().drain();
      ready.shipment().checkNotEmpty(ready.feed().tally().rows());
    } else if (pipe != null) {
      new LiveTransfer(ready, pipe, context).run();
      if (pipe.wasStopped()) {
        context.notices.add("Stopped on request. The rows that had arrived are committed.");
      }
    } else {
      new Transfer(ready.shipment(), ready.way(), context.retries, Checkpoint::finished).run();
    }
  }
}
