package io.github.fbcp.internal.load;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.batch.Batch;
import io.github.fbcp.internal.commit.Publication;
import io.github.fbcp.internal.commit.Transaction;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.route.BulkRoute;
import io.github.fbcp.internal.server.Session;

/** Copies batches into the target itself, inside the transaction that commits them. */
final class StraightIn implements Way {
  private final Job job;
  private final BulkRoute route;

  /** Whether the server has passed the test of its rollback, or needs none. */
  private final boolean trusted;

  private long unrecordedBefore;
  private boolean sentRows;
  private boolean foundStrays;

  StraightIn(Job job, BulkRoute route, boolean trusted) {
    this.job = job;
    this.route = route;
    this.trusted = trusted;
  }

  @Override
  public void step() {
    Batch batch = job.feed().nextBatch();
    Session session = job.sessions().main();
    if (job.engine().fabric()) {
      unrecordedBefore =
          session.number(countUnrecorded() + Transaction.begin(job.engine()).stillOpen());
    } else {
      session.execute(Transaction.begin(job.engine()).stillOpen());
    }
    while (batch != null) {
      if (job.engine().fabric() && Publication.hasIdentity(batch.columns())) {
        throw new Failure(
                ErrorCode.UNSUPPORTED,
                "Fabric takes values for an identity column only through a work table, which needs the ledger")
            .use("--ignore to have Fabric number the rows");
      }
      route.send(session, batch.observed(chunk -> sentRows = true), job.target().name());
      batch = job.plan().writing().commitEachBatch() ? null : job.feed().nextBatch();
    }
    job.target().checkUnchanged(session);
    job.cancellation().check();
    job.commits().commit(session, Transaction.open(), true);
    sentRows = false;
  }

  private String countUnrecorded() {
    return "SELECT " + job.committer().unrecordedRows() + ";\n";
  }

  @Override
  public boolean mayHaveLeftRows() {
    return foundStrays || (sentRows && !trusted);
  }

  @Override
  public boolean checkRolledBack(Session session, Failure cause) {
    if (!sentRows || !job.engine().fabric()) {
      sentRows = false;
      return true;
    }
    foundStrays = session.number(countUnrecorded()) != unrecordedBefore;
    sentRows = foundStrays;
    // A batch whose connection was lost may yet land, on a server that has not been tested.
    return !foundStrays && (trusted || cause.code() != ErrorCode.CONNECTION_FAILED);
  }
}
