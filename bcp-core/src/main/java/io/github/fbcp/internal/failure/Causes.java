package io.github.fbcp.internal.failure;

import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds what a library has wrapped in its own exceptions. */
public final class Causes {
  private Causes() {}

  /** The outermost of that type, which may be what was thrown. */
  public static <T extends Throwable> Optional<T> find(Throwable thrown, Class<T> type) {
    return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
        .filter(type::isInstance)
        .map(type::cast)
        .findFirst();
  }
}
