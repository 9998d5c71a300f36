package io.github.fbcp;

/** What a load does with the rows that the table already has. */
public enum Mode {
  /** Keeps them. */
  APPEND,
  /** Replaces them all at once. */
  OVERWRITE,
  /** Updates those whose key the source has, and adds the source's other rows. */
  MERGE
}
