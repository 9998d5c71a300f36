package io.github.fbcp.local.engine.store;

/** Unwinds a batch that its client has cancelled. */
public final class Cancelled extends RuntimeException {
  public Cancelled() {
    super(null, null, false, false);
  }
}
