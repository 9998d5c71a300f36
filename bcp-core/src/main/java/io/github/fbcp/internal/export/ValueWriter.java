package io.github.fbcp.internal.export;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.layout.Field;
import io.github.fbcp.internal.source.Cell;
import io.github.fbcp.internal.type.Column;

/** Writes the values of one field, without their prefix or terminator. */
@FunctionalInterface
interface ValueWriter {
  /** Takes a cell that is not NULL. */
  void write(Cell cell, Bytes out);

  static ValueWriter of(Field field, Column column) {
    if (field.storage().isText()) {
      return new TextWriter(field.charset(), column.type());
    } else if (field.storage().width() > 0) {
      return new NativeWriter(field.storage(), column);
    } else if (!column.type().isBinary()) {
      throw new Failure(
              ErrorCode.COLUMN_MISMATCH,
              "a field of " + field.storage() + " cannot hold " + column.type())
          .inColumn(column.name());
    }
    return (cell, out) -> out.put(cell.bytes, cell.start, cell.end);
  }
}
