package io.github.fbcp.internal.commit;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.server.ServerErrors;
import io.github.fbcp.internal.server.Session;
import io.github.fbcp.internal.type.TableName;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Commits with no ledger. It creates nothing, and cannot tell what became of a lost commit. */
public final class PlainCommitter implements Committer {
  /** Errors that say for certain that the transaction was rolled back. */
  private static final Set<Integer> ROLLED_BACK = Set.of(24556, 24706, 3960, 3961, 1205);

  private final TableName target;
  private @Nullable Failure doubt;

  public PlainCommitter(TableName target) {
    this.target = target;
  }

  @Override
  public void commit(
      Session session, Transaction changes, List<Entry> entries, long rowsAdded, long bytes) {
    try {
      session.query(changes.committed(), bytes, row -> true);
    } catch (Failure failure) {
      boolean certain =
          ROLLED_BACK.contains(ServerErrors.number(failure))
              || Arrays.stream(Transaction.Check.values())
                  .anyMatch(check -> check.stopped(failure));
      doubt = certain ? null : failure;
      throw failure;
    }
  }

  /** Throws the failure of a commit that is in doubt, since nothing can settle it. */
  @Override
  public Settled settle(Session session, long step) {
    if (doubt != null) {
      throw doubt;
    }
    return new Settled(false, true);
  }

  @Override
  public String unrecordedRows() {
    return "(SELECT COUNT_BIG(*) FROM " + target.sql() + ")";
  }
}
