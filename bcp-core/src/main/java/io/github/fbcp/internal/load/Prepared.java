package io.github.fbcp.internal.load;

/** What a load turns out to have before it. */
sealed interface Prepared {
  /** Takes what earlier runs have committed. */
  record NothingToDo(Checkpoint before) implements Prepared {}

  record Ready(Job job, Way way) implements Prepared {}
}
