package io.github.fbcp.local.engine;

import io.github.fbcp.local.type.Column;
import io.github.fbcp.local.type.SqlError;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows that follow an INSERT BULK: {@link #begin}, any rows, then one of {@link #finish},
 * {@link #fail} and {@link #cancel}. A server reads the whole message before it answers, so the
 * first bad column or row is remembered, later rows are ignored, and {@code finish} reports it.
 */
public interface BulkLoad {
  /** Takes the columns that the message announces, which must agree with the statement. */
  void begin(List<Column> announced);

  /** Adds a row of values of the announced types. The array is not kept. */
  void add(@Nullable Object[] row);

  /** Counts rows in place of adding them, when {@link Database#discards()}. */
  void addDiscarded(long rows);

  /** Stores the rows and replies with one count, or with the error. */
  void finish(Replies replies);

  /** Ends the load with an error that the caller found, and replies with it. */
  void fail(SqlError error, Replies replies);

  /** Ends the load because another request came in place of its rows. */
  default void failWithoutRows(Replies replies) {
    fail(
        new SqlError(
            4022, "Bulk load data was expected but not sent. The batch will be terminated."),
        replies);
  }

  /** Ends the load because the client asked to. Replies only if a transaction ends with it. */
  void cancel(Replies replies);
}
