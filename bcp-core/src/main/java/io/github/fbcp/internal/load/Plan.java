package io.github.fbcp.internal.load;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.source.Part;
import io.github.fbcp.internal.type.TableName;
import java.util.Arrays;
import java.util.List;

/** A load's options, checked. */
public record Plan(TableName table, Shape shape, long batchBytes, List<? extends Part> parts) {

  public Plan {
    if (batchBytes < 1) {
      throw Failure.usage("the size of a batch must be at least 1 byte");
    }
  }

  /** The source's size in bytes, or -1 if that is not known. */
  long sourceBytes() {
    long[] sizes = parts.stream().mapToLong(Part::size).toArray();
    return Arrays.stream(sizes).anyMatch(size -> size < 0) ? -1 : Arrays.stream(sizes).sum();
  }
}
