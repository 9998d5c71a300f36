package io.github.fbcp.local.engine.store;

import io.github.fbcp.local.type.SqlError;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Locks on whole tables and schemas. The transaction that would close a deadlock fails. */
public final class Locks {
  private static final long POLL_MILLIS = 20;

  /** How a transaction holds something. */
  public enum Mode {
    /** Sch-S: keeps the definition as it is, for one statement. */
    STABLE,
    /** S: keeps writers out. */
    SHARED,
    /** IX: writes beside other writers. */
    WRITE,
    /** Stands in for SQL Server's row and key locks: one holder at a time, beside plain inserts. */
    ROWS,
    /** X: keeps out all but readers of committed rows. */
    EXCLUSIVE,
    /** Sch-M: keeps out everybody. */
    MODIFY;

    private boolean excludes(Mode other) {
      return switch (this) {
        case STABLE, WRITE -> false;
        case SHARED -> other == WRITE || other == ROWS;
        case ROWS -> other == ROWS;
        case EXCLUSIVE -> other != STABLE;
        case MODIFY -> true;
      };
    }
  }

  /** A lock that is held or wanted. The resource is a name's folded parts. */
  record Claim(Transaction owner, List<String> resource, Mode mode) {
    boolean blocks(Claim other) {
      return !owner.equals(other.owner)
          && resource.equals(other.resource)
          && (mode.excludes(other.mode) || other.mode.excludes(mode));
    }
  }

  private final Set<Claim> held = new HashSet<>();
  private final Map<Transaction, Claim> waiting = new HashMap<>();

  Locks() {}

  /** Waits for a lock, without end if the timeout is negative. */
  synchronized void acquire(Claim claim, long timeoutMillis, Runnable checkCancelled) {
    long start = System.nanoTime();
    waiting.put(claim.owner, claim);
    try {
      while (!blockers(claim).isEmpty()) {
        if (waitsFor(claim, claim.owner, new HashSet<>())) {
          throw new SqlError(
              1205,
              13,
              51,
              "Transaction was deadlocked on lock resources with another process and has been chosen as the deadlock victim. Rerun the transaction.");
        }
        if (timeoutMillis >= 0 && (System.nanoTime() - start) / 1_000_000 >= timeoutMillis) {
          throw new SqlError(1222, "Lock request time out period exceeded.");
        }
        checkCancelled.run();
        wait(POLL_MILLIS);
      }
      held.add(claim);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Cancelled();
    } finally {
      waiting.remove(claim.owner);
    }
  }

  synchronized void release(Predicate<Claim> which) {
    held.removeIf(which);
    notifyAll();
  }

  private List<Transaction> blockers(Claim claim) {
    return held.stream().filter(other -> other.blocks(claim)).map(Claim::owner).toList();
  }

  private boolean waitsFor(Claim claim, Transaction target, Set<Transaction> seen) {
    for (Transaction blocker : blockers(claim)) {
      Claim next = waiting.get(blocker);
      if (blocker.equals(target)
          || (next != null && seen.add(blocker) && waitsFor(next, target, seen))) {
        return true;
      }
    }
    return false;
  }
}
