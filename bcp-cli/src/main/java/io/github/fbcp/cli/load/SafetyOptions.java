package io.github.fbcp.cli.load;

import io.github.fbcp.Load;
import io.github.fbcp.cli.options.Converters;
import io.github.fbcp.cli.options.Flags;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What a load does about bad rows, faults and reruns. */
public final class SafetyOptions {
  @Option(
      names = "--max-errors",
      paramLabel = "N",
      description = "Set up to N bad rows aside in a file.")
  long maxErrors;

  @Option(
      names = "--rejects",
      paramLabel = "FILE",
      description =
          "That file, or a folder for it. Default: one named after the table and the load.")
  @Nullable Path rejects;

  @Option(
      names = "--error-location",
      paramLabel = "URL",
      description = "A folder in storage that gets a copy of that file.")
  @Nullable String errorLocation;

  @Option(
      names = "--dry-run",
      description = "Check every row against the table, and change nothing.")
  boolean dryRun;

  @Option(
      names = "--verify",
      description = "Compare counts, ranges and sums with the server's before committing.")
  boolean verify;

  @Option(
      names = "--id",
      paramLabel = "NAME",
      description = "Name the load, so that running it again loads only what is missing.")
  @Nullable String id;

  @Option(names = "--new-files", description = "Load only files that this table has not had.")
  boolean newFiles;

  @Option(names = "--no-ledger", description = "Create nothing in the database.")
  boolean noLedger;

  @Option(
      names = "--retries",
      paramLabel = "N",
      description = "How often a step is tried again after a passing fault. Default: 8.")
  int retries = Load.DEFAULT_RETRIES;

  @Option(
      names = "--stall-timeout",
      paramLabel = "TIME",
      converter = Converters.Time.class,
      description = "How long the server may be silent. Default: 2m.")
  @Nullable Duration stallTimeout;

  public Load applyTo(Load load) {
    Optional.ofNullable(rejects).ifPresent(load::rejects);
    Optional.ofNullable(errorLocation).ifPresent(load::errorLocation);
    Optional.ofNullable(id).ifPresent(load::id);
    Optional.ofNullable(stallTimeout).ifPresent(load::stallTimeout);
    Flags.when(dryRun, load::dryRun);
    Flags.when(verify, load::verify);
    Flags.when(newFiles, load::newFiles);
    Flags.when(noLedger, load::noLedger);
    return load.maxErrors(maxErrors).retries(retries);
  }
}
