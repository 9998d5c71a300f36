package io.github.fbcp.internal.source.parquet;

import io.github.fbcp.internal.source.Cell;
import java.io.IOException;

/** A column that is a leaf, with an entry for each row. */
final class FlatColumn implements ColumnReader {
  private final Window window;
  private long firstRow;

  FlatColumn(Window window) {
    this.window = window;
  }

  @Override
  public void read(long row, Cell cell) throws IOException {
    if (row - firstRow >= window.size()) {
      slideTo(row);
    }
    window.fill((int) (row - firstRow), cell);
  }

  private void slideTo(long row) throws IOException {
    do {
      firstRow += window.size();
    } while (window.slide() && row - firstRow >= window.size());
  }
}
