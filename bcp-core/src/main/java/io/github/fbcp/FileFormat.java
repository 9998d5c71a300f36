package io.github.fbcp;

/** How a file holds its rows. */
public enum FileFormat {
  /** Delimited text of any dialect. */
  CSV,
  PARQUET,
  /** JSON Lines, an array of objects, or objects one after another. */
  JSON
}
