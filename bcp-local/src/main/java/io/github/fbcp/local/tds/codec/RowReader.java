package io.github.fbcp.local.tds.codec;

import io.github.fbcp.local.tds.transport.MessageReader;
import io.github.fbcp.local.type.Collation;
import io.github.fbcp.local.type.Column;
import io.github.fbcp.local.type.SqlError;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the columns and rows of a bulk-load message. */
public final class RowReader {
  private static final int MAX_COLUMNS = 1024;
  private static final int DONE_BYTES = 12;

  private final MessageReader in;
  private final List<Column> columns = new ArrayList<>();
  private final ValueReader[] values;
  private final byte[] nullBitmap;
  private final RowSkipper skipper;

  /** Reads the columns. */
  public RowReader(MessageReader in, Collation databaseCollation) {
    this.in = in;
    int count = in.u8() == Token.COLUMNS ? in.u16() : 0;
    if (count < 1 || count > MAX_COLUMNS) {
      throw MessageReader.incorrect("A bulk load must begin with 1 to 1024 columns.");
    }
    values = new ValueReader[count];
    for (int i = 0; i < count; i++) {
      in.skip(4); // The user type.
      boolean nullable = (in.u16() & ResultWriter.NULLABLE) != 0;
      values[i] = new ValueReader(in, new Slot(true, i + 1), databaseCollation);
      if (values[i].wire().framing() == Framing.LONG) {
        in.skip(2L * in.u16()); // The table's name.
      }
      columns.add(new Column(Utf16.read(in, 1), values[i].type(), nullable));
    }
    nullBitmap = new byte[(count + 7) / 8];
    skipper = new RowSkipper(Arrays.stream(values).map(ValueReader::wire).toList());
  }

  public List<Column> columns() {
    return columns;
  }

  /** Whether a row follows. The DONE after the last is optional: freebcp sends none. */
  public boolean hasRow() {
    if (in.hasMore() && in.peek() == Token.DONE) {
      in.skip(1 + DONE_BYTES);
      if (in.hasMore()) {
        throw MessageReader.incorrect("A bulk load goes on after its DONE token.");
      }
    }
    return in.hasMore();
  }

  public void read(@Nullable Object[] row) {
    boolean hasBitmap = beginRow();
    for (int i = 0; i < values.length; i++) {
      row[i] = hasBitmap && isNull(i) ? null : values[i].read();
    }
  }

  /** Passes over one row or more, checking only their framing, and returns how many. */
  public int skip() {
    int rows = skipper.skipWholeRows(in);
    if (rows > 0) {
      return rows;
    }
    boolean hasBitmap = beginRow();
    for (int i = 0; i < values.length; i++) {
      if (!hasBitmap || !isNull(i)) {
        values[i].skip();
      }
    }
    return 1;
  }

  /** Returns whether the row has a bitmap of its NULLs. */
  private boolean beginRow() {
    int token = in.u8();
    if (token == Token.ROW) {
      return false;
    }
    if (token != Token.NULL_BITMAP_ROW) {
      throw new SqlError(
          4804,
          "While reading current row from host, a row was expected, but the token 0x"
              + Integer.toHexString(token)
              + " was encountered.");
    }
    for (int i = 0; i < nullBitmap.length; i++) {
      nullBitmap[i] = (byte) in.u8();
    }
    return true;
  }

  private boolean isNull(int column) {
    return (nullBitmap[column / 8] & (1 << (column % 8))) != 0;
  }
}
