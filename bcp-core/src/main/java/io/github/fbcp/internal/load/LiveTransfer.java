package io.github.fbcp.internal.load;

import io.github.fbcp.internal.batch.Gathering;
import io.github.fbcp.internal.commit.Entry;
import io.github.fbcp.internal.commit.Folding;
import io.github.fbcp.internal.commit.LedgerCommitter;
import io.github.fbcp.internal.rejects.Rejects;
import io.github.fbcp.internal.server.Retries;
import io.github.fbcp.internal.source.file.LivePart;
import io.github.fbcp.internal.transfer.Commits;
import io.github.fbcp.internal.transfer.Shipment;
import io.github.fbcp.internal.transfer.Tidying;
import io.github.fbcp.internal.transfer.Transfer;
import io.github.fbcp.internal.transfer.Way;
import org.slf4j.LoggerFactory;

/** Commits a pipe that may never end, and does between commits what other loads do at their end. */
final class LiveTransfer {
  /** The files of rejects are written whole, so that gets at most a tenth of the time. */
  private static final int PAUSE_PER_PUBLISHING = 10;

  private final Shipment shipment;
  private final Way way;
  private final Retries retries;
  private final Rejects rejects;
  private final Folding folding;
  private long publishedBytes;
  private long nextPublishing = System.nanoTime();

  LiveTransfer(Prepared.Ready ready, LivePart pipe, RunContext context) {
    shipment = ready.shipment();
    way = ready.way();
    retries = context.retries;
    rejects = context.footprint().rejects();
    folding = context.destination.folding();
    if (shipment.committer() instanceof LedgerCommitter ledger) {
      ledger.outlastCleaning(shipment.commits().committed().step());
    }
    long maxErrors = shipment.plan().safety().maxErrors();
    ready
        .feed()
        .gatherWith(new Gathering(pipe.patience(), maxErrors, shipment.sessions()::closeAll));
  }

  void run() {
    Commits commits = shipment.commits();
    while (!commits.committed().finished()) {
      long before = commits.committed().step();
      new Transfer(shipment, way, retries, point -> point.step() > before).run();
      if (!commits.committed().finished()) {
        publish(commits.committed().rejects());
        tidy(before, commits.committed().step());
      }
    }
  }

  private void publish(Entry.Journal committed) {
    long start = System.nanoTime();
    if (committed.bytes() > publishedBytes && start - nextPublishing >= 0) {
      rejects.publish(committed);
      publishedBytes = committed.bytes();
      nextPublishing = start + PAUSE_PER_PUBLISHING * (System.nanoTime() - start);
    }
  }

  /** It is not tried again, since a later commit does what it leaves undone. */
  private void tidy(long before, long step) {
    if (shipment.committer() instanceof LedgerCommitter ledger) {
      new Tidying(
              shipment.sessions(),
              shipment.cancellation(),
              untidy ->
                  LoggerFactory.getLogger(LiveTransfer.class)
                      .debug("Not tidied: {}", untidy.getMessage()))
          .tryTo(0, () -> ledger.tidyUp(shipment.sessions(), folding, before, step));
    }
  }
}
