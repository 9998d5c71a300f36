package io.github.fbcp;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.job.Choices;
import io.github.fbcp.internal.job.Task;
import io.github.fbcp.internal.load.Ending;
import java.util.List;

/** A load that a {@link CopyJob} runs, and whose mode, key and files the job settles. */
record JobLoad(Load load) {
  /** What the job must know of the options. Refuses those that would let it double rows. */
  Choices choices() {
    LoadSettings given = load.settings;
    if (given.id != null || !given.ledger || given.commitEachBatch) {
      throw Failure.usage(
          "a job commits each table's rows at once, with its position in the ledger, so it takes none of id, no-ledger, flush-every and commit batch");
    }
    return new Choices(
        given.mode, List.copyOf(given.key), load.shape().columns(), given.rejects, given.dryRun);
  }

  /** Checks the options as the job would settle them. */
  void check(Mode mode, List<String> key) {
    settle(mode, key, false);
    load.plan();
  }

  Ending run(Task.Step step) {
    settle(step.mode(), step.key(), step.newFiles());
    Ending ending = load.coordinator(load.plan(step.series())).run();
    return new Ending(
        load.afterCommit(ending.result()), ending.failure(), ending.state(), ending.finishable());
  }

  private void settle(Mode mode, List<String> key, boolean newFiles) {
    load.settings.mode = mode;
    load.settings.key.clear();
    load.settings.key.addAll(key);
    load.settings.newFiles = newFiles;
  }
}
