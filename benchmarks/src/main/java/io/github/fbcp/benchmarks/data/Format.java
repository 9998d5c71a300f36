package io.github.fbcp.benchmarks.data;

import java.util.Locale;

/** The kinds of file that a {@link Dataset} comes in. */
public enum Format {
  CSV("CSV"),
  PARQUET("Parquet"),
  JSONL("JSON Lines");

  private final String title;

  Format(String title) {
    this.title = title;
  }

  public String title() {
    return title;
  }

  /** The name on the command line, which is also the file's extension. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
