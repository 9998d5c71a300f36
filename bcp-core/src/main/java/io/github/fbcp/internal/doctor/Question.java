package io.github.fbcp.internal.doctor;

import io.github.fbcp.Checkup;
import io.github.fbcp.internal.failure.Failure;
import java.util.function.Function;

/**
 * Something to find out about a server.
 *
 * @param needed whether loads need a yes
 */
record Question(String name, String text, boolean needed, Function<Trial, Outcome> test) {

  Question(String name, String text, Function<Trial, Outcome> test) {
    this(name, text, false, test);
  }

  Checkup.Finding answer(Trial trial) {
    try {
      return finding(trial.errand().get(session -> test.apply(trial)));
    } catch (Failure failure) {
      return finding(
          needed ? Outcome.no(failure.getMessage()) : Outcome.unchecked(failure.getMessage()));
    }
  }

  Checkup.Finding finding(Outcome outcome) {
    return outcome.finding(name, text, needed);
  }
}
