package io.github.fbcp.internal.transfer;

import io.github.fbcp.internal.batch.Batch;
import io.github.fbcp.internal.commit.LedgerCommitter;
import io.github.fbcp.internal.commit.Merge;
import io.github.fbcp.internal.commit.Overlap;
import io.github.fbcp.internal.commit.Publication;
import io.github.fbcp.internal.commit.Transaction;
import io.github.fbcp.internal.commit.WorkTable;
import io.github.fbcp.internal.commit.WorkTables;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Threads;
import io.github.fbcp.internal.plan.Series;
import io.github.fbcp.internal.route.Sender;
import io.github.fbcp.internal.server.Session;
import io.github.fbcp.internal.server.Sessions;
import io.github.fbcp.internal.type.Sql;
import io.github.fbcp.internal.type.TableName;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Copies each batch into a table of its own, on any number of streams, and then moves the
 * acknowledged ones into the target in one short transaction.
 */
public final class ThroughWorkTables implements Way {
  private final Shipment shipment;
  private final LedgerCommitter committer;
  private final WorkTables tables;
  private final @Nullable Merge merge;
  private final List<Sender> senders;
  private boolean sentIdentities;

  public ThroughWorkTables(Shipment shipment, LedgerCommitter committer, @Nullable Merge merge) {
    this.shipment = shipment;
    this.committer = committer;
    tables = committer.workTables();
    this.merge = merge;
    senders =
        Stream.generate(() -> shipment.routing().toWorkTables(shipment.engine(), tables))
            .limit(shipment.plan().writing().streams())
            .toList();
  }

  @Override
  public void step() {
    boolean eachBatch = shipment.plan().writing().commitEachBatch();
    boolean waiting = !shipment.commits().safe().staged().isEmpty();
    if (shipment.supply().ended() || (eachBatch && waiting)) {
      publish();
    } else {
      if (eachBatch) {
        tables.dropAllBut(shipment.sessions().main(), List.of());
      }
      List<WorkTable> round = sendRound();
      boolean forLaterRuns = shipment.plan().recordsStaging() && !round.isEmpty();
      shipment
          .commits()
          .stage(
              shipment.sessions().main(),
              round,
              forLaterRuns ? Transaction.begin(shipment.engine()) : null);
    }
  }

  /** Sends one batch on each stream. Between them they hold the next stretch of the source. */
  private List<WorkTable> sendRound() {
    List<WorkTable> round = new CopyOnWriteArrayList<>();
    AtomicReference<@Nullable Throwable> firstFailure = new AtomicReference<>();
    // Drawn before the others start, so that a lone batch needs no second connection.
    Batch first = shipment.supply().nextBatch();
    IntConsumer send =
        stream -> {
          try {
            sendBatch(stream, stream == 0 ? first : shipment.supply().nextBatch())
                .ifPresent(round::add);
          } catch (RuntimeException | Error e) {
            firstFailure.compareAndSet(null, e);
            shipment.sessions().dropAll();
          }
        };
    List<Thread> others =
        IntStream.range(1, senders.size())
            .mapToObj(stream -> Threads.start("fbcp-stream-" + stream, () -> send.accept(stream)))
            .toList();
    send.accept(0);
    others.forEach(Threads::awaitEnd);
    Throwable failure = firstFailure.get();
    if (failure != null) {
      throw Failure.of(failure);
    }
    return round;
  }

  private Optional<WorkTable> sendBatch(int stream, @Nullable Batch batch) {
    if (batch == null) {
      return Optional.empty();
    }
    Session session = shipment.sessions().ofStream(stream);
    TableName table = tables.create(session, batch.columns());
    boolean verify = shipment.plan().safety().verify();
    return Optional.of(WorkTable.fill(table, batch, senders.get(stream), session, verify));
  }

  private void publish() {
    List<WorkTable> staged = shipment.commits().safe().staged();
    long bytes =
        shipment.commits().safe().tally().bytes() - shipment.commits().committed().tally().bytes();
    Session session = shipment.sessions().main();
    TableName target = shipment.target().name();
    sentIdentities |= staged.stream().anyMatch(table -> Publication.hasIdentity(table.columns()));
    long rows = WorkTables.rows(staged);
    check(session, rows);
    Transaction changes =
        shipment.plan().rewrites()
            ? committer.beginRewrite()
            : Transaction.begin(shipment.engine());
    Transaction commit = Transaction.open();
    if (shipment.target().recreation().isEmpty()) {
      if (shipment.plan().clears()) {
        Publication.clear(changes, target, shipment.engine());
      }
      Overlap overlap = shipment.plan().overlap();
      if (overlap != null && !staged.isEmpty()) {
        overlap.append(changes, target, staged);
        rows = session.query(changes.stillOpen(), bytes, added -> added.getLong(1)).get(0);
        changes = Transaction.open();
      } else if (merge == null) {
        Publication.append(changes, target, staged);
      } else if (!staged.isEmpty()) {
        merge.check(session, staged, bytes);
        merge.apply(changes, staged);
      }
      shipment.target().checkUnchanged(session, changes.stillOpen(), bytes);
    } else {
      // In a batch of its own, so that the INSERT is compiled against the new table.
      changes.then("DROP TABLE IF EXISTS " + target.sql());
      session.execute(
          changes.then("EXEC(" + Sql.literal(shipment.target().recreation()) + ")").stillOpen());
      Publication.append(commit, target, staged);
    }
    shipment.cancellation().check();
    shipment.commits().commit(session, commit, !shipment.plan().rewrites(), rows);
  }

  private void check(Session session, long rows) {
    Series series = shipment.plan().safety().series();
    if (series != null) {
      series.checkBeforePublishing(session);
    }
    shipment.checkNotEmpty(rows);
  }

  /** Fabric's identity counter does not move past the values that it is given. */
  @Override
  public void finish(Sessions sessions) {
    if (sentIdentities && shipment.engine().fabric()) {
      sessions
          .main()
          .execute("DBCC CHECKIDENT(" + Sql.literal(shipment.target().name().sql()) + ", RESEED)");
    }
  }
}
