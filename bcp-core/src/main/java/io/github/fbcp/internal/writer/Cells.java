package io.github.fbcp.internal.writer;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.source.Cell;
import io.github.fbcp.internal.source.CellSource;
import io.github.fbcp.internal.source.JavaValues;
import io.github.fbcp.internal.source.Limits;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import java.util.BitSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One row that is set column by column, and used again. It allocates nothing once it has grown. */
public final class Cells implements CellSource {
  private final Cell[] cells;
  private final byte[][] buffers;
  private final @Nullable Failure[] unreadable;
  private final BitSet set = new BitSet();
  private final CharsetEncoder utf8 = UTF_8.newEncoder();
  private CharBuffer chars = CharBuffer.allocate(0);
  private ByteBuffer encoded = ByteBuffer.allocate(0);

  Cells(int columns) {
    cells = Stream.generate(Cell::new).limit(columns).toArray(Cell[]::new);
    buffers = new byte[columns][0];
    unreadable = new Failure[columns];
  }

  /** The column's cell, to be set. */
  public Cell at(int column) {
    Cell cell = cells[column];
    set.set(column);
    unreadable[column] = null;
    return cell;
  }

  public void setText(int column, CharSequence text) {
    int length = text.length();
    if (length > Limits.FIELD_BYTES) {
      spoil(column, Limits.fieldTooLong());
      return;
    }
    byte[] to = buffer(column, length);
    int seen = 0;
    for (int i = 0; i < length; i++) {
      char c = text.charAt(i);
      to[i] = (byte) c;
      seen |= c;
    }
    if (seen < 0x80) {
      at(column).setText(to, 0, length, false);
    } else {
      setBeyondAscii(column, text);
    }
  }

  private void setBeyondAscii(int column, CharSequence text) {
    if (chars.capacity() < text.length()) {
      chars = CharBuffer.allocate(2 * text.length());
      encoded = ByteBuffer.allocate(3 * chars.capacity());
    }
    chars.clear();
    for (int i = 0; i < text.length(); i++) {
      chars.put(text.charAt(i));
    }
    if (utf8.reset().encode(chars.flip(), encoded.clear(), true).isError()) {
      // The usual way words the refusal.
      setObject(column, text);
    } else {
      setBytes(column, encoded.array(), 0, encoded.position());
      cells[column].setText(buffers[column], 0, encoded.position(), false);
    }
  }

  public void setBytes(int column, byte[] bytes, int start, int length) {
    if (length > Limits.FIELD_BYTES) {
      spoil(column, Limits.fieldTooLong());
      return;
    }
    System.arraycopy(bytes, start, buffer(column, length), 0, length);
    at(column).setBytes(buffers[column], 0, length);
  }

  /** Takes any value, and copies bytes, since the row is written later. */
  public void setCopy(int column, @Nullable Object value) {
    if (Property.present(value) instanceof byte[] bytes) {
      setBytes(column, bytes, 0, bytes.length);
    } else {
      setObject(column, value);
    }
  }

  void setObject(int column, @Nullable Object value) {
    try {
      JavaValues.set(Property.present(value), at(column));
    } catch (Failure failure) {
      spoil(column, failure);
    }
  }

  /** Keeps the failure until the row is written, so that it goes the way of any bad row. */
  private void spoil(int column, Failure failure) {
    at(column);
    unreadable[column] = failure;
  }

  private byte[] buffer(int column, int length) {
    if (buffers[column].length < length) {
      buffers[column] = new byte[2 * length];
    }
    return buffers[column];
  }

  BitSet given() {
    return set;
  }

  public void clear() {
    set.clear();
  }

  @Override
  public void read(int column, Cell cell) {
    Failure failure = unreadable[column];
    if (!set.get(column)) {
      cell.setNull();
    } else if (failure == null) {
      cell.copy(cells[column]);
    } else {
      cell.setNull();
      throw failure;
    }
  }
}
