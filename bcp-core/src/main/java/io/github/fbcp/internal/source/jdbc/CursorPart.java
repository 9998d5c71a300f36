package io.github.fbcp.internal.source.jdbc;

import com.microsoft.sqlserver.jdbc.ISQLServerBulkData;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.source.EndOfSample;
import io.github.fbcp.internal.source.Expected;
import io.github.fbcp.internal.source.Part;
import io.github.fbcp.internal.source.PartReader;
import io.github.fbcp.internal.source.SourceColumn;
import io.github.fbcp.internal.source.Split;
import java.sql.ResultSet;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.sql.RowSet;
import org.jspecify.annotations.Nullable;

/** Rows behind a cursor that the caller made. They are read once, and the caller closes it. */
public final class CursorPart implements Part {
  /** A cursor's columns, and all its rows. */
  private record Content(List<ResultColumn> columns, Split rows) {}

  private final String name;
  private final Callable<Content> content;
  private final AtomicBoolean used = new AtomicBoolean();

  private CursorPart(String name, Callable<Content> content) {
    this.name = name;
    this.content = content;
  }

  public static Part of(ResultSet rows) {
    return new CursorPart(
        rows instanceof RowSet ? "row set" : "result set",
        () -> {
          List<ResultColumn> columns = ResultColumn.listOf(rows.getMetaData(), Dialect.of(rows));
          return new Content(
              columns, wanted -> new ResultRows(rows, columns, wanted, Faults.AS_THROWN));
        });
  }

  public static Part of(ISQLServerBulkData data) {
    return new CursorPart(
        "bulk data",
        () -> new Content(BulkDataRows.columnsOf(data), wanted -> new BulkDataRows(data)));
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public boolean repeatable() {
    return false;
  }

  @Override
  public PartReader open(Expected expected) {
    if (used.getAndSet(true)) {
      throw Failure.usage("its rows can be read only once, and an earlier load has begun to");
    }
    return new Reader(Faults.AS_THROWN.guard(content), false);
  }

  @Override
  public PartReader peek(Expected expected) {
    return new Reader(Faults.AS_THROWN.guard(content), true);
  }

  private static final class Reader implements PartReader {
    private final List<SourceColumn> columns;
    private final boolean peeking;
    private @Nullable Split remaining;

    Reader(Content content, boolean peeking) {
      this.peeking = peeking;
      columns = ResultColumn.describe(content.columns());
      remaining = content.rows();
    }

    @Override
    public List<SourceColumn> columns() {
      return columns;
    }

    @Override
    public @Nullable Split nextSplit() {
      if (peeking) {
        throw new EndOfSample();
      }
      Split split = remaining;
      remaining = null;
      return split;
    }

    @Override
    public void close() {}
  }
}
