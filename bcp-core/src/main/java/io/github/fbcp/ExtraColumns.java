package io.github.fbcp;

/** What to do with a source column that the table lacks. */
public enum ExtraColumns {
  FAIL,
  IGNORE,
  /** Add it to the table, nullable and with an inferred type. */
  ADD
}
