package io.github.fbcp.local.engine;

import io.github.fbcp.local.type.SqlError;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One connection's state. One thread uses it; only {@link #cancel} may come from another. */
public interface Session extends AutoCloseable {
  /**
   * Runs a batch. SQL errors go to {@code replies}.
   *
   * @throws Disconnect where the real server would drop the connection
   */
  void execute(String sql, List<Parameter> parameters, Replies replies);

  /** The load that the last batch announced with INSERT BULK, until it ends. */
  @Nullable BulkLoad bulkLoad();

  /** Rolls back any open transaction and replies with the error, as a server fault would. */
  void fail(SqlError error, Replies replies);

  /** Stops the running batch, if there is one; {@link #execute} then returns with no error. */
  void cancel();

  /** Rolls back and restores the options of a new session, as a connection pool asks. */
  void reset(Replies replies);

  /** Rolls back whatever is open, a bulk load included. */
  @Override
  void close();
}
