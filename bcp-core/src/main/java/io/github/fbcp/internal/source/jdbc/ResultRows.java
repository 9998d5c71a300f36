package io.github.fbcp.internal.source.jdbc;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.source.Cell;
import io.github.fbcp.internal.source.JavaValues;
import io.github.fbcp.internal.source.RowReader;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import javax.sql.RowSet;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a result set. Many drivers give each value only once, and only from left to right.
 */
final class ResultRows implements RowReader {
  /** The class of SQLSTATE for a fault in one value. */
  private static final String DATA_EXCEPTION = "22";

  private final ResultSet rows;
  private final Faults faults;
  private final boolean fromCaller;
  private final int[] wanted;
  private final Getter[] getters;

  /** The present row. A value that could not be fetched is its failure. */
  private final @Nullable Object[] values;

  private long line = -1;

  ResultRows(ResultSet rows, List<ResultColumn> columns, BitSet wanted, Faults faults) {
    this.rows = rows;
    this.faults = faults;
    this.wanted = wanted.stream().toArray();
    fromCaller = rows instanceof RowSet;
    getters = columns.stream().map(Getter::of).toArray(Getter[]::new);
    values = new Object[getters.length];
  }

  @Override
  public boolean next() {
    line++;
    try {
      if (!rows.next()) {
        return false;
      }
      for (int column : wanted) {
        values[column] = fetch(column);
      }
      return true;
    } catch (SQLException | IOException | RuntimeException e) {
      throw faults.failure(e);
    }
  }

  private @Nullable Object fetch(int column) throws SQLException, IOException {
    try {
      return getters[column].get(rows, column + 1);
    } catch (Failure failure) {
      return failure;
    } catch (SQLException | DateTimeException e) {
      if (e instanceof SQLException sql
          && !Objects.toString(sql.getSQLState(), "").startsWith(DATA_EXCEPTION)) {
        throw e;
      }
      return Failure.badValue("the driver cannot read the value: " + e.getMessage());
    }
  }

  @Override
  public void read(int column, Cell cell) {
    Object value = values[column];
    if (value instanceof Failure failure) {
      throw failure;
    } else if (fromCaller) {
      JavaValues.set(value, cell);
    } else {
      JavaValues.setUncut(value, cell);
    }
  }

  @Override
  public long line() {
    return line;
  }
}
