package io.github.fbcp.internal.source.parquet;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.source.Cell;
import java.io.IOException;

/** Steps through the entries of a nested column's leaf, which may have many in a row. */
final class LeafCursor {
  private final Window window;
  private int entry;
  private long rowsBegun;

  LeafCursor(Window window) {
    this.window = window;
  }

  static Failure outOfStep() {
    return Refusals.corrupt("the parts of a nested value do not fit together");
  }

  /** Goes to the first entry of a row that has not been begun. */
  void seek(long row) throws IOException {
    while (rowsBegun < row || nextRepetition() != 0) {
      take(nextRepetition());
    }
  }

  /** May slide the window, which spoils the bytes of the value last read. */
  boolean hasNext() throws IOException {
    if (entry < window.size()) {
      return true;
    }
    entry = 0;
    return window.slide();
  }

  /** Is 0 at the end, as at the start of a row. */
  int nextRepetition() throws IOException {
    return hasNext() ? window.repetition(entry) : 0;
  }

  int nextDefinition() throws IOException {
    if (!hasNext()) {
      throw outOfStep();
    }
    return window.definition(entry);
  }

  /** Passes the entry that stands for a NULL or an empty list somewhere above the leaf. */
  void skip(int repetition, int definition) throws IOException {
    if (nextDefinition() != definition) {
      throw outOfStep();
    }
    take(repetition);
  }

  void read(int repetition, Cell cell) throws IOException {
    window.fill(take(repetition), cell);
  }

  private int take(int repetition) throws IOException {
    if (!hasNext() || window.repetition(entry) != repetition) {
      throw outOfStep();
    }
    rowsBegun += repetition == 0 ? 1 : 0;
    return entry++;
  }
}
