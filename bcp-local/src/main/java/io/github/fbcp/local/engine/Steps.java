package io.github.fbcp.local.engine;

/**
 * The points at which a fault can strike a session. A method may wait; throw a {@link
 * io.github.fbcp.local.type.SqlError}, which fails the statement as the server's own error would;
 * or throw anything else, which passes through the session.
 */
public interface Steps {

  /** Comes before each statement that is not mere control flow. */
  default void beforeStatement(Command command) {}

  /** Comes once a COPY INTO has run and, outside a transaction, committed; before its reply. */
  default void afterCopy() {}

  /** Comes before the COMMIT statement that ends a transaction; not before an auto-commit. */
  default void beforeCommit() {}

  /** Comes once that COMMIT is durable, before its reply. */
  default void afterCommit() {}
}
