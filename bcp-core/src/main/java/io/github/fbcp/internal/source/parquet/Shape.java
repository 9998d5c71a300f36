package io.github.fbcp.internal.source.parquet;

import java.util.List;

/**
 * A field of the schema. Each entry of a leaf has two levels. Its definition level counts the
 * optional and repeated fields on its path that are present. Its repetition level says which list
 * on the path it adds an item to, or is 0 at the start of a row.
 */
sealed interface Shape permits Leaf, Shape.Struct, Shape.Items, Shape.Unreadable {
  /** The definition level below which the field is NULL. */
  int definition();

  /** The leaves that hold its values. */
  List<Leaf> leaves();

  /** Named members. */
  record Struct(int definition, List<Leaf> leaves, List<String> names, List<Shape> members)
      implements Shape {}

  /**
   * A list, or a map if {@code keyed}, whose item is then a struct of key and value. It is empty at
   * its own definition level.
   *
   * @param repetition the level of each item after the first
   */
  record Items(int definition, List<Leaf> leaves, int repetition, Shape item, boolean keyed)
      implements Shape {}

  /** A field that is refused, but only if it is read. */
  record Unreadable(int definition, List<Leaf> leaves, String feature) implements Shape {}
}
