package io.github.fbcp.internal.convert;

import org.jspecify.annotations.Nullable;

/** A choice that is made once for a column, such as the order of day and month. */
@FunctionalInterface
public interface Convention<T> {
  /**
   * Returns the column's choice, or null if nothing proves one.
   *
   * @param proof what the value at hand proves, which counts if no earlier value proves anything
   */
  @Nullable T settle(@Nullable T proof);
}
