package io.github.fbcp.internal.source.jdbc;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.source.Cell;
import io.github.fbcp.internal.source.PartReader;
import io.github.fbcp.internal.source.RowReader;
import io.github.fbcp.internal.source.SourceColumn;
import io.github.fbcp.internal.source.Split;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** One reading of a table or query. Each range is a split, and without ranges the whole is one. */
final class QueryReader implements PartReader {
  private final SourceSessions sessions;
  private final Faults faults;
  private final boolean copying;
  private final String source;
  private final List<ResultColumn> columns;
  private final List<String> notices;
  private final Deque<Callable<Split>> splits = new ArrayDeque<>();

  QueryReader(QueryPart part, SourceSessions sessions, Faults faults)
      throws SQLException, IOException, InterruptedException {
    this.sessions = sessions;
    this.faults = faults;
    SourceSession first = sessions.take();
    copying = first.canCopy();
    source = part.selection().source(first);
    String splitColumn = part.splitColumn();
    if (splitColumn == null && !copying) {
      // Sent as it was written, since not every statement can be a subquery.
      ResultSet rows = first.query(part.selection().statement(first), List.of());
      columns = ResultColumn.listOf(rows.getMetaData(), first.dialect);
      notices = List.of();
      splits.add(() -> split(first, wanted -> read(first, rows, wanted)));
      return;
    }
    try {
      columns = first.columnsOf(source);
    } catch (SQLException e) {
      Failure failure = faults.failure(e);
      // The source may blame a word of ours, such as the closing bracket.
      throw "42601".equals(e.getSQLState())
          ? failure.advise("The query is run as a subquery, so it must be a single SELECT.")
          : failure;
    }
    List<Range> ranges = List.of(Range.ALL);
    if (splitColumn != null) {
      if (copying) {
        sessions.shareSnapshotOf(first);
      }
      ranges = new Ranges(first, source, columns, splitColumn).cut(part.rowsPerRange());
    }
    notices = ranges.size() == 1 ? List.of() : List.of(notice(ranges.size()));
    sessions.release(first);
    ranges.forEach(range -> splits.add(() -> split(range)));
  }

  private String notice(int ranges) {
    return "read in "
        + Wording.count(ranges, "range")
        + (copying
            ? " from one snapshot, so changes made since the reading began are not loaded."
            : ", each at its own moment. If the source is being written to, a row whose value in"
                + " the --split-by column changes meanwhile can be missed or loaded twice.");
  }

  @Override
  public List<SourceColumn> columns() {
    return ResultColumn.describe(columns);
  }

  @Override
  public List<String> notices() {
    return notices;
  }

  @Override
  public @Nullable Split nextSplit() {
    return splits.isEmpty() ? null : faults.guard(splits.remove());
  }

  /** Sessions are taken in the ranges' order, or later ranges could hold them all and wait. */
  private Split split(Range range) throws SQLException, InterruptedException {
    SourceSession session = sessions.take();
    return split(
        session,
        wanted -> {
          if (copying) {
            return new PostgresCopy(session.connection, source, columns, wanted, range, faults);
          }
          String sql = "SELECT * FROM " + source + range.where();
          return read(session, session.query(sql, range.parameters()), wanted);
        });
  }

  private RowReader read(SourceSession session, ResultSet rows, BitSet wanted) throws SQLException {
    session.sizeFetches(rows, columns);
    return new ResultRows(rows, columns, wanted, faults);
  }

  @FunctionalInterface
  private interface Opener {
    RowReader open(BitSet wanted) throws SQLException;
  }

  private Split split(SourceSession session, Opener opener) {
    return wanted -> new Releasing(faults.guard(() -> opener.open(wanted)), session);
  }

  @Override
  public void close() {
    sessions.close();
  }

  /** Gives the session back after the last row. One that is left midway is aborted on closing. */
  private final class Releasing implements RowReader {
    private final RowReader rows;
    private final SourceSession session;
    private boolean ended;

    Releasing(RowReader rows, SourceSession session) {
      this.rows = rows;
      this.session = session;
    }

    @Override
    public boolean next() throws IOException {
      if (!ended && !rows.next()) {
        ended = true;
        sessions.release(session);
      }
      return !ended;
    }

    @Override
    public void read(int column, Cell cell) throws IOException {
      rows.read(column, cell);
    }

    @Override
    public long line() {
      return rows.line();
    }
  }
}
