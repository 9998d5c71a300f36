package io.github.fbcp.internal.batch;

import io.github.fbcp.internal.type.BufferPool;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.RowCursor;
import java.util.Arrays;
import java.util.List;

/** A run of encoded rows in one buffer. */
public final class Chunk {
  static final BufferPool BUFFERS = new BufferPool(768 << 10);

  private final List<Column> columns;
  private final byte[] bytes;

  /** Where each row starts, and where the last one ends. */
  private final int[] offsets;

  private final int firstRow;
  private final int endRow;
  private final boolean ownsBuffer;

  Chunk(List<Column> columns, byte[] bytes, int[] offsets, int rows) {
    this(columns, bytes, offsets, 0, rows, true);
  }

  private Chunk(
      List<Column> columns,
      byte[] bytes,
      int[] offsets,
      int firstRow,
      int endRow,
      boolean ownsBuffer) {
    this.columns = columns;
    this.bytes = bytes;
    this.offsets = offsets;
    this.firstRow = firstRow;
    this.endRow = endRow;
    this.ownsBuffer = ownsBuffer;
  }

  /** The target columns that each row holds. */
  public List<Column> columns() {
    return columns;
  }

  public byte[] bytes() {
    return bytes;
  }

  public int start() {
    return offsets[firstRow];
  }

  public int size() {
    return offsets[endRow] - start();
  }

  public int rows() {
    return endRow - firstRow;
  }

  public RowCursor cursor() {
    return new RowCursor(columns, bytes, start(), start() + size());
  }

  /** The fewest rows that take up that many bytes, or all of them. */
  int rowsFilling(long size) {
    if (size >= size()) {
      return rows();
    }
    int found = Arrays.binarySearch(offsets, firstRow, endRow, start() + (int) size);
    return (found < 0 ? -found - 1 : found) - firstRow;
  }

  Chunk head(int rows) {
    return new Chunk(columns, bytes, offsets, firstRow, firstRow + rows, false);
  }

  Chunk after(int rows) {
    return new Chunk(columns, bytes, offsets, firstRow + rows, endRow, ownsBuffer);
  }

  /** Gives the buffer back for other rows. */
  void recycle() {
    if (ownsBuffer) {
      BUFFERS.giveBack(bytes);
    }
  }
}
