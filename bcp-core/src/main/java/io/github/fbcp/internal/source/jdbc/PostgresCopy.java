package io.github.fbcp.internal.source.jdbc;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.github.fbcp.internal.source.Cell;
import io.github.fbcp.internal.source.Limits;
import io.github.fbcp.internal.source.RowReader;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/**
 * The rows of PostgreSQL's binary COPY. The server formats no number or date, waits for no fetch,
 * and sends each row as one message, whose fields are read where they lie.
 */
final class PostgresCopy implements RowReader {
  /** The signature, the flags, and the length of an extension. */
  private static final int HEADER_BYTES = 19;

  private static final int END_OF_ROWS = -1;
  private static final int NULL_LENGTH = -1;

  private final Faults faults;
  private final CopyOut copy;
  private final int[] selected;
  private final PostgresType[] types;
  private final int[] starts;
  private final int[] lengths;
  private byte[] row = new byte[0];
  private long line = -1;

  PostgresCopy(
      Connection connection,
      String source,
      List<ResultColumn> columns,
      BitSet wanted,
      Range range,
      Faults faults)
      throws SQLException {
    this.faults = faults;
    selected = wanted.stream().toArray();
    types = columns.stream().map(PostgresType::of).toArray(PostgresType[]::new);
    starts = new int[types.length];
    lengths = new int[types.length];
    copy = connection.unwrap(PGConnection.class).getCopyAPI().copyOut(statement(source, range));
  }

  /** Columns go by position, since a query's may have no names or the same name twice. */
  private String statement(String source, Range range) {
    return "COPY (SELECT %s FROM (SELECT * FROM %s%s) r (%s)) TO STDOUT (FORMAT binary)"
        .formatted(
            Arrays.stream(selected).mapToObj(i -> types[i].select("c" + i)).collect(joining(", ")),
            source,
            range.where(),
            IntStream.range(0, types.length).mapToObj(i -> "c" + i).collect(joining(", ")));
  }

  @Override
  public boolean next() {
    row = requireNonNull(receive());
    int at = ++line > 0 ? 0 : HEADER_BYTES + PostgresType.int32(row, HEADER_BYTES - Integer.BYTES);
    if (PostgresType.int16(row, at) == END_OF_ROWS) {
      // Only what follows says whether the statement succeeded.
      receive();
      return false;
    }
    at += Short.BYTES;
    for (int column : selected) {
      int length = PostgresType.int32(row, at);
      at += Integer.BYTES;
      starts[column] = at;
      lengths[column] = length;
      at += Math.max(length, 0);
    }
    return true;
  }

  private byte @Nullable [] receive() {
    try {
      return copy.readFromCopy();
    } catch (SQLException e) {
      throw faults.failure(e);
    }
  }

  @Override
  public void read(int column, Cell cell) {
    int length = lengths[column];
    if (length == NULL_LENGTH) {
      cell.setNull();
    } else if (length > Limits.FIELD_BYTES) {
      throw Limits.fieldTooLong();
    } else {
      types[column].decode(row, starts[column], length, cell);
    }
  }

  @Override
  public long line() {
    return line;
  }
}
