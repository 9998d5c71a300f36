package io.github.fbcp.local.engine;

import io.github.fbcp.local.engine.store.Duck;
import io.github.fbcp.local.engine.store.Store;
import io.github.fbcp.local.engine.store.Transaction;
import io.github.fbcp.local.type.SqlError;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A session's transaction: explicit, implicit, or lasting for one statement. */
final class Transactions {
  private final Store store;
  private final Duck duck;
  private final Map<String, Integer> savepoints = new HashMap<>();
  private @Nullable Transaction current;
  private @Nullable String name;
  private int depth;
  private long id;

  Transactions(Store store, Duck duck) {
    this.store = store;
    this.duck = duck;
  }

  /** The value of {@code @@TRANCOUNT}. */
  int depth() {
    return depth;
  }

  Transaction current() {
    return Objects.requireNonNull(current, "no statement is running");
  }

  void startStatement(long lockTimeoutMillis) {
    if (current == null) {
      current = store.begin(duck);
    }
    current.startStatement(lockTimeoutMillis);
  }

  /** Ends a statement. Outside a transaction that commits it, which may fail. */
  void endStatement(boolean succeeded) {
    Transaction transaction = current;
    if (transaction == null) {
      return;
    }
    transaction.endStatement(succeeded);
    if (depth == 0) {
      current = null;
      transaction.commit();
    }
  }

  void begin(@Nullable String newName, Replies replies) {
    refuseOnFabric(newName);
    if (depth++ == 0) {
      name = newName;
      replies.transactionBegan(++id);
    }
  }

  void commit(Steps steps, Replies replies) {
    if (depth == 0) {
      throw new SqlError(
          3902, "The COMMIT TRANSACTION request has no corresponding BEGIN TRANSACTION.");
    }
    if (depth > 1) {
      depth--;
      return;
    }
    try {
      steps.beforeCommit();
    } catch (SqlError e) {
      abort(replies);
      throw e;
    }
    boolean committed = false;
    try {
      detach().commit();
      committed = true;
    } finally {
      replies.transactionEnded(id, committed);
    }
    steps.afterCommit();
  }

  void rollBack(@Nullable String target, Replies replies) {
    refuseOnFabric(target);
    if (depth == 0) {
      throw new SqlError(
          3903, "The ROLLBACK TRANSACTION request has no corresponding BEGIN TRANSACTION.");
    }
    Integer savepoint = target == null ? null : savepoints.get(target);
    if (savepoint != null) {
      current().rollBackTo(savepoint);
      savepoints.values().removeIf(later -> later > savepoint);
    } else if (target == null || target.equals(name)) {
      abort(replies);
    } else {
      throw new SqlError(
          6401,
          "Cannot roll back " + target + ". No transaction or savepoint of that name was found.");
    }
  }

  void save(String savepoint) {
    refuseOnFabric(savepoint);
    if (depth == 0) {
      throw new SqlError(628, "Cannot issue SAVE TRANSACTION when there is no active transaction.");
    }
    savepoints.put(savepoint, current().savepoint());
  }

  /** Rolls back whatever is open, and tells the client if it knew of a transaction. */
  void abort(Replies replies) {
    boolean known = depth > 0;
    abandon();
    if (known) {
      replies.transactionEnded(id, false);
    }
  }

  void abandon() {
    if (current != null) {
      detach().end();
    }
  }

  private Transaction detach() {
    Transaction transaction = current();
    current = null;
    depth = 0;
    savepoints.clear();
    return transaction;
  }

  private void refuseOnFabric(@Nullable String anyName) {
    if (anyName != null && store.dialect().isFabric()) {
      throw SqlError.unsupported("savepoints or named transactions on the fabric profile");
    }
  }
}
