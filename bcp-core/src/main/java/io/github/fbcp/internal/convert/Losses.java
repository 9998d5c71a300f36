package io.github.fbcp.internal.convert;

/** Is told of each value of a column that was changed with the user's leave. */
@FunctionalInterface
public interface Losses {
  /** A way to change a value. */
  enum Kind {
    ROUNDED,
    TRUNCATED
  }

  void count(Kind kind);
}
