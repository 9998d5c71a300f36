package io.github.fbcp.internal.load;

import static java.util.Objects.requireNonNull;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.LoadResult;
import io.github.fbcp.Mode;
import io.github.fbcp.internal.batch.Tally;
import io.github.fbcp.internal.commit.LedgerCommitter;
import io.github.fbcp.internal.commit.WorkTable;
import io.github.fbcp.internal.convert.Losses;
import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.plan.Plan;
import io.github.fbcp.internal.rejects.Rejects;
import io.github.fbcp.internal.route.Routing;
import io.github.fbcp.internal.server.Sessions;
import io.github.fbcp.internal.source.Notices;
import io.github.fbcp.internal.transfer.Checkpoint;
import io.github.fbcp.internal.transfer.Commits;
import io.github.fbcp.internal.transfer.Shipment;
import io.github.fbcp.internal.transfer.Tidying;
import io.github.fbcp.internal.transfer.Way;
import io.github.fbcp.internal.type.TableName;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Finds out what the table holds once a load has stopped, tidies up, and puts it into words. */
final class Aftermath {

  private final Plan plan;
  private final RunContext context;
  private final Sessions sessions;
  private final Notices notices;
  private final Tidying tidying;

  private TableName table;
  private List<String> sourceNotices = List.of();
  private Optional<Path> rejectsFile = Optional.empty();

  Aftermath(RunContext context) {
    this.context = context;
    plan = context.plan;
    sessions = context.sessions;
    notices = context.notices;
    tidying =
        new Tidying(
            sessions,
            new Cancellation(),
            untidy ->
                LoggerFactory.getLogger(Aftermath.class)
                    .warn("After a load: {}", untidy.getMessage()));
    table = plan.table();
  }

  Ending conclude(
      @Nullable Footprint footprint, @Nullable Prepared prepared, @Nullable Failure failure) {
    if (footprint == null) {
      return ending(Verdict.beforeAnyRow(requireNonNull(failure)), "");
    }
    table = footprint.target().name();
    // An interrupt is what cancelled the load. It must not also cut the tidying short.
    boolean interrupted = Thread.interrupted();
    try (Rejects rejects = footprint.rejects()) {
      if (failure != null) {
        sessions.dropAll();
      }
      if (prepared instanceof Prepared.Ready ready) {
        sourceNotices = ready.feed().notices();
        return afterRows(
            footprint,
            ready.shipment(),
            ready.way(),
            failure,
            commits -> commits.committed().finished());
      } else if (prepared instanceof Prepared.Gathered tasks) {
        return afterRows(footprint, tasks.shipment(), tasks.way(), failure, Commits::changedTarget);
      } else if (prepared instanceof Prepared.NothingToDo idle) {
        return nothingToDo(footprint, idle.before());
      }
      return failed(footprint, Verdict.beforeAnyRow(requireNonNull(failure)));
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private Ending afterRows(
      Footprint footprint,
      Shipment shipment,
      Way way,
      @Nullable Failure failure,
      Predicate<Commits> isDone) {
    if (failure != null) {
      settle(shipment, way, failure);
      if (!isDone.test(shipment.commits())) {
        return failed(footprint, Verdict.of(failure, shipment, way));
      }
    }
    return plan.safety().dryRun()
        ? checked(footprint, shipment)
        : committed(footprint, shipment, way);
  }

  private void settle(Shipment shipment, Way way, Failure failure) {
    Commits commits = shipment.commits();
    if (!shipment.hasLedger() && !commits.inDoubt() && way.doubt().isEmpty()) {
      return;
    }
    boolean worthWaiting = commits.inDoubt() && failure.code() != ErrorCode.CANCELLED;
    tidying.tryTo(
        Math.max(Tidying.RETRIES, worthWaiting ? plan.safety().retries() : 0),
        () -> shipment.settle(way));
  }

  private Ending nothingToDo(Footprint footprint, Checkpoint before) {
    notices.add(
        before.finished()
            ? "An earlier run with this id loaded the source's "
                + Wording.count(before.tally().rows(), "row")
                + "."
            : plan.parts().isEmpty()
                ? "No file matches the source, so none is new."
                : "There are no new files.");
    // A run that was killed just after its commit has left its rejects in a journal.
    Rejects rejects = footprint.rejects();
    if (!plan.safety().dryRun() && before.rejects().bytes() > 0) {
      tryToWrite(
          () -> {
            if (rejects.inherit(before.rejects())) {
              rejectsFile = rejects.publishForGood(before.rejects());
            }
          });
    }
    release(footprint, List.of(), null);
    return success(LoadResult.Status.ALREADY_LOADED, Tally.NONE);
  }

  private Ending checked(Footprint footprint, Shipment shipment) {
    Rejects rejects = footprint.rejects();
    tryToWrite(() -> rejectsFile = rejects.publish(rejects.sync()));
    rejects.delete();
    if (plan.writing().mode() == Mode.MERGE) {
      notices.add("A dry run does not look for repeated keys.");
    }
    return success(LoadResult.Status.CHECKED, shipment.supply().tally());
  }

  private Ending committed(Footprint footprint, Shipment shipment, Way way) {
    Checkpoint committed = shipment.commits().committed();
    tryToWrite(() -> rejectsFile = footprint.rejects().publishForGood(committed.rejects()));
    footprint.target().announce(notices);
    if (!tidying.tryTo(() -> way.finish(sessions))) {
      notices.add(
          "The identity column could not be reseeded. Run DBCC CHECKIDENT on " + table + ".");
    }
    release(footprint, List.of(), null);
    return success(LoadResult.Status.COMMITTED, committed.tally());
  }

  private Ending failed(Footprint footprint, Verdict verdict) {
    Rejects rejects = footprint.rejects();
    if (verdict.status() == LoadResult.Status.PARTIAL && !verdict.superseded()) {
      tryToWrite(() -> rejectsFile = rejects.publish(verdict.committed().rejects()));
      rejects.deleteInherited();
    } else if (verdict.status() == LoadResult.Status.UNKNOWN
        || verdict.failure().concernsOneRow()) {
      tryToWrite(() -> rejectsFile = rejects.publish(rejects.sync()));
    }
    boolean untouched = verdict.status() == LoadResult.Status.FAILED;
    boolean undone = !untouched || verdict.superseded() || footprint.undo(tidying);
    // The claim and the work tables of a commit in doubt are left for the next run to settle.
    boolean released =
        !verdict.unsettled() && release(footprint, verdict.kept(), verdict.failure());
    boolean nothingStaged = !plan.recordsStaging() || (released && verdict.kept().isEmpty());
    if (footprint.ledger() == null || (untouched && nothingStaged)) {
      rejects.delete();
    }
    return ending(
        verdict,
        (undone ? "" : " The table or columns made for this load may not have been dropped again.")
            + rejectsFile.map(file -> " The rejected rows are in " + file + ".").orElse(""));
  }

  private boolean release(Footprint footprint, List<WorkTable> kept, @Nullable Failure failure) {
    LedgerCommitter ledger = footprint.ledger();
    if (ledger == null || tidying.tryTo(() -> ledger.end(sessions, kept, failure))) {
      return true;
    }
    notices.add(
        "This load's tables in the schema fbcp could not be dropped. fbcp clean will drop them.");
    return false;
  }

  private void tryToWrite(Runnable writing) {
    try {
      writing.run();
    } catch (Failure failure) {
      notices.add(failure.getMessage());
    }
  }

  private Ending success(LoadResult.Status status, Tally tally) {
    return new Ending(result(status, tally), null, "", false);
  }

  private Ending ending(Verdict verdict, String more) {
    boolean untouched = verdict.status() == LoadResult.Status.FAILED;
    return new Ending(
        result(verdict.status(), untouched ? Tally.NONE : verdict.committed().tally()),
        verdict.failure(),
        verdict.sentences(context.id) + more,
        verdict.finishable());
  }

  private LoadResult result(LoadResult.Status status, Tally tally) {
    Routing routing = context.routing;
    routing.notice().ifPresent(notices::add);
    return new LoadResult(
        status,
        context.id,
        table.toString(),
        routing.taken().name().toLowerCase(Locale.ROOT),
        routing.reason(),
        tally.rowsRead(),
        tally.rows(),
        tally.rowsRejected(),
        tally.batches(),
        tally.bytes(),
        Duration.ofNanos(System.nanoTime() - context.startedNanos),
        context.retries.count(),
        rejectsFile,
        tally.losses(Losses.Kind.ROUNDED),
        tally.losses(Losses.Kind.TRUNCATED),
        Stream.concat(sourceNotices.stream(), notices.list().stream()).toList());
  }
}
