package io.github.fbcp.internal.source.bcp;

import java.util.Locale;

/**
 * Whole rows from the start of an array, with the bounds of their values.
 *
 * @param rowsBefore how many rows of the file precede them
 * @param offset where in the file they start
 */
@SuppressWarnings("ArrayRecordComponent")
record Block(byte[] bytes, int size, Bounds bounds, int rows, long rowsBefore, long offset) {

  /** Words the place of a field, taking the row and the start within this block. */
  String place(int row, int field, int start) {
    return String.format(
        Locale.ROOT,
        "field %d of row %d, at byte %d",
        field + 1,
        rowsBefore + row + 1,
        offset + start);
  }
}
