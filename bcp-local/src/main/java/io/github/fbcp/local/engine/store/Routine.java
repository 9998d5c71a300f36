package io.github.fbcp.local.engine.store;

import org.jspecify.annotations.Nullable;

/** A piece of T-SQL's semantics in Java, which a DuckDB query can call for each row. */
public interface Routine {
  @Nullable Object apply(@Nullable Object[] arguments);
}
