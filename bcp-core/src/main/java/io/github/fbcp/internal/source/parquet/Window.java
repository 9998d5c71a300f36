package io.github.fbcp.internal.source.parquet;

import io.github.fbcp.internal.source.Cell;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A run of a leaf's entries, decoded into arrays. It slides along the chunk, and is short enough
 * for a whole row's windows to stay in the processor's cache.
 */
final class Window {
  private static final int SIZE = 256;

  final Leaf leaf;
  private final Pages pages;
  private final long[] repetitions;
  private final long[] definitions;
  private final long[] values = new long[SIZE];
  private byte[] bytes = new byte[0];
  private boolean allPresent;
  private int size;

  private Pages.@Nullable Page page;
  private @Nullable Values decoder;
  private int leftInPage;

  Window(Leaf leaf, Pages pages) {
    this.leaf = leaf;
    this.pages = pages;
    repetitions = new long[leaf.repetition() == 0 ? 0 : SIZE];
    definitions = new long[leaf.definition() == 0 ? 0 : SIZE];
  }

  int size() {
    return size;
  }

  int repetition(int entry) {
    return leaf.repetition() == 0 ? 0 : (int) repetitions[entry];
  }

  int definition(int entry) {
    return allPresent ? leaf.definition() : (int) definitions[entry];
  }

  void fill(int entry, Cell cell) {
    if (allPresent || definitions[entry] == leaf.definition()) {
      leaf.type().fill(cell, values[entry], bytes);
    } else {
      cell.setNull();
    }
  }

  /** Moves to the entries that follow. After the last it is empty, and returns false. */
  boolean slide() throws IOException {
    if (leftInPage == 0) {
      page = pages.next();
      // A page of NULLs may lack even the header of its encoding.
      decoder = page == null || page.values().remaining() == 0 ? null : pages.decode(page);
      leftInPage = page == null ? 0 : page.entries();
    }
    size = Math.min(leftInPage, decoder == null ? SIZE : Math.min(SIZE, decoder.longestRun()));
    if (page == null) {
      return false;
    }
    leftInPage -= size;
    if (leaf.repetition() > 0) {
      page.repetitions().read(repetitions, size);
    }
    int present = readDefinitions(page.definitions());
    allPresent = present == size;
    if (present > 0) {
      readValues(present);
    }
    return true;
  }

  /** Returns how many entries have a value. */
  private int readDefinitions(Runs levels) {
    int highest = leaf.definition();
    if (highest == 0 || levels.skipIfAll(highest, size)) {
      return size;
    }
    levels.read(definitions, size);
    int present = 0;
    for (int i = 0; i < size; i++) {
      if (definitions[i] > highest) {
        throw Refusals.corrupt("a page has a level that its column cannot have");
      }
      present += definitions[i] == highest ? 1 : 0;
    }
    return present;
  }

  private void readValues(int present) {
    if (decoder == null) {
      throw Refusals.corrupt("a page has no values");
    }
    decoder.read(values, present);
    bytes = decoder.bytes();
    // Spread the values out to their entries, from the last. Those of NULLs are never read.
    int highest = leaf.definition();
    for (int entry = size - 1, value = present - 1; entry > value && value >= 0; entry--) {
      values[entry] = values[value];
      value -= definitions[entry] == highest ? 1 : 0;
    }
  }
}
