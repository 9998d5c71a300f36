package io.github.fbcp.internal.source.jdbc;

import java.util.List;

/**
 * Some of a selection's rows.
 *
 * @param where the clause that picks them, with a blank in front
 */
record Range(String where, List<Object> parameters) {
  static final Range ALL = new Range("", List.of());
}
