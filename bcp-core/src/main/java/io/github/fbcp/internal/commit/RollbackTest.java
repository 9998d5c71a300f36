package io.github.fbcp.internal.commit;

import io.github.fbcp.internal.batch.Batch;
import io.github.fbcp.internal.batch.Chunk;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.route.Sender;
import io.github.fbcp.internal.server.Session;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.SqlType;
import io.github.fbcp.internal.type.TableName;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds out whether this server's bulk copy rolls back, which Fabric does not document. */
public final class RollbackTest {
  private static final List<Column> COLUMNS =
      List.of(Column.plain("n", SqlType.of(SqlType.Kind.BIGINT)));

  /** More than a packet holds, so that the server has some of them when the batch is cancelled. */
  private static final int ROWS = 4000;

  private RollbackTest() {}

  /** Sends a whole batch and two cancelled ones inside a transaction, rolls back, and counts. */
  public static boolean passes(Session session, Sender route, WorkTables tables) {
    TableName table = tables.create(session, COLUMNS);
    session.execute("BEGIN TRAN");
    route.send(session, batch(() -> null), table);
    sendCancelled(session, route, table);
    // The driver hides an error in reply to a cancelled batch, and a batch refused proves nothing.
    session.execute("IF @@TRANCOUNT = 0 BEGIN TRAN");
    sendCancelled(session, route, table);
    return session.number(Transaction.ROLL_BACK + "SELECT COUNT_BIG(*) FROM " + table.sql()) == 0;
  }

  private static void sendCancelled(Session session, Sender route, TableName table) {
    Failure cancelled = Failure.cancelled();
    try {
      route.send(
          session,
          batch(
              () -> {
                throw cancelled;
              }),
          table);
    } catch (Failure failure) {
      if (!failure.equals(cancelled)) {
        throw failure;
      }
    }
  }

  private static Batch batch(Supplier<@Nullable Chunk> afterRows) {
    AtomicBoolean sent = new AtomicBoolean();
    return Batch.of(
        COLUMNS,
        () ->
            sent.getAndSet(true)
                ? afterRows.get()
                : Chunk.of(COLUMNS, ROWS, (out, row) -> out.putFixed(8, row)));
  }
}
