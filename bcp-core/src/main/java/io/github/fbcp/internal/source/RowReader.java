package io.github.fbcp.internal.source;

import io.github.fbcp.internal.failure.Failure;
import java.io.IOException;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** A cursor over the rows of a split. */
public interface RowReader extends AutoCloseable {
  /**
   * Moves to the next row, and returns false after the last. After a {@link Failure} that {@link
   * Failure#concernsOneRow concerns one row}, from here or from {@link #read}, it can go on.
   */
  boolean next() throws IOException;

  /**
   * Fills the cell, whose bytes are good until the next call. Columns are asked for in any order,
   * any number of times, and not all of them in every row.
   */
  void read(int column, Cell cell) throws IOException;

  /** How many of the split's lines or rows precede the present row; at the end, all of them. */
  long line();

  /**
   * The present row as the source has it, without its terminator, for a source that has a {@link
   * PartReader#rawForm}. It is there for a bad row too.
   */
  default byte @Nullable [] raw() {
    return null;
  }

  /** Adds what only the source knows to a failure about a value of the present row. */
  default Failure explain(Failure failure, int column) {
    return failure;
  }

  /** The lines that were passed over as blank or as a footer, counted like {@link #line}. */
  default BitSet skippedLines() {
    return new BitSet();
  }

  /** Work on the present row. */
  @FunctionalInterface
  interface RowAction {
    void run() throws IOException;
  }

  /** Runs the action on each row, passing over bad ones, which the load itself will report. */
  default void forEachGoodRow(RowAction action) throws IOException {
    for (boolean more = true; more; ) {
      try {
        more = next();
        if (more) {
          action.run();
        }
      } catch (Failure failure) {
        if (!failure.concernsOneRow()) {
          throw failure;
        }
      }
    }
  }

  @Override
  default void close() throws IOException {}
}
