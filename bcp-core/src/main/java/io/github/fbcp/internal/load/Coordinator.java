package io.github.fbcp.internal.load;

import static java.util.Objects.requireNonNull;

import io.github.fbcp.Progress;
import io.github.fbcp.internal.batch.Feed;
import io.github.fbcp.internal.commit.PlainCommitter;
import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.server.Retries;
import io.github.fbcp.internal.server.Sessions;
import io.github.fbcp.internal.source.Notices;
import io.github.fbcp.internal.type.Digests;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs a plan. It alone tries things again. */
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
  private volatile @Nullable Preparation preparation;

  public Coordinator(
      Plan plan, Destination destination, Cancellation cancellation, Consumer<Progress> listener) {
    this.plan = plan;
    this.destination = destination;
    this.cancellation = cancellation;
    this.listener = listener;
    id = Objects.requireNonNullElseGet(plan.safety().id(), () -> Digests.random().substring(0, 20));
    rejectFiles = new RejectFiles(plan, id);
    sessions = new Sessions(destination.connector(), plan.safety().stallTimeout());
    retries = new Retries(sessions, plan.safety().retries(), cancellation);
  }

  public Ending run() {
    Aftermath aftermath = new Aftermath(plan, id, sessions, retries, notices);
    try (sessions) {
      Failure failure = attempt();
      Ending ending = aftermath.conclude(preparation, failure);
      destination.meters().record(ending.result());
      return ending;
    }
  }

  private @Nullable Failure attempt() {
    Cancellation abandon = new Cancellation();
    try (Cancellation.Hook closing = destination.closing().onCancel(cancellation::cancel);
        Cancellation.Hook stopping = cancellation.onCancel(this::interrupt);
        Cancellation.Hook reading = cancellation.onCancel(abandon::cancel)) {
      Job job = prepare(new Fingerprint(plan, abandon));
      if (job != null) {
        try (Feed feed = job.feed()) {
          transfer(job, requireNonNull(preparation).way());
        }
      }
      return null;
    } catch (RuntimeException | OutOfMemoryError e) {
      return cancellation.isCancelled() ? Failure.cancelled() : Failure.of(e);
    } finally {
      abandon.cancel();
    }
  }

  private void interrupt() {
    Preparation prepared = preparation;
    Job job = prepared == null ? null : prepared.job();
    // With no ledger, nobody could find out what became of a commit that was cut short.
    if (job == null || !(job.committer() instanceof PlainCommitter && job.commits().inDoubt())) {
      sessions.dropAll();
    }
    if (job != null) {
      job.feed().close();
    }
  }

  private @Nullable Job prepare(Fingerprint fingerprint) {
    retries.run(
        fault -> {
          if (preparation == null) {
            preparation =
                new Preparation(
                    plan,
                    id,
                    destination,
                    sessions,
                    cancellation,
                    fingerprint,
                    rejectFiles,
                    notices);
          }
          preparation.prepare(listener);
        });
    return requireNonNull(preparation).job();
  }

  /** Takes no way for a dry run. */
  private void transfer(Job job, @Nullable Way way) {
    cancellation.check();
    if (way == null) {
      job.feed().drain();
      plan.writing().checkNotEmpty(job.feed().tally().rows());
      return;
    }
    while (!job.commits().committed().finished()) {
      retries.run(
          fault -> {
            if (fault == null || recover(fault, job.commits(), way)) {
              way.step();
            }
          });
    }
  }

  /** Gets back to the last safe point, and returns false if the load turns out to be finished. */
  private boolean recover(Failure fault, Commits commits, Way way) {
    commits.settle(sessions.main());
    if (commits.committed().finished()) {
      return false;
    } else if (commits.superseded() || !way.checkRolledBack(sessions.main(), fault)) {
      throw fault;
    } else if (!commits.rewind()) {
      throw fault.advise("It was not tried again, since this source cannot be read twice.");
    }
    return true;
  }
}
