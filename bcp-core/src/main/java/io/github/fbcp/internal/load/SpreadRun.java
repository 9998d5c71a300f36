package io.github.fbcp.internal.load;

import static java.util.Objects.requireNonNull;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.batch.Reject;
import io.github.fbcp.internal.batch.Supply;
import io.github.fbcp.internal.batch.Tally;
import io.github.fbcp.internal.commit.Committer;
import io.github.fbcp.internal.commit.Entry;
import io.github.fbcp.internal.commit.Ledger;
import io.github.fbcp.internal.commit.LedgerCommitter;
import io.github.fbcp.internal.commit.Merge;
import io.github.fbcp.internal.commit.PlainCommitter;
import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.plan.Plan;
import io.github.fbcp.internal.plan.Safety;
import io.github.fbcp.internal.rejects.RejectFiles;
import io.github.fbcp.internal.route.Routing;
import io.github.fbcp.internal.server.Catalog;
import io.github.fbcp.internal.server.Engine;
import io.github.fbcp.internal.server.Login;
import io.github.fbcp.internal.server.Retries;
import io.github.fbcp.internal.server.Session;
import io.github.fbcp.internal.server.Sessions;
import io.github.fbcp.internal.source.Notices;
import io.github.fbcp.internal.source.Rowless;
import io.github.fbcp.internal.spread.Assignment;
import io.github.fbcp.internal.spread.Desk;
import io.github.fbcp.internal.spread.Reception;
import io.github.fbcp.internal.transfer.Bookkeeping;
import io.github.fbcp.internal.transfer.Checkpoint;
import io.github.fbcp.internal.transfer.Commits;
import io.github.fbcp.internal.transfer.Shipment;
import io.github.fbcp.internal.transfer.ThroughWorkTables;
import io.github.fbcp.internal.transfer.Transfer;
import io.github.fbcp.internal.transfer.Way;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.Table;
import io.github.fbcp.internal.type.TableName;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The run of a load whose rows are on many machines: it opens, lends a {@link Desk} to the tasks,
 * and then commits or aborts. The steps of its commit are those of any other load.
 */
public final class SpreadRun {
  private record Open(
      Footprint footprint,
      EarlierRuns earlier,
      Epoch last,
      Table table,
      @Nullable Merge merge,
      Assignment assignment,
      Reception desk) {}

  private final Plan plan;
  private final Destination destination;
  private final boolean streaming;
  private final String id;
  private final RejectFiles rejectFiles;
  private final Cancellation cancellation = new Cancellation();
  private final Notices notices = new Notices();
  private final Fingerprint fingerprint;
  private final Routing routing;
  private final Sessions sessions;
  private final Retries retries;
  private final Aftermath aftermath;
  private @Nullable Footprint footprint;
  private @Nullable Open open;
  private @Nullable Prepared prepared;
  private @Nullable Ending ending;

  /**
   * Takes a plan whose one part is {@link Rowless}.
   *
   * @param streaming whether each run under the plan's id commits one epoch of a stream
   */
  public SpreadRun(Plan plan, Destination destination, boolean streaming) {
    if (streaming && plan.safety().dryRun()) {
      throw Failure.usage(
          "a stream takes no dry run, since its checkpoint would move past rows that were not loaded");
    }
    this.plan = plan;
    this.destination = destination;
    this.streaming = streaming;
    id = plan.safety().idOrRandom();
    rejectFiles = new RejectFiles(plan, id, notices);
    fingerprint = new Fingerprint(plan);
    routing = destination.routing(plan.writing().route(), cancellation);
    sessions = new Sessions(destination.connector(), plan.safety().stallTimeout());
    retries = new Retries(sessions, plan.safety().retries(), cancellation);
    aftermath = new Aftermath(plan, id, sessions, routing, retries, notices);
  }

  /**
   * Takes the claim and prepares the table. Returns how the run ended, if that failed.
   *
   * @param folder where rows that tasks hand over wait
   */
  public Optional<Ending> open(long gatherBelow, Path folder) {
    try {
      retries.run(fault -> open = prepare(gatherBelow, folder));
      return Optional.empty();
    } catch (RuntimeException e) {
      Failure failure = Failure.of(e);
      return Optional.of(end(LedgerCommitter.lacksRights(failure) ? noRights(failure) : failure));
    }
  }

  private static Failure noRights(Failure failure) {
    return failure.advise(
        "Tasks need work tables, and so the right to create them in the schema fbcp.");
  }

  private Open prepare(long gatherBelow, Path folder) {
    Session session = sessions.main();
    Safety safety = plan.safety();
    if (footprint == null) {
      footprint =
          new Footprint(
              plan, id, Engine.of(session), rejectFiles, destination.meters(), cancellation);
    }
    Footprint made = footprint;
    Footprint.Opening opening = made.open(session, notices);
    if (made.ledger() == null && !safety.dryRun()) {
      throw noRights(new Failure(ErrorCode.SERVER_ERROR, "this login may not create tables"));
    }
    EarlierRuns earlier = new EarlierRuns(plan, fingerprint, opening.state());
    Table found = made.target().found(opening.table(), plan);
    earlier.checkTarget(found);
    made.adopt(opening.workTables());
    boolean finished = earlier.committed().finished();
    Table table = finished ? requireNonNull(found) : made.target().prepare(session, plan);
    if (!streaming && !finished) {
      // Refuses an id under which some other source got part of the way.
      earlier.resume(table, new Catalog(session, made.engine()));
    }
    Merge merge = Preparation.merge(plan, new Catalog(session, made.engine()), table);
    Assignment assignment =
        new Assignment(
            id,
            ((Rowless) plan.parts().get(0)).columns(),
            merge == null ? table : merge.asStaged(table),
            plan.shape().columns(),
            plan.shape().values().forTable(table.columnNames()),
            safety.maxErrors(),
            !streaming && fingerprint.needsDigest(),
            !finished && !safety.dryRun(),
            plan.writing().batchSize().bytes(),
            gatherBelow,
            new Assignment.Delivery(
                made.engine(),
                destination.door(),
                safety.verify(),
                safety.retries(),
                safety.stallTimeout()));
    Reception desk =
        new Reception(
            assignment.sentColumns(),
            plan.writing().streams(),
            () -> Login.of(destination.connector()),
            columns -> newWorkTable(made, columns),
            folder);
    return new Open(made, earlier, Epoch.last(opening.state()), table, merge, assignment, desk);
  }

  /** After a fault it is the task that tries again. */
  private TableName newWorkTable(Footprint made, List<Column> columns) {
    try {
      return requireNonNull(made.ledger()).workTables().create(sessions.main(), columns);
    } catch (Failure failure) {
      sessions.dropAll();
      throw failure;
    }
  }

  public Assignment assignment() {
    return requireNonNull(open).assignment;
  }

  public Desk desk() {
    return requireNonNull(open).desk;
  }

  /**
   * Publishes one attempt at each share, and drops the tables of all attempts.
   *
   * @param epoch counts only for a stream
   */
  public Ending commit(List<Long> tickets, long epoch) {
    Open run = requireNonNull(open);
    try {
      run.desk.shut();
      Reception.Harvest harvest = run.desk.harvest(tickets);
      Epoch present = new Epoch(epoch, harvest.tally().rowsRead());
      if (!isCommitted(run, harvest.tally(), present)) {
        publish(run, harvest, present);
      }
    } catch (RuntimeException | OutOfMemoryError e) {
      return end(Failure.of(e));
    }
    return end(null);
  }

  private boolean isCommitted(Open run, Tally tally, Epoch epoch) {
    Checkpoint before = run.earlier.committed();
    if (streaming && epoch.number() < run.last.number()) {
      // Spark repeats only its last epoch. Earlier ones would be cut from the source anew.
      throw new Failure(
              ErrorCode.ID_USED,
              "the table has this stream's epoch %s, but its checkpoint has gone back to epoch %s"
                  .formatted(run.last.number(), epoch.number()))
          .advise("Restore the latest checkpoint, or start a new one after what the table holds.");
    } else if (before.finished()) {
      run.earlier.checkFinishedSource(tally);
    } else if (!streaming || epoch.number() > run.last.number()) {
      return false;
    } else if (epoch.rows() != run.last.rows()) {
      // Not refused: a join with a table that has changed repeats an epoch so, and loses nothing.
      LoggerFactory.getLogger(SpreadRun.class)
          .warn(
              "Epoch {} of {} was committed with {}, and is skipped though it now has {}. If the checkpoint was restored or edited, rows may be missing or doubled.",
              epoch.number(),
              id,
              Wording.count(run.last.rows(), "row"),
              epoch.rows());
    }
    prepared =
        new Prepared.NothingToDo(
            new Checkpoint(before.step(), before.tally(), before.rejects(), List.of(), true));
    return true;
  }

  private void publish(Open run, Reception.Harvest harvest, Epoch epoch) {
    Footprint made = run.footprint;
    long rejected = 0;
    for (Reject reject : harvest.rejects()) {
      made.rejects().add(reject);
      reject.checkAllowed(++rejected, plan.safety().maxErrors());
    }
    Checkpoint before = run.earlier.committed();
    Tally all = before.tally().plus(harvest.tally());
    Supply rest = run.desk.rest(harvest, plan.writing().batchSize(), all);
    LedgerCommitter ledger = made.ledger();
    Committer committer = ledger != null ? ledger : new PlainCommitter(made.target().name());

    Checkpoint staged =
        new Checkpoint(before.step(), all, Entry.Journal.NONE, harvest.tables(), false);
    Commits commits =
        new Commits(committer, rest, books(run, epoch), made.meters(), before, staged);
    Shipment shipment =
        new Shipment(
            plan,
            made.engine(),
            sessions,
            routing,
            made.target(),
            rest,
            committer,
            commits,
            cancellation);
    if (ledger == null) {
      prepared = new Prepared.Gathered(shipment, () -> {});
      plan.writing().checkNotEmpty(harvest.tally().rows());
      return;
    }
    Way way = new ThroughWorkTables(shipment, ledger, run.merge);
    prepared = new Prepared.Gathered(shipment, way);
    new Transfer(shipment, way, retries, point -> point.step() > before.step()).run();
    long step = commits.committed().step();
    if (streaming) {
      String starts = new Ledger(made.engine(), made.run()).forgetStarts();
      destination.folding().ifDue(sessions, made.engine(), made.run(), before.step(), step, starts);
    }
  }

  /** A stream is recorded as a writer is, with its epoch for an offset. */
  private Bookkeeping books(Open run, Epoch epoch) {
    return (event, step, tally, detail) -> {
      Entry.Journal rejects = run.footprint.rejects().sync();
      Entry.Event last = event == Entry.Event.COMMIT ? Entry.Event.FINISH : event;
      return List.of(
          streaming
              ? new Entry(event, step, tally, Entry.OF_WRITER, epoch.detail(), rejects)
              : new Entry(last, step, tally, fingerprint.of(tally, run.table), detail, rejects));
    };
  }

  /** Leaves the table as it was, unless the run has ended already. */
  public Ending abort() {
    return end(Failure.cancelled());
  }

  private Ending end(@Nullable Failure failure) {
    if (ending == null) {
      try (routing;
          sessions;
          fingerprint) {
        if (open != null) {
          open.desk.close();
        }
        ending = aftermath.conclude(footprint, prepared, failure);
      } finally {
        if (footprint != null) {
          footprint.gauges().close();
        }
      }
    }
    return ending;
  }
}
