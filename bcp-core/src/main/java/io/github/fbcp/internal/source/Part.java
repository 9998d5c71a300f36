package io.github.fbcp.internal.source;

import java.io.IOException;
import java.time.Instant;
import java.util.Optional;

/** One file, stream or query of a source. */
public interface Part {
  /** What messages call it. Never holds a secret. */
  String name();

  /** Starts reading from the first row. Only a {@link #repeatable} part allows that twice. */
  PartReader open(Expected expected) throws IOException;

  /**
   * Starts reading without using the part up. A part that is not repeatable gives its columns and
   * as many rows as it can keep, which may be none, and then throws {@link EndOfSample}.
   */
  default PartReader peek(Expected expected) throws IOException {
    return open(expected);
  }

  boolean repeatable();

  /** Whether a {@link #peek} that was read to its end has shown every row. */
  default boolean peekedAll() {
    return repeatable();
  }

  /** What {@link PartReader#progress} will reach, in bytes, or -1 if that is not known. */
  default long size() {
    return -1;
  }

  /** Whether it has been written to, replaced or removed since it was found. */
  default boolean hasChanged() {
    return false;
  }

  default Optional<Instant> modified() {
    return Optional.empty();
  }
}
