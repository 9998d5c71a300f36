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
  private final Job job;
  private final Sender sender;

  /** Whether the server has passed the test of its rollback, or needs none. */
  private final boolean trusted;

  private long unrecordedBefore;
  private boolean sentRows;
  private boolean foundStrays;

  /** Whether the connection went before the server had answered a batch. */
  private boolean cutOff;

  public StraightIn(Job job, Sender sender, boolean trusted) {
    this.job = job;
    this.sender = sender;
    this.trusted = trusted;
  }

  @Override
  public void step() {
    Batch batch = job.feed().nextBatch();
    Session session = job.sessions().main();
    begin(session);
    if (batch != null) {
      send(session, batch);
    }
    job.target().checkUnchanged(session, "", 0);
    job.cancellation().check();
    job.commits().commit(session, Transaction.open(), true);
    sentRows = false;
  }

  private void begin(Session session) {
    if (job.engine().fabric()) {
      unrecordedBefore =
          session.number(countUnrecorded() + Transaction.begin(job.engine()).stillOpen());
    } else {
      session.execute(Transaction.begin(job.engine()).stillOpen());
    }
  }

  private void send(Session session, Batch first) {
    boolean byBulk = job.routing().taken() == Route.BULK;
    try {
      sender.sendAll(
          session, checked(first, byBulk), () -> nextInTransaction(byBulk), job.target().name());
    } catch (Failure failure) {
      if (byBulk && !sentRows && job.routing().fellBackAfter(failure)) {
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
    Batch batch = job.plan().writing().commitEachBatch() ? null : job.feed().nextBatch();
    return batch == null ? null : checked(batch, byBulk);
  }

  /** Only bulk copy can leave rows behind. */
  private Batch checked(Batch batch, boolean byBulk) {
    if (job.engine().fabric() && Publication.hasIdentity(batch.columns())) {
      throw new Failure(
              ErrorCode.UNSUPPORTED,
              "Fabric takes values for an identity column only through a work table, which needs the ledger")
          .use("--ignore to have Fabric number the rows");
    }
    return batch.observed(chunk -> sentRows |= byBulk);
  }

  private String countUnrecorded() {
    return "SELECT " + job.committer().unrecordedRows() + ";\n";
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
        sentRows && job.engine().fabric() && session.number(countUnrecorded()) != unrecordedBefore;
    // On a server that has not been tested, a batch that was cut off may land after the count.
    sentRows = foundStrays || (cutOff && !trusted);
    return !sentRows;
  }
}
