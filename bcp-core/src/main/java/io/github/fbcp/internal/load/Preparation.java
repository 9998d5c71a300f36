package io.github.fbcp.internal.load;

import static java.util.Objects.requireNonNull;

import io.github.fbcp.Mode;
import io.github.fbcp.Progress;
import io.github.fbcp.internal.batch.Encoding;
import io.github.fbcp.internal.batch.Feed;
import io.github.fbcp.internal.batch.Tally;
import io.github.fbcp.internal.commit.Committer;
import io.github.fbcp.internal.commit.Ledger;
import io.github.fbcp.internal.commit.LedgerCommitter;
import io.github.fbcp.internal.commit.Merge;
import io.github.fbcp.internal.commit.PlainCommitter;
import io.github.fbcp.internal.commit.Publication;
import io.github.fbcp.internal.commit.RollbackTest;
import io.github.fbcp.internal.commit.Run;
import io.github.fbcp.internal.commit.WorkTables;
import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.mapping.Mapper;
import io.github.fbcp.internal.mapping.Names;
import io.github.fbcp.internal.route.BulkRoute;
import io.github.fbcp.internal.server.Catalog;
import io.github.fbcp.internal.server.Engine;
import io.github.fbcp.internal.server.Session;
import io.github.fbcp.internal.server.Sessions;
import io.github.fbcp.internal.source.Notices;
import io.github.fbcp.internal.type.Table;
import io.github.fbcp.internal.type.TableName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Everything before the first row: the server, the claim, earlier runs, the table and the way in.
 * After a fault it runs again from the top, and keeps what it must not do twice.
 */
final class Preparation {
  /** Below this, going through a work table costs less than testing the server's rollback. */
  private static final long SMALL_SOURCE = 32 << 20;

  private final Plan given;
  private final Destination destination;
  private final Sessions sessions;
  private final Cancellation cancellation;
  private final Fingerprint fingerprint;
  private final Notices notices;

  final Engine engine;
  final Target target;
  final Run run;
  final WorkTables workTables;
  final Rejects rejects;

  /** Null for a load that runs without the ledger. */
  @Nullable LedgerCommitter ledger;

  Checkpoint committedBefore = Checkpoint.nothing(0);

  /** The work tables that earlier runs under the claim have left. */
  List<TableName> leftovers = List.of();

  private volatile @Nullable Job job;
  private @Nullable Way way;

  Preparation(
      Plan plan,
      String id,
      Destination destination,
      Sessions sessions,
      Cancellation cancellation,
      Fingerprint fingerprint,
      RejectFiles rejectFiles,
      Notices notices) {
    this.given = plan;
    this.destination = destination;
    this.sessions = sessions;
    this.cancellation = cancellation;
    this.fingerprint = fingerprint;
    this.notices = notices;
    engine = Engine.of(sessions.main());
    target = new Target(plan.table(), engine, cancellation);
    run = plan.safety().newFiles() ? Run.ofNewFiles(id, target.name()) : Run.of(id, target.name());
    workTables = new WorkTables(run);
    rejects = new Rejects(rejectFiles, run.runId());
  }

  /** The load once it is ready. It stays null if there is nothing to do. */
  @Nullable Job job() {
    return job;
  }

  /** The way in, which a dry run does not have. */
  @Nullable Way way() {
    return way;
  }

  void prepare(Consumer<Progress> listener) {
    Session session = sessions.main();
    Table found = target.find(session, given);
    EarlierRuns earlier = new EarlierRuns(given, fingerprint, claim(session));
    if (found == null && earlier.committed().step() > 0) {
      // An earlier run may have made the table since it was looked for.
      found = target.find(session, given);
    }
    earlier.checkTarget(found);
    if (earlier.committed().finished()) {
      earlier.checkFinishedSource(
          fingerprint.needsDigest() ? wholeSource(requireNonNull(found)) : Tally.NONE);
      committedBefore = earlier.committed();
      return;
    }
    NewFiles newFiles =
        given.safety().newFiles()
            ? NewFiles.among(given, earlier.files(found), cancellation)
            : new NewFiles(given.parts(), Map.of());
    if (newFiles.parts().isEmpty()) {
      return;
    }
    Plan plan = given.withParts(newFiles.parts());
    Table table = target.prepare(session, plan);
    Merge merge = plan.writing().mode() == Mode.MERGE ? merge(session, table) : null;
    Checkpoint from =
        plan.safety().dryRun()
            ? earlier.committed()
            : earlier.resume(table, new Catalog(session, engine));
    committedBefore = earlier.committed();
    Encoding encoding =
        encoding(
            plan,
            table,
            merge == null ? table : merge.withKeyRequired(table),
            plan.safety().maxErrors() > 0);
    LedgerCommitter claimed = ledger;
    boolean straight =
        claimed == null
            || (!plan.needsWorkTables()
                && from.staged().isEmpty()
                && isSafeStraightIn(session, plan, table));
    announce(from);

    Feed feed =
        new Feed(
            encoding,
            plan.writing().batchSize(),
            from.tally(),
            fingerprint.needsDigest(),
            new Watcher(rejects, plan.safety().maxErrors(), plan.sourceBytes(), listener));
    Committer committer = claimed != null ? claimed : new PlainCommitter(target.name());
    Commits commits =
        new Commits(committer, feed, rejects, fingerprint, table, newFiles, committedBefore, from);
    Job ready = new Job(plan, engine, sessions, target, feed, committer, commits, cancellation);
    if (!straight) {
      way =
          new ThroughWorkTables(
              ready, requireNonNull(claimed), workTables, merge, destination.door());
    } else if (!plan.safety().dryRun()) {
      way =
          new StraightIn(
              ready,
              new BulkRoute(destination.door(), engine),
              claimed != null || !engine.fabric());
    }
    job = ready;
  }

  /** Takes the claim if the load has a ledger, and returns what earlier runs recorded under it. */
  private List<Ledger.Recorded> claim(Session session) {
    Safety safety = given.safety();
    boolean shared = safety.id() != null || safety.newFiles();
    if (safety.dryRun() || !safety.ledger()) {
      return shared ? new Ledger(engine, run).peek(session, safety.newFiles()) : List.of();
    }
    LedgerCommitter committer = ledger != null ? ledger : new LedgerCommitter(engine, run);
    ledger = committer;
    try {
      List<Ledger.Recorded> state =
          committer.start(session, given.writing().mode() != Mode.APPEND, safety.newFiles());
      leftovers = shared ? committer.workTables(session) : List.of();
      return state;
    } catch (Failure failure) {
      if (!LedgerCommitter.lacksRights(failure)) {
        throw failure;
      }
      ledger = null;
      Optional<String> need = Plan.ledgerNeed(given.writing(), safety);
      if (need.isPresent()) {
        throw failure.advise(need.get() + " needs the right to create tables in the schema fbcp.");
      }
      session.execute("IF @@TRANCOUNT > 0 ROLLBACK");
      notices.add(
          "This login may not create tables in the schema fbcp, so the load ran without the ledger (--no-ledger).");
      return List.of();
    }
  }

  private Encoding encoding(Plan plan, Table declared, Table table, boolean setsAside) {
    Shape shape = plan.shape();
    return new Encoding(
        plan.parts(),
        new Mapper(declared, table, shape.columns()),
        shape.values().forTable(table.columnNames()),
        run.loadId(),
        setsAside);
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

  private Merge merge(Session session, Table table) {
    Names names = new Names(table.columnNames());
    Writing writing = given.writing();
    List<String> key =
        writing.key().isEmpty()
            ? new Catalog(session, engine).primaryKey(table.name())
            : writing.key().stream()
                .map(column -> names.inTable(column, "--key"))
                .distinct()
                .toList();
    if (key.isEmpty()) {
      throw Failure.usage("a merge needs a key, and " + table.name() + " has no primary key")
          .use("--key COLUMN");
    }
    String latestBy = writing.latestBy();
    return new Merge(
        table.name(), key, latestBy == null ? null : names.inTable(latestBy, "--latest-by"));
  }

  private boolean isSafeStraightIn(Session session, Plan plan, Table table) {
    if (!engine.fabric()) {
      return true;
    } else if (Publication.hasIdentity(table.columns())) {
      return false;
    }
    Boolean known = destination.bulkRollsBack().get();
    long size = plan.sourceBytes();
    if (known == null
        && (size < 0 || size > Math.min(SMALL_SOURCE, plan.writing().batchSize().bytes()))) {
      known = RollbackTest.passes(session, new BulkRoute(destination.door(), engine), workTables);
      destination.bulkRollsBack().set(known);
    }
    return known != null && known;
  }

  private void announce(Checkpoint from) {
    if (from.tally().rowsRead() > 0) {
      notices.add(
          "Went on from row "
              + (from.tally().rowsRead() + 1)
              + ", where an earlier run stopped. The counts include its rows.");
    }
    if (!rejects.inherit(from.rejects())) {
      notices.add(
          "The rows that an earlier run rejected are not here. It kept them in "
              + from.rejects().path()
              + ".");
    }
  }
}
