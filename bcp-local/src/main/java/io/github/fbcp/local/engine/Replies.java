package io.github.fbcp.local.engine;

import io.github.fbcp.local.type.Column;
import io.github.fbcp.local.type.SqlError;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Receives what a session answers, in order. Each statement ends with {@link #done} or {@link
 * #error}; a batch may have none. An exception thrown here passes through the session.
 */
public interface Replies {
  /** The count of a statement that reports none. */
  long NO_COUNT = -1;

  void columns(List<Column> columns);

  /** Values have the classes that {@link io.github.fbcp.local.type.Kind} names. */
  void row(@Nullable Object[] values);

  void done(Command command, long count);

  /** Ends a statement that failed, in place of {@link #done}. */
  void error(SqlError error);

  void info(int number, String message);

  void transactionBegan(long id);

  void transactionEnded(long id, boolean committed);

  void databaseChanged(String name);
}
