package io.github.fbcp.local.engine;

/** Thrown where the real server drops the connection without a reply. */
public final class Disconnect extends RuntimeException {
  public Disconnect(String reason) {
    super(reason, null, false, false);
  }
}
