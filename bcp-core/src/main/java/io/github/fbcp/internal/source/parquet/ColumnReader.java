package io.github.fbcp.internal.source.parquet;

import io.github.fbcp.internal.source.Cell;
import java.io.IOException;

/** One column of a row group. */
interface ColumnReader {
  /** Takes the row of the last call, or any later one. */
  void read(long row, Cell cell) throws IOException;
}
