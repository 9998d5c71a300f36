package io.github.fbcp.internal.load;

import static java.util.Objects.requireNonNull;

import io.github.fbcp.Mode;
import io.github.fbcp.Progress;
import io.github.fbcp.Route;
import io.github.fbcp.internal.batch.Encoding;
import io.github.fbcp.internal.batch.Feed;
import io.github.fbcp.internal.batch.Tally;
import io.github.fbcp.internal.commit.Committer;
import io.github.fbcp.internal.commit.LedgerCommitter;
import io.github.fbcp.internal.commit.Merge;
import io.github.fbcp.internal.commit.PlainCommitter;
import io.github.fbcp.internal.commit.Publication;
import io.github.fbcp.internal.commit.RollbackTest;
import io.github.fbcp.internal.commit.WorkTables;
import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.mapping.Mapper;
import io.github.fbcp.internal.mapping.Names;
import io.github.fbcp.internal.plan.Plan;
import io.github.fbcp.internal.plan.Series;
import io.github.fbcp.internal.plan.Shape;
import io.github.fbcp.internal.plan.Writing;
import io.github.fbcp.internal.rejects.Rejects;
import io.github.fbcp.internal.route.Hints;
import io.github.fbcp.internal.route.Routing;
import io.github.fbcp.internal.server.Catalog;
import io.github.fbcp.internal.server.Engine;
import io.github.fbcp.internal.server.Session;
import io.github.fbcp.internal.server.Sessions;
import io.github.fbcp.internal.source.Notices;
import io.github.fbcp.internal.transfer.Checkpoint;
import io.github.fbcp.internal.transfer.Commits;
import io.github.fbcp.internal.transfer.Shipment;
import io.github.fbcp.internal.transfer.StraightIn;
import io.github.fbcp.internal.transfer.Target;
import io.github.fbcp.internal.transfer.ThroughWorkTables;
import io.github.fbcp.internal.type.Table;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One try at everything before the first row: the claim, earlier runs, the table and the way in.
 * What must outlast a try is in the footprint.
 */
record Preparation(
    Plan given,
    Footprint footprint,
    Fingerprint fingerprint,
    Destination destination,
    Sessions sessions,
    Routing routing,
    Cancellation cancellation,
    Notices notices) {

  Prepared prepare(Consumer<Progress> listener) {
    Footprint.Opening opening = footprint.open(sessions.main(), notices);
    Table found = footprint.target().found(opening.table(), given);
    EarlierRuns earlier = new EarlierRuns(given, fingerprint, opening.state());
    earlier.checkTarget(found);
    NewFiles files = NewFiles.NONE;
    if (earlier.committed().finished()) {
      earlier.checkFinishedSource(
          fingerprint.needsDigest() ? wholeSource(requireNonNull(found)) : Tally.NONE);
    } else if (given.safety().newFiles()) {
      files = NewFiles.among(given, earlier.files(found), cancellation);
    } else {
      files = new NewFiles(given.parts(), Map.of());
    }
    Prepared prepared =
        files.parts().isEmpty()
            ? new Prepared.NothingToDo(earlier.committed())
            : ready(given.withParts(files.parts()), files, earlier, listener);
    footprint.adopt(opening.workTables());
    return prepared;
  }

  private Prepared ready(
      Plan plan, NewFiles files, EarlierRuns earlier, Consumer<Progress> listener) {
    Session session = sessions.main();
    Engine engine = footprint.engine();
    Target target = footprint.target();
    Rejects rejects = footprint.rejects();
    FromStorage server =
        new FromStorage(plan, footprint, destination.storage(), routing, cancellation, notices);
    if (!server.applies()) {
      routing.check(engine);
    }
    Table table = target.prepare(session, plan);
    Merge merge = merge(plan, new Catalog(session, engine), table);
    Checkpoint from =
        plan.safety().dryRun()
            ? earlier.committed()
            : earlier.resume(table, new Catalog(session, engine));
    long maxErrors = plan.safety().maxErrors();
    Encoding encoding =
        encoding(
            plan,
            table,
            merge == null ? table : merge.asStaged(table),
            maxErrors > 0 || plan.safety().errorFile());
    goOnFrom(from);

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
    LedgerCommitter ledger = footprint.ledger();
    boolean staging =
        ledger != null
            && (plan.needsWorkTables()
                || !from.staged().isEmpty()
                || !isSafeStraightIn(
                    session,
                    destination,
                    routing,
                    engine,
                    table,
                    ledger.workTables(),
                    !plan.isSmall()));
    Feed feed =
        new Feed(
            encoding, plan.writing().batchSize(), from.tally(), fingerprint.needsDigest(), watcher);
    Committer committer = ledger != null ? ledger : new PlainCommitter(target.name());
    Commits commits =
        new Commits(
            committer,
            feed,
            new SourceBooks(feed, fingerprint, table, rejects, files, plan.safety().series()),
            footprint.meters(),
            earlier.committed(),
            from);
    Shipment shipment =
        new Shipment(
            plan, engine, sessions, routing, target, feed, committer, commits, cancellation);
    boolean trusted = !engine.fabric() || Boolean.TRUE.equals(destination.bulkRollsBack().get());
    return new Prepared.Ready(
        shipment,
        feed,
        staging
            ? new ThroughWorkTables(shipment, requireNonNull(ledger), merge)
            : new StraightIn(
                shipment,
                routing.toTarget(
                    engine, plan.writing().hints(), ledger == null ? null : ledger.workTables()),
                trusted));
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
        Cancellation.Hook ignored = cancellation.onCancel(feed::close)) {
      feed.drain();
      return feed.tally();
    }
  }

  /** Null unless the load is a merge. */
  static @Nullable Merge merge(Plan plan, Catalog catalog, Table table) {
    Writing writing = plan.writing();
    if (writing.mode() != Mode.MERGE) {
      return null;
    }
    Names names = new Names(table.columnNames());
    List<String> key =
        writing.key().isEmpty()
            ? catalog.primaryKey(table.name())
            : writing.key().stream()
                .map(column -> names.inTable(column, "--key"))
                .distinct()
                .toList();
    if (key.isEmpty()) {
      throw Failure.usage("a merge needs a key, and " + table.name() + " has no primary key")
          .use("--key COLUMN");
    }
    String latestBy = writing.latestBy();
    Series series = plan.safety().series();
    return new Merge(
        table.name(),
        key,
        latestBy == null ? null : names.inTable(latestBy, "--latest-by"),
        series != null && series.deletes());
  }

  static boolean isSafeStraightIn(
      Session session,
      Destination destination,
      Routing routing,
      Engine engine,
      Table table,
      WorkTables workTables,
      boolean worthTesting) {
    if (!engine.fabric()) {
      return true;
    } else if (Publication.hasIdentity(table.columns())
        || routing.needsWorkTable(table.columns())) {
      return false;
    } else if (routing.taken() == Route.COPY) {
      // That COPY INTO rolls back is documented.
      return true;
    }
    Boolean known = destination.bulkRollsBack().get();
    if (known == null && worthTesting) {
      try {
        known =
            RollbackTest.passes(
                session, routing.toTarget(engine, Hints.AS_INSERT, workTables), workTables);
      } catch (Failure failure) {
        if (!routing.fellBackAfter(failure)) {
          throw failure;
        }
        session.execute("IF @@TRANCOUNT > 0 ROLLBACK");
        return !routing.needsWorkTable(table.columns());
      }
      destination.bulkRollsBack().set(known);
    }
    return known != null && known;
  }

  private void goOnFrom(Checkpoint from) {
    if (from.tally().rowsRead() > 0) {
      notices.add(
          "Went on from row "
              + (from.tally().rowsRead() + 1)
              + ", where an earlier run stopped. The counts include its rows.");
    }
    if (!footprint.rejects().inherit(from.rejects()) && from.tally().rowsRejected() > 0) {
      notices.add(
          "The rows that an earlier run rejected are not here. It kept them in "
              + from.rejects().path()
              + ".");
    }
  }
}
