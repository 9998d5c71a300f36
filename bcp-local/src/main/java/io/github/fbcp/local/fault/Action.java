package io.github.fbcp.local.fault;

/** What a fault does. */
public enum Action {
  /** Rolls back and closes the connection without a word. */
  CUT,
  /** Waits for a time and goes on, or waits until the client leaves. */
  STALL,
  /** Closes the connection, waits, and goes on with the request in its open transaction. */
  LATE,
  /** Rolls back and reports an error that is worth a retry. */
  TRANSIENT,
  /** Rolls back and reports an error that is not. */
  ERROR,
  /** Rolls back, reports that the token has expired, and closes the connection. */
  EXPIRE
}
