package io.github.fbcp;

import io.github.fbcp.internal.source.Part;
import java.nio.file.Path;
import java.util.List;

/** Where a load's rows come from. */
public abstract class Source {
  Source() {}

  /** A file of delimited text, whose dialect and header are found from its first rows. */
  public static FileSource file(Path file) {
    return new FileSource(file);
  }

  /** Called once for each run. Throws {@link Failure}. */
  abstract List<? extends Part> parts();
}
