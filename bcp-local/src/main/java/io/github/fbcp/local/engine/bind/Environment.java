package io.github.fbcp.local.engine.bind;

import io.github.fbcp.local.engine.store.Counters;
import io.github.fbcp.local.engine.store.Dialect;
import io.github.fbcp.local.engine.store.Duck;
import io.github.fbcp.local.engine.store.Transaction;

/** What a statement can see of its session. */
public interface Environment {
  Dialect dialect();

  Duck duck();

  Transaction transaction();

  Counters counters();

  /** The value of a variable such as {@code @id} or {@code @@ROWCOUNT}. */
  Bound variable(String name);

  String user();

  boolean isOwner();

  /** What to throw where Fabric drops the connection. */
  RuntimeException disconnection(String reason);
}
