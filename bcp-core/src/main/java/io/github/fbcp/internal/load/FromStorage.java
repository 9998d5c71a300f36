package io.github.fbcp.internal.load;

import io.github.fbcp.Route;
import io.github.fbcp.internal.batch.Encoding;
import io.github.fbcp.internal.batch.Reject;
import io.github.fbcp.internal.batch.Tally;
import io.github.fbcp.internal.commit.LedgerCommitter;
import io.github.fbcp.internal.commit.WorkTables;
import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.inplace.Declined;
import io.github.fbcp.internal.inplace.InPlace;
import io.github.fbcp.internal.plan.Plan;
import io.github.fbcp.internal.plan.Safety;
import io.github.fbcp.internal.route.Routing;
import io.github.fbcp.internal.server.Session;
import io.github.fbcp.internal.source.Notices;
import io.github.fbcp.internal.storage.Storage;
import io.github.fbcp.internal.transfer.Checkpoint;
import java.util.Map;
import java.util.Optional;

/**
 * Has the server fill the work tables from a source that is already in storage. The load then goes
 * on as one that has sent every batch, so modes, commits and retries are the usual ones.
 */
record FromStorage(
    Plan plan,
    Footprint footprint,
    Storage storage,
    Routing routing,
    Cancellation cancellation,
    Notices notices) {

  /** Whether the server is to be offered the files. */
  boolean applies() {
    return plan.writing().route() != Route.BULK
        && footprint.engine().fabric()
        && plan.parts().stream().anyMatch(InPlace::isInStorage);
  }

  /** Returns the source's end, or nothing if its rows must pass through the client. */
  Optional<Checkpoint> stage(Session session, Encoding encoding, Checkpoint from, Watcher watcher) {
    try {
      InPlace.Result result =
          new InPlace(encoding, storage, workTables(from), cancellation)
              .load(session, plan.safety().maxErrors());
      routing.choose(Route.COPY, "the source is already in storage");
      result.notices().forEach(notices::add);
      return Optional.of(end(from, result, watcher));
    } catch (Declined declined) {
      String why =
          "the files pass through the client, as "
              + Wording.printable(String.valueOf(declined.getMessage()));
      routing.choose(plan.writing().route() == Route.COPY ? Route.COPY : Route.BULK, why);
      try {
        routing.check(footprint.engine());
      } catch (Failure noStage) {
        throw noStage.note("T" + why.substring(1) + ".");
      }
      return Optional.empty();
    }
  }

  private WorkTables workTables(Checkpoint from) {
    Safety safety = plan.safety();
    Declined.when(!plan.parts().stream().allMatch(InPlace::isInStorage), "some are not in storage");
    Declined.when(safety.dryRun(), "a dry run makes no table to check them in");
    Declined.when(safety.verify(), "--verify compares the table with what the client has read");
    Declined.when(plan.writing().commitEachBatch(), "only the client can cut them into batches");
    Declined.when(from.tally().rowsRead() > 0, "an earlier run stopped part-way");
    LedgerCommitter ledger = footprint.ledger();
    if (ledger == null) {
      throw new Declined("the server's checks need tables in the schema fbcp");
    }
    return ledger.workTables();
  }

  private Checkpoint end(Checkpoint from, InPlace.Result result, Watcher watcher) {
    long rejected = 0;
    for (Reject reject : result.rejects()) {
      watcher.rejected(reject, ++rejected);
    }
    long rows = WorkTables.rows(result.tables());
    long bytes = plan.sourceBytes();
    Tally tally = new Tally(rows + rejected, rejected, bytes, result.tables().size(), 0, Map.of());
    watcher.advanced(tally, bytes);
    return new Checkpoint(from.step(), tally, footprint.rejects().sync(), result.tables(), false);
  }
}
