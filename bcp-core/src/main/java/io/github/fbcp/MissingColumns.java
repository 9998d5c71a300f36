package io.github.fbcp;

/** What to do with a table column that the source lacks and the server does not fill. */
public enum MissingColumns {
  FAIL,
  NULL
}
