package io.github.fbcp.internal.load;

import io.github.fbcp.Mode;
import io.github.fbcp.internal.batch.Batch;
import io.github.fbcp.internal.commit.LedgerCommitter;
import io.github.fbcp.internal.commit.Merge;
import io.github.fbcp.internal.commit.Publication;
import io.github.fbcp.internal.commit.Transaction;
import io.github.fbcp.internal.commit.Verification;
import io.github.fbcp.internal.commit.WorkTable;
import io.github.fbcp.internal.commit.WorkTables;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.route.BulkRoute;
import io.github.fbcp.internal.route.Door;
import io.github.fbcp.internal.server.Session;
import io.github.fbcp.internal.server.Sessions;
import io.github.fbcp.internal.type.Sql;
import io.github.fbcp.internal.type.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Copies each batch into a table of its own, on any number of streams, and then moves the
 * acknowledged ones into the target in one short transaction.
 */
final class ThroughWorkTables implements Way {
  private final Job job;
  private final LedgerCommitter committer;
  private final WorkTables tables;
  private final @Nullable Merge merge;
  private final List<BulkRoute> routes;
  private boolean sentIdentities;

  ThroughWorkTables(
      Job job, LedgerCommitter committer, WorkTables tables, @Nullable Merge merge, Door door) {
    this.job = job;
    this.committer = committer;
    this.tables = tables;
    this.merge = merge;
    routes =
        Stream.generate(() -> new BulkRoute(door, job.engine()))
            .limit(job.plan().writing().streams())
            .toList();
  }

  @Override
  public void step() {
    boolean eachBatch = job.plan().writing().commitEachBatch();
    boolean waiting = !job.commits().safe().staged().isEmpty();
    if (job.feed().ended() || (eachBatch && waiting)) {
      publish();
    } else {
      if (eachBatch) {
        tables.dropAllBut(job.sessions().main(), List.of());
      }
      List<WorkTable> round = sendRound();
      boolean forLaterRuns = job.plan().recordsStaging() && !round.isEmpty();
      job.commits()
          .stage(
              job.sessions().main(), round, forLaterRuns ? Transaction.begin(job.engine()) : null);
    }
  }

  /** Sends one batch on each stream. Between them they hold the next stretch of the source. */
  private List<WorkTable> sendRound() {
    List<WorkTable> round = new CopyOnWriteArrayList<>();
    AtomicReference<@Nullable Throwable> firstFailure = new AtomicReference<>();
    List<CompletableFuture<Void>> streams = new ArrayList<>();
    for (int i = routes.size() - 1; i >= 0; i--) {
      int stream = i;
      Runnable send =
          () -> {
            try {
              sendBatch(stream).ifPresent(round::add);
            } catch (RuntimeException | Error e) {
              firstFailure.compareAndSet(null, e);
              job.sessions().dropAll();
            }
          };
      streams.add(
          CompletableFuture.runAsync(
              send,
              stream == 0
                  ? Runnable::run
                  : work -> new Thread(work, "fbcp-stream-" + stream).start()));
    }
    streams.forEach(CompletableFuture::join);
    Throwable failure = firstFailure.get();
    if (failure != null) {
      throw Failure.of(failure);
    }
    return round;
  }

  private Optional<WorkTable> sendBatch(int stream) {
    Batch batch = job.feed().nextBatch();
    if (batch == null) {
      return Optional.empty();
    }
    Session session = job.sessions().ofStream(stream);
    TableName table = tables.create(session, batch.columns());
    Verification measures = job.plan().safety().verify() ? new Verification(batch.columns()) : null;
    long rows =
        routes
            .get(stream)
            .send(session, measures == null ? batch : batch.observed(measures), table);
    if (measures != null) {
      measures.compareWith(session, table);
    }
    return Optional.of(new WorkTable(table, batch.columns(), rows));
  }

  private void publish() {
    Writing writing = job.plan().writing();
    List<WorkTable> staged = job.commits().safe().staged();
    long bytes = job.commits().safe().tally().bytes() - job.commits().committed().tally().bytes();
    Session session = job.sessions().main();
    TableName target = job.target().name();
    boolean recreates = !job.target().recreation().isEmpty();
    sentIdentities |= staged.stream().anyMatch(table -> Publication.hasIdentity(table.columns()));
    writing.checkNotEmpty(WorkTables.rows(staged));
    Transaction changes =
        writing.mode() == Mode.APPEND ? Transaction.begin(job.engine()) : committer.beginRewrite();
    if (recreates) {
      // On its own, so that the INSERT is compiled against the new table.
      session.execute(
          changes
              .then("DROP TABLE IF EXISTS " + target.sql())
              .then("EXEC(" + Sql.literal(job.target().recreation()) + ")")
              .stillOpen());
      changes = Transaction.open();
    } else if (writing.mode() == Mode.OVERWRITE) {
      Publication.clear(changes, target, job.engine());
    }
    if (merge == null) {
      Publication.append(changes, target, staged);
    } else if (!staged.isEmpty()) {
      merge.check(session, staged, bytes);
      merge.apply(changes, staged);
    }
    session.query(changes.stillOpen(), bytes, row -> true);
    if (!recreates) {
      job.target().checkUnchanged(session);
    }
    job.cancellation().check();
    job.commits().commit(session, Transaction.open(), writing.mode() == Mode.APPEND);
  }

  /** Fabric's identity counter does not move past the values that it is given. */
  @Override
  public void finish(Sessions sessions) {
    if (sentIdentities && job.engine().fabric()) {
      sessions
          .main()
          .execute("DBCC CHECKIDENT(" + Sql.literal(job.target().name().sql()) + ", RESEED)");
    }
  }

  @Override
  public boolean mayHaveLeftRows() {
    return false;
  }

  @Override
  public boolean checkRolledBack(Session session, Failure cause) {
    return true;
  }
}
