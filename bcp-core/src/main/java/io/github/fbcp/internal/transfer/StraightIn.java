package io.github.fbcp.internal.transfer;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.Route;
import io.github.fbcp.internal.batch.Batch;
import io.github.fbcp.internal.commit.Publication;
import io.github.fbcp.internal.commit.Transaction;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.route.Sender;
import io.github.fbcp.internal.server.ServerErrors;
import io.github.fbcp.internal.server.Session;
import java.util.Optional;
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
        session.execute("IF @@TRANCOUNT > 0 ROLLBACK");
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
