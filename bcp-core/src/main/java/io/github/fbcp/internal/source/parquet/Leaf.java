package io.github.fbcp.internal.source.parquet;

import java.util.List;

/**
 * A field that is stored as a column.
 *
 * @param index its place among a row group's chunks
 * @param definition its highest definition level, at which an entry has a value
 * @param repetition its highest repetition level
 */
record Leaf(int index, int definition, int repetition, LeafType type) implements Shape {
  @Override
  public List<Leaf> leaves() {
    return List.of(this);
  }
}
