package io.github.fbcp.cli.load;

import io.github.fbcp.Load;
import io.github.fbcp.Mode;
import io.github.fbcp.Route;
import io.github.fbcp.cli.options.Converters;
import io.github.fbcp.cli.options.Flags;
import io.github.fbcp.cli.terminal.CommandFailure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How rows are sent and committed. */
public final class WritingOptions {
  /** When a load commits. */
  enum Commit {
    ALL,
    BATCH
  }

  @Option(
      names = "--mode",
      paramLabel = "append|overwrite|merge",
      description = "What becomes of the table's rows. Default: append.")
  @Nullable Mode mode;

  @Option(
      names = "--recreate",
      description = "Overwrite with a new table that has the source's columns.")
  boolean recreate;

  @Option(names = "--allow-empty", description = "Let an overwrite with no rows empty the table.")
  boolean allowEmpty;

  @Option(
      names = "--key",
      paramLabel = "COLUMN",
      split = ",",
      description = "The key of a merge. Default: the primary key.")
  List<String> key = new ArrayList<>();

  @Option(
      names = "--latest-by",
      paramLabel = "COLUMN",
      description = "Of source rows with one key, merge the greatest in this column.")
  @Nullable String latestBy;

  @Option(
      names = "--batch-size",
      paramLabel = "SIZE",
      converter = Converters.Size.class,
      description = "The size of each batch. Default: 400MB.")
  long batchBytes = Load.DEFAULT_BATCH_BYTES;

  @Option(names = "--streams", paramLabel = "N", description = "Send on N connections at once.")
  int streams = 1;

  @Option(
      names = "--commit",
      paramLabel = "all|batch",
      description = "Commit once, which is the default, or after each batch.")
  @Nullable Commit commit;

  @Option(
      names = "--flush-every",
      paramLabel = "TIME",
      converter = Converters.Time.class,
      description = "Commit a pipe's rows within this time of their arrival, such as 5s.")
  @Nullable Duration flushEvery;

  @Option(
      names = "--route",
      paramLabel = "auto|bulk|copy",
      description =
          "Bulk copy or COPY INTO. Default: bulk copy, unless the source is in storage or the server refuses it.")
  Route route = Route.AUTO;

  @Option(names = "--update-stats", description = "Update the table's statistics after the commit.")
  boolean updateStatistics;

  public Load applyTo(Load load) {
    if (flushEvery != null && commit == Commit.ALL) {
      throw CommandFailure.usage(
          "--flush-every commits batch by batch, so it cannot go with --commit all");
    }
    Optional.ofNullable(flushEvery).ifPresent(load::flushEvery);
    key.forEach(load::key);
    Optional.ofNullable(latestBy).ifPresent(load::latestBy);
    Flags.when(updateStatistics, load::updateStatistics);
    Flags.when(recreate, load::recreate);
    Flags.when(allowEmpty, load::allowEmpty);
    Flags.when(commit == Commit.BATCH, load::commitEachBatch);
    Optional.ofNullable(mode).ifPresent(load::mode);
    return load.batchSize(batchBytes).streams(streams).route(route);
  }
}
