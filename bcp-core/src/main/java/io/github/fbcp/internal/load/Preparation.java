package io.github.fbcp.internal.load;

import static java.util.Objects.requireNonNull;

import io.github.fbcp.Progress;
import io.github.fbcp.internal.batch.Encoding;
import io.github.fbcp.internal.batch.Feed;
import io.github.fbcp.internal.batch.Tally;
import io.github.fbcp.internal.commit.LedgerCommitter;
import io.github.fbcp.internal.commit.Merge;
import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.mapping.Mapper;
import io.github.fbcp.internal.plan.Plan;
import io.github.fbcp.internal.plan.Shape;
import io.github.fbcp.internal.rejects.Rejects;
import io.github.fbcp.internal.route.Sender;
import io.github.fbcp.internal.server.Catalog;
import io.github.fbcp.internal.server.Engine;
import io.github.fbcp.internal.server.Session;
import io.github.fbcp.internal.transfer.Bookkeeping;
import io.github.fbcp.internal.transfer.Checkpoint;
import io.github.fbcp.internal.transfer.Shipment;
import io.github.fbcp.internal.transfer.StraightIn;
import io.github.fbcp.internal.transfer.ThroughWorkTables;
import io.github.fbcp.internal.transfer.Way;
import io.github.fbcp.internal.type.Table;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * One try at everything before the first row: the claim, earlier runs, the table and the way in.
 * What must outlast a try is in the footprint.
 */
final class Preparation {
  private final RunContext context;
  private final Plan given;
  private final Footprint footprint;
  private final Fingerprint fingerprint;

  Preparation(RunContext context, Fingerprint fingerprint) {
    this.context = context;
    this.fingerprint = fingerprint;
    given = context.plan;
    footprint = context.footprint();
  }

  Prepared prepare(Consumer<Progress> listener) {
    EarlierRuns earlier = footprint.begin(context.sessions.main(), fingerprint, context.notices);
    Table found = footprint.target().found();
    NewFiles files = NewFiles.NONE;
    if (earlier.committed().finished()) {
      earlier.checkFinishedSource(
          fingerprint.needsDigest() ? wholeSource(requireNonNull(found)) : Tally.NONE);
    } else if (given.safety().newFiles()) {
      files = NewFiles.among(given, earlier.files(found), context.cancellation);
    } else {
      files = new NewFiles(given.parts(), Map.of());
    }
    Prepared prepared =
        files.parts().isEmpty()
            ? new Prepared.NothingToDo(earlier.committed())
            : ready(given.withParts(files.parts()), files, earlier, listener);
    footprint.adoptLeftovers();
    return prepared;
  }

  private Prepared ready(
      Plan plan, NewFiles files, EarlierRuns earlier, Consumer<Progress> listener) {
    Session session = context.sessions.main();
    FromStorage server =
        new FromStorage(
            plan,
            footprint,
            context.destination.storage(),
            context.routing,
            context.cancellation,
            context.notices);
    if (!server.applies()) {
      context.routing.check(footprint.engine());
    }
    Table table = footprint.target().prepare(session, plan);
    Catalog catalog = new Catalog(session, footprint.engine());
    Merge merge = plan.merge(catalog, table);
    Checkpoint from = plan.safety().dryRun() ? earlier.committed() : earlier.resume(table, catalog);
    long maxErrors = plan.safety().maxErrors();
    Encoding encoding =
        encoding(
            plan,
            table,
            merge == null ? table : merge.asStaged(table),
            maxErrors > 0 || plan.safety().errorFile());
    goOnFrom(from);

    Rejects rejects = footprint.rejects();
    Watcher watcher =
        new Watcher(
            rejects,
            maxErrors,
            plan.sourceBytes(),
            footprint.meters(),
            footprint.gauges(),
            listener);
    Optional<Checkpoint> end =
        server.applies() ? server.stage(session, encoding, from, watcher) : Optional.empty();
    if (end.isPresent()) {
      from = end.get();
      encoding = encoding.withNothingLeft();
    }

    boolean staging = goesThroughWorkTables(plan, table, from);

    Feed feed =
        new Feed(
            encoding, plan.writing().batchSize(), from.tally(), fingerprint.needsDigest(), watcher);
    Bookkeeping books =
        new SourceBooks(feed, fingerprint, table, rejects, files, plan.safety().series());
    Shipment shipment = context.shipment(plan, feed, books, earlier.committed(), from);
    return new Prepared.Ready(
        shipment,
        feed,
        staging
            ? new ThroughWorkTables(shipment, requireNonNull(footprint.ledger()), merge)
            : straightIn(shipment));
  }

  private boolean goesThroughWorkTables(Plan plan, Table table, Checkpoint from) {
    LedgerCommitter ledger = footprint.ledger();
    return ledger != null
        && (plan.needsWorkTables()
            || !from.staged().isEmpty()
            || !StraightIn.isSafe(
                context.sessions.main(),
                context.routing,
                footprint.engine(),
                table,
                ledger.workTables(),
                context.destination.bulkRollsBack(),
                !plan.isSmall()));
  }

  private Way straightIn(Shipment shipment) {
    Engine engine = footprint.engine();
    LedgerCommitter ledger = footprint.ledger();
    Sender sender =
        context.routing.toTarget(
            engine, given.writing().hints(), ledger == null ? null : ledger.workTables());
    boolean trusted =
        !engine.fabric() || Boolean.TRUE.equals(context.destination.bulkRollsBack().get());
    return new StraightIn(shipment, sender, trusted);
  }

  private Encoding encoding(Plan plan, Table declared, Table table, boolean setsAside) {
    Shape shape = plan.shape();
    return new Encoding(
        plan.parts(),
        new Mapper(declared, table, shape.columns(), given.parts()),
        shape.values().forTable(table.columnNames()),
        footprint.run().loadId(),
        setsAside,
        plan.safety().errorFile());
  }

  /** Reads a stream or a query to its end, to see whether it is the one that was loaded. */
  private Tally wholeSource(Table table) {
    try (Feed feed =
            new Feed(
                encoding(given, table, table, true),
                given.writing().batchSize(),
                Tally.NONE,
                true,
                Feed.Listener.NONE);
        Cancellation.Hook ignored = context.cancellation.onCancel(feed::close)) {
      feed.drain();
      return feed.tally();
    }
  }

  private void goOnFrom(Checkpoint from) {
    if (from.tally().rowsRead() > 0) {
      context.notices.add(
          "Went on from row "
              + (from.tally().rowsRead() + 1)
              + ", where an earlier run stopped. The counts include its rows.");
    }
    if (!footprint.rejects().inherit(from.rejects()) && from.tally().rowsRejected() > 0) {
      context.notices.add(
          "The rows that an earlier run rejected are not here. It kept them in "
              + from.rejects().path()
              + ".");
    }
  }
}
