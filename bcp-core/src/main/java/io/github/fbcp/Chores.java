package io.github.fbcp;

import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.load.Destination;
import io.github.fbcp.internal.tables.Visit;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Runs the calls of {@link Tables}, {@link Schemas} and {@link Statistics} until it is cancelled.
 */
record Chores(Destination destination, Cancellation cancellation) {
  Chores(Destination destination) {
    this(destination, new Cancellation());
  }

  <T> T run(Function<Visit, T> work) {
    return FbcpException.translating(() -> Visit.run(destination, cancellation, work));
  }

  void perform(Consumer<Visit> work) {
    run(
        visit -> {
          work.accept(visit);
          return true;
        });
  }
}
