package io.github.fbcp.local.engine;

/** What a session's user may do. */
public enum Rights {
  OWNER,
  INSERT_AND_SELECT
}
