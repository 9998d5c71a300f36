package io.github.fbcp.cli;

import io.github.fbcp.Load;
import picocli.CommandLine.Option;

/** How rows are sent and committed. */
final class WritingOptions {
  @Option(
      names = "--batch-size",
      paramLabel = "SIZE",
      converter = Converters.Size.class,
      description = "The size of each batch. Default: 400MB.")
  long batchBytes = Load.DEFAULT_BATCH_BYTES;

  Load applyTo(Load load) {
    return load.batchSize(batchBytes);
  }
}
