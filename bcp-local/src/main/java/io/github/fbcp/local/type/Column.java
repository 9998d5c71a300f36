package io.github.fbcp.local.type;

/** A column of a result or of a bulk load. An expression without an alias has an empty name. */
public record Column(
    String name, SqlType type, boolean nullable, boolean identity, boolean computed) {
  public Column(String name, SqlType type, boolean nullable) {
    this(name, type, nullable, false, false);
  }
}
