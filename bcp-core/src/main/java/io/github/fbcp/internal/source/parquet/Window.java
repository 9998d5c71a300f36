package io.github.fbcp.internal.source.parquet;

import io.github.fbcp.internal.source.Cell;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A run of a leaf's entries, decoded into arrays. It slides along the chunk, and is short enough
 * for a whole row's windows to stay in the processor's cache.
 */
final class Window {
  private static final int SIZE = Long.SIZE;

  final Leaf leaf;
  private final LeafType type;
  private final Pages pages;
  private final long[] repetitions;
  private final long[] definitions;
  private final long[] values = new long[SIZE];
  private byte[] bytes = new byte[0];
  private int size;

  /** A bit for each entry that has a value. The values follow one another with no gaps. */
  private long present;

  private Pages.@Nullable Page page;
  private @Nullable Values decoder;
  private int leftInPage;

  Window(Leaf leaf, Pages pages) {
    this.leaf = leaf;
    type = leaf.type();
    this.pages = pages;
    repetitions = new long[leaf.repetition() == 0 ? 0 : SIZE];
    definitions = new long[leaf.definition() <= 1 ? 0 : SIZE];
  }

  int size() {
    return size;
  }

  int repetition(int entry) {
    return leaf.repetition() == 0 ? 0 : (int) repetitions[entry];
  }

  int definition(int entry) {
    return leaf.definition() <= 1
        ? (int) (present >>> entry) & leaf.definition()
        : (int) definitions[entry];
  }

  void fill(int entry, Cell cell) {
    long upToEntry = present << ~entry;
    if (upToEntry < 0) {
      type.fill(cell, values[Long.bitCount(upToEntry) - 1], bytes);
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
    present = readDefinitions(page.definitions());
    if (present != 0) {
      if (decoder == null) {
        throw Refusals.corrupt("a page has no values");
      }
      decoder.read(values, Long.bitCount(present));
      bytes = decoder.bytes();
    }
    return true;
  }

  private long readDefinitions(Runs levels) {
    int highest = leaf.definition();
    if (highest <= 1) {
      return highest == 0 ? Runs.lowBits(size) : levels.readBits(size);
    }
    levels.read(definitions, size);
    long found = 0;
    for (int i = 0; i < size; i++) {
      if (definitions[i] > highest) {
        throw Refusals.wrongLevel();
      }
      found |= (definitions[i] == highest ? 1L : 0) << i;
    }
    return found;
  }
}
