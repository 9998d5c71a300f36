package io.github.fbcp.internal.load;

import io.github.fbcp.LoadResult;

/** Is told of each load that ends. */
@FunctionalInterface
public interface Meters {
  Meters NONE = result -> {};

  void record(LoadResult result);
}
