package io.github.fbcp.internal.load;

import static java.util.Objects.requireNonNull;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.batch.Reject;
import io.github.fbcp.internal.batch.Supply;
import io.github.fbcp.internal.batch.Tally;
import io.github.fbcp.internal.commit.Entry;
import io.github.fbcp.internal.commit.LedgerCommitter;
import io.github.fbcp.internal.commit.Merge;
import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.plan.Plan;
import io.github.fbcp.internal.plan.Safety;
import io.github.fbcp.internal.server.Catalog;
import io.github.fbcp.internal.server.Login;
import io.github.fbcp.internal.server.Session;
import io.github.fbcp.internal.source.Rowless;
import io.github.fbcp.internal.spread.Assignment;
import io.github.fbcp.internal.spread.Desk;
import io.github.fbcp.internal.spread.Reception;
import io.github.fbcp.internal.transfer.Bookkeeping;
import io.github.fbcp.internal.transfer.Checkpoint;
import io.github.fbcp.internal.transfer.Shipment;
import io.github.fbcp.internal.transfer.Target;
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

/**
 * The run of a load whose rows are on many machines: it opens, lends a {@link Desk} to the tasks,
 * and then commits or aborts. The steps of its commit are those of any other load.
 */
public final class SpreadRun {
  private record Open(
      EarlierRuns earlier,
      Table table,
      @Nullable Merge merge,
      Assignment assignment,
      Reception desk) {}

  private final Plan plan;
  private final boolean streaming;
  private final RunContext context;
  private final Fingerprint fingerprint;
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
    this.streaming = streaming;
    context = new RunContext(plan, destination, new Cancellation());
    fingerprint = new Fingerprint(plan);
  }

  /**
   * Takes the claim and prepares the table. Returns how the run ended, if that failed.
   *
   * @param folder where rows that tasks hand over wait
   */
  public Optional<Ending> open(long gatherBelow, Path folder) {
    try {
      context.retries.run(fault -> open = prepare(gatherBelow, folder));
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
    Footprint footprint = context.footprint();
    Session session = context.sessions.main();
    EarlierRuns earlier = footprint.begin(session, fingerprint, context.notices);
    if (footprint.ledger() == null && !plan.safety().dryRun()) {
      throw noRights(new Failure(ErrorCode.SERVER_ERROR, "this login may not create tables"));
    }
    footprint.adoptLeftovers();

    boolean finished = earlier.committed().finished();
    Target target = footprint.target();
    Table table = finished ? requireNonNull(target.found()) : target.prepare(session, plan);
    Catalog catalog = new Catalog(session, footprint.engine());
    if (!streaming && !finished) {
      // Refuses an id under which some other source got part of the way.
      earlier.resume(table, catalog);
    }
    Merge merge = plan.merge(catalog, table);
    Assignment assignment = assign(table, merge, finished, gatherBelow);
    Reception desk =
        new Reception(
            assignment.sentColumns(),
            plan.writing().streams(),
            () -> Login.of(context.destination.connector()),
            columns -> newWorkTable(footprint, columns),
            folder);
    return new Open(earlier, table, merge, assignment, desk);
  }

  private Assignment assign(
      Table table, @Nullable Merge merge, boolean finished, long gatherBelow) {
    Safety safety = plan.safety();
    return new Assignment(
        context.id,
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
            context.footprint().engine(),
            context.destination.door(),
            safety.verify(),
            safety.retries(),
            safety.stallTimeout()));
  }

  /** After a fault it is the task that tries again. */
  private TableName newWorkTable(Footprint made, List<Column> columns) {
    try {
      return requireNonNull(made.ledger()).workTables().create(context.sessions.main(), columns);
    } catch (Failure failure) {
      context.sessions.dropAll();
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
    Epoch last = run.earlier.lastEpoch();
    if (streaming) {
      epoch.checkNotBefore(last);
    }
    if (before.finished()) {
      run.earlier.checkFinishedSource(tally);
    } else if (!streaming || epoch.number() > last.number()) {
      return false;
    } else {
      epoch.warnIfOtherThan(last, context.id);
    }
    prepared =
        new Prepared.NothingToDo(
            new Checkpoint(before.step(), before.tally(), before.rejects(), List.of(), true));
    return true;
  }

  private void publish(Open run, Reception.Harvest harvest, Epoch epoch) {
    Footprint made = context.footprint();
    long rejected = 0;
    for (Reject reject : harvest.rejects()) {
      made.rejects().add(reject);
      reject.checkAllowed(++rejected, plan.safety().maxErrors());
    }
    Checkpoint before = run.earlier.committed();
    Tally all = before.tally().plus(harvest.tally());
    Supply rest = run.desk.rest(harvest, plan.writing().batchSize(), all);
    Checkpoint staged =
        new Checkpoint(before.step(), all, Entry.Journal.NONE, harvest.tables(), false);
    Shipment shipment = context.shipment(plan, rest, books(run, epoch), before, staged);
    LedgerCommitter ledger = made.ledger();
    if (ledger == null) {
      // A dry run has nothing to send.
      prepared = new Prepared.Gathered(shipment, () -> {});
      shipment.checkNotEmpty(harvest.tally().rows());
      return;
    }
    Way way = new ThroughWorkTables(shipment, ledger, run.merge);
    prepared = new Prepared.Gathered(shipment, way);
    new Transfer(shipment, way, context.retries, point -> point.step() > before.step()).run();
    if (streaming) {
      long step = shipment.commits().committed().step();
      String starts = ledger.ledger().forgetStarts();
      context
          .destination
          .folding()
          .ifDue(context.sessions, made.engine(), made.run(), before.step(), step, starts);
    }
  }

  /** A stream is recorded as a writer is, with its epoch for an offset. */
  private Bookkeeping books(Open run, Epoch epoch) {
    return (event, step, tally, detail) -> {
      Entry.Journal rejects = context.footprint().rejects().sync();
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
      try (context.routing;
          context;
          fingerprint) {
        if (open != null) {
          open.desk.close();
        }
        ending = context.conclude(prepared, failure);
      }
    }
    return ending;
  }
}
