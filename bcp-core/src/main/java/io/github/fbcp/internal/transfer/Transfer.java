package io.github.fbcp.internal.transfer;

import io.github.fbcp.internal.commit.Transaction;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.server.Retries;
import java.util.function.Predicate;

/** Takes a shipment's steps until its goal is reached. It alone sends rows again after a fault. */
public record Transfer(Shipment shipment, Way way, Retries retries, Predicate<Checkpoint> goal) {
  public void run() {
    while (!isDone()) {
      retries.run(
          fault -> {
            if (fault == null || recover(fault)) {
              way.step();
            }
          },
          // A request of this run's own that landed late may be what moved the claim.
          failure ->
              Transaction.Check.CLAIM_HELD.stopped(failure)
                  || shipment.routing().fellBackAfter(failure));
    }
  }

  public boolean isDone() {
    return goal.test(shipment.commits().committed());
  }

  /** Gets back to the last safe point, and returns false if the goal turns out to be reached. */
  private boolean recover(Failure fault) {
    Commits commits = shipment.commits();
    commits.settle(shipment.sessions().main());
    if (isDone()) {
      return false;
    } else if (commits.superseded() || !way.checkRolledBack(shipment.sessions().main())) {
      throw fault;
    } else if (!commits.rewind()) {
      throw fault.advise("It was not tried again, since this source cannot be read twice.");
    }
    return true;
  }
}
