package io.github.fbcp.internal.batch;

import io.github.fbcp.internal.failure.Failure;

/** A batch ends with the row that reaches either limit. */
public record BatchSize(long bytes, long rows) {
  public BatchSize {
    if (bytes < 1 || rows < 1) {
      throw Failure.usage("the size of a batch must be at least 1");
    }
  }
}
