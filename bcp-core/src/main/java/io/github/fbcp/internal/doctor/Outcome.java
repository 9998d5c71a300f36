package io.github.fbcp.internal.doctor;

import io.github.fbcp.Checkup;
import io.github.fbcp.internal.failure.Wording;
import java.util.Optional;

/** An answer, and what was seen. */
record Outcome(Checkup.Answer answer, String detail) {
  static final Outcome YES = yes("");

  static Outcome yes(String detail) {
    return new Outcome(Checkup.Answer.YES, detail);
  }

  static Outcome no(String detail) {
    return new Outcome(Checkup.Answer.NO, detail);
  }

  static Outcome unchecked(String why) {
    return new Outcome(Checkup.Answer.UNCHECKED, why);
  }

  static Outcome yesIf(boolean condition, String otherwise) {
    return condition ? YES : no(otherwise);
  }

  static Outcome yesUnless(Optional<String> refusal) {
    return refusal.map(Outcome::no).orElse(YES);
  }

  Checkup.Finding finding(String name, String question, boolean needed) {
    return new Checkup.Finding(name, question, needed, answer, Wording.printable(detail));
  }
}
