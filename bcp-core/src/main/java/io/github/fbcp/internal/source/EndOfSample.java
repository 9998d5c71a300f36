package io.github.fbcp.internal.source;

/** Says that a {@link Part#peek} has shown all it can, and that more rows may follow. */
public final class EndOfSample extends RuntimeException {
  public EndOfSample() {
    super(null, null, false, false);
  }
}
