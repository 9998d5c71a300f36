package io.github.fbcp;

import static java.util.Objects.requireNonNull;

import io.github.fbcp.internal.source.Cell;
import io.github.fbcp.internal.writer.Cells;
import java.math.BigDecimal;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One row of a {@link TableWriter} that is set column by column, for code that must make no
 * garbage. Only {@link #set} may allocate. Indexes come from {@link TableWriter#column}.
 *
 * <p>Values are copied as they are set, and checked when the row is written. Writing empties the
 * row. A column that is not set is NULL or, in a writer of maps, takes its default if it has one.
 */
public final class Row {
  private static final long MICROS_PER_SECOND = 1_000_000;

  private final TableWriter<?> writer;
  private final Cells cells;

  Row(TableWriter<?> writer, Cells cells) {
    this.writer = writer;
    this.cells = cells;
  }

  /** Sets a bit. */
  public Row setBoolean(int column, boolean value) {
    cells.at(column).setBoolean(value);
    return this;
  }

  /** Sets an integer of any width. */
  public Row setLong(int column, long value) {
    cells.at(column).setLong(value);
    return this;
  }

  /** Sets a decimal: 1999 with a scale of 2 is 19.99. */
  public Row setDecimal(int column, long unscaled, int scale) {
    if (scale < 0 || scale > 18) {
      return set(column, BigDecimal.valueOf(unscaled, scale));
    }
    cells.at(column).setDecimal(unscaled, scale);
    return this;
  }

  /** Into a decimal or text, it goes by its shortest decimal form. */
  public Row setFloat(int column, float value) {
    cells.at(column).setFloat(value);
    return this;
  }

  /** As {@link #setFloat}. */
  public Row setDouble(int column, double value) {
    cells.at(column).setDouble(value);
    return this;
  }

  /** Null sets NULL. */
  public Row setText(int column, @Nullable CharSequence text) {
    if (text == null) {
      return set(column, null);
    }
    cells.setText(column, text);
    return this;
  }

  /** Sets binary. Into a text column, the bytes must be UTF-8. */
  public Row setBytes(int column, byte[] bytes, int start, int length) {
    cells.setBytes(column, bytes, start, length);
    return this;
  }

  /** Takes days since 1970-01-01. */
  public Row setDate(int column, long epochDay) {
    cells.at(column).setDate(epochDay);
    return this;
  }

  /** Takes microseconds since midnight. */
  public Row setTime(int column, long microOfDay) {
    // It saturates, so that a time far out of range is a bad value like any other.
    cells.at(column).setTime(TimeUnit.MICROSECONDS.toNanos(microOfDay));
    return this;
  }

  /** Takes microseconds since 1970-01-01T00:00Z. */
  public Row setInstant(int column, long epochMicros) {
    Cell cell = cells.at(column);
    cell.setSinceEpoch(epochMicros, MICROS_PER_SECOND);
    cell.atOffset(0);
    return this;
  }

  /** Takes the halves as {@link java.util.UUID} has them. */
  public Row setUuid(int column, long mostSignificant, long leastSignificant) {
    cells.at(column).setGuid(mostSignificant, leastSignificant);
    return this;
  }

  /** Sets any value that a record could hold, or NULL. */
  public Row set(int column, @Nullable Object value) {
    cells.setCopy(column, value);
    return this;
  }

  /** As {@link TableWriter#write(Object)}. */
  public void write() {
    write(null, true);
  }

  /** As {@link TableWriter#write(Object, String)}. */
  public void write(String offset) {
    write(requireNonNull(offset), true);
  }

  /** As {@link TableWriter#tryWrite(Object)}. A row that is not taken keeps its values. */
  public boolean tryWrite() {
    return write(null, false);
  }

  /** The same with an offset. */
  public boolean tryWrite(String offset) {
    return write(requireNonNull(offset), false);
  }

  private boolean write(@Nullable String offset, boolean waits) {
    boolean dealtWith = true;
    try {
      dealtWith = writer.write(cells, offset, waits);
      return dealtWith;
    } finally {
      if (dealtWith) {
        cells.clear();
      }
    }
  }
}
