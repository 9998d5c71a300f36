package io.github.fbcp.local.engine;

import io.github.fbcp.local.engine.bind.Binder;
import io.github.fbcp.local.engine.store.Cancelled;
import io.github.fbcp.local.engine.write.BulkRows;
import io.github.fbcp.local.sql.Statement;
import io.github.fbcp.local.type.Column;
import io.github.fbcp.local.type.SqlError;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A bulk load as one statement of its session, from its columns to its reply. */
final class PendingBulkLoad implements BulkLoad {
  private final Variables variables;
  private final StoredSession session;
  private final Statement.InsertBulk statement;
  private @Nullable BulkRows rows;
  private @Nullable SqlError error;

  PendingBulkLoad(Variables variables, Statement.InsertBulk statement) {
    this.variables = variables;
    this.session = variables.session();
    this.statement = statement;
  }

  @Override
  public void begin(List<Column> announced) {
    session.duck().clearCancel();
    try {
      session.transactions().startStatement(session.options().lockTimeoutMillis());
      rows = new BulkRows(statement, announced, new Binder(variables));
    } catch (SqlError e) {
      error = e;
    } catch (Cancelled e) {
      error = new SqlError(3980, "The bulk load was cancelled while it waited for a lock.");
    }
  }

  @Override
  public void add(@Nullable Object[] row) {
    try {
      if (rows != null && error == null) {
        rows.add(row);
      }
    } catch (SqlError e) {
      error = e;
    }
  }

  @Override
  public void addDiscarded(long count) {
    if (rows != null) {
      rows.addDiscarded(count);
    }
  }

  @Override
  public void finish(Replies replies) {
    session.duck().clearCancel();
    try {
      if (error != null) {
        throw error;
      }
      long count = Objects.requireNonNull(rows, "begin comes first").store();
      rows = null;
      session.setBulkLoad(null);
      session.transactions().endStatement(true);
      session.done(Command.BULK_ROWS, count, replies);
    } catch (SqlError e) {
      fail(e, replies);
    } catch (Cancelled e) {
      cancel(replies);
    }
  }

  @Override
  public void fail(SqlError cause, Replies replies) {
    abandon();
    session.report(cause, replies);
  }

  @Override
  public void cancel(Replies replies) {
    abandon();
    session.interrupted(replies);
  }

  /** Undoes the statement. */
  void abandon() {
    session.setBulkLoad(null);
    session.duck().clearCancel();
    BulkRows unfinished = rows;
    rows = null;
    try {
      if (unfinished != null) {
        unfinished.abandon();
      }
    } finally {
      session.transactions().endStatement(false);
    }
  }
}
