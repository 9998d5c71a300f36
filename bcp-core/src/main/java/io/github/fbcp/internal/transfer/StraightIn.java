package io.github.fbcp.internal.transfer;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.Route;
import io.github.fbcp.internal.batch.Batch;
import io.github.fbcp.internal.commit.Publication;
import io.github.fbcp.internal.commit.RollbackTest;
import io.github.fbcp.internal.commit.Transaction;
import io.github.fbcp.internal.commit.WorkTables;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.route.Hints;
import io.github.fbcp.internal.route.Routing;
import io.github.fbcp.internal.route.Sender;
import io.github.fbcp.internal.server.Engine;
import io.github.fbcp.internal.server.ServerErrors;
import io.github.fbcp.internal.server.Session;
import io.github.fbcp.internal.type.Table;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Copies batches into the target itself, inside the transaction that commits them. */
public final class StraightIn implements Way {
  private final Shipment shipment;
  private final Sender sender;

  /** Whether the server has passed the test of its rollback, or needs none. */
  private final boolean trusted;

  private long unrecordedBefore;
  private boolean sentRows;
  private boolean foundStrays;

  /** Whether the connection went before the server had answered a batch. */
  private boolean cutOff;

  public StraightIn(Shipment shipment, Sender sender, boolean trusted) {
    this.shipment = shipment;
    this.sender = sender;
    this.trusted = trusted;
  }

  /**
   * Whether rows may go this way, which needs a server that undoes them with their transaction.
   *
   * @param bulkRollsBack what is known of that, which is set if it is tested
   */
  public static boolean isSafe(
      Session session,
      Routing routing,
      Engine engine,
      Table table,
      WorkTables workTables,
      AtomicReference<@Nullable Boolean> bulkRollsBack,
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
    Boolean known = bulkRollsBack.get();
    if (known == null && worthTesting) {
      try {
        known =
            RollbackTest.passes(
                session, routing.toTarget(engine, Hints.AS_INSERT, workTables), workTables);
      } catch (Failure failure) {
        if (!routing.fellBackAfter(failure)) {
          throw failure;
        }
        session.execute(Transaction.ROLL_BACK);
        return !routing.needsWorkTable(table.columns());
      }
      bulkRollsBack.set(known);
    }
    return known != null && known;
  }

  @Override
  public void step() {
    Batch batch = shipment.supply().nextBatch();
    Session session = shipment.sessions().main();
    begin(session);
    if (batch != null) {
      send(session, batch);
    }
    shipment.target().checkUnchanged(session, "", 0);
    shipment.cancellation().check();
    shipment.commits().commit(session, Transaction.open(), true);
    sentRows = false;
  }

  private void begin(Session session) {
    if (shipment.engine().fabric()) {
      unrecordedBefore =
          session.number(countUnrecorded() + Transaction.begin(shipment.engine()).stillOpen());
    } else {
      session.execute(Transaction.begin(shipment.engine()).stillOpen());
    }
  }

  private void send(Session session, Batch first) {
    boolean byBulk = shipment.routing().taken() == Route.BULK;
    try {
      sender.sendAll(
          session,
          checked(first, byBulk),
          () -> nextInTransaction(byBulk),
          shipment.target().name());
    } catch (Failure failure) {
      if (byBulk && !sentRows && shipment.routing().fellBackAfter(failure)) {
        // The refusal came before any row, so even a pipe's batch is whole.
        session.execute(Transaction.ROLL_BACK);
        begin(session);
        send(session, first);
        return;
      }
      cutOff = sentRows && session.isClosed() && ServerErrors.number(failure) == 0;
      throw failure;
    }
  }

  private @Nullable Batch nextInTransaction(boolean byBulk) {
    Batch batch =
        shipment.plan().writing().commitEachBatch() ? null : shipment.supply().nextBatch();
    return batch == null ? null : checked(batch, byBulk);
  }

  /** Only bulk copy can leave rows behind. */
  private Batch checked(Batch batch, boolean byBulk) {
    if (shipment.engine().fabric() && Publication.hasIdentity(batch.columns())) {
      throw new Failure(
              ErrorCode.UNSUPPORTED,
              "Fabric takes values for an identity column only through a work table, which needs the ledger")
          .use("--ignore to have Fabric number the rows");
    }
    return batch.observed(chunk -> sentRows |= byBulk);
  }

  private String countUnrecorded() {
    return "SELECT " + shipment.committer().unrecordedRows() + ";\n";
  }

  @Override
  public Optional<String> doubt() {
    if (foundStrays) {
      return Optional.of("The table's row count does not show that the failed attempt was undone.");
    }
    return Optional.of("Whether the server undoes the batches that it was sent is not known.")
        .filter(sentence -> sentRows && !trusted);
  }

  @Override
  public boolean checkRolledBack(Session session) {
    foundStrays =
        sentRows
            && shipment.engine().fabric()
            && session.number(countUnrecorded()) != unrecordedBefore;
    // On a server that has not been tested, a batch that was cut off may land after the count.
    sentRows = foundStrays || (cutOff && !trusted);
    return !sentRows;
  }
}
