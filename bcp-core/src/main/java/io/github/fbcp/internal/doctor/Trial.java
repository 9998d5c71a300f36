package io.github.fbcp.internal.doctor;

import io.github.fbcp.internal.batch.Batch;
import io.github.fbcp.internal.batch.Chunk;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.route.BulkRoute;
import io.github.fbcp.internal.route.Door;
import io.github.fbcp.internal.server.Engine;
import io.github.fbcp.internal.server.Errand;
import io.github.fbcp.internal.server.Session;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.RowBuffer;
import io.github.fbcp.internal.type.SqlType;
import io.github.fbcp.internal.type.TableName;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The steps that questions are answered with. Each try makes its own tables, so it can be redone.
 */
record Trial(Errand errand, Scratch scratch, Engine engine, Door door) {

  Session session() {
    return errand.sessions().main();
  }

  TableName table(String columns) {
    return scratch.table(session(), columns);
  }

  /** Sends rows to the column v, declaring them to be of that type. */
  void send(TableName table, SqlType declared, int rows, ObjIntConsumer<RowBuffer> values) {
    send(session(), table, declared, rows, values, () -> {});
  }

  /** The same, with something to do after the rows and before the end of the batch. */
  void send(
      Session session,
      TableName table,
      SqlType declared,
      int rows,
      ObjIntConsumer<RowBuffer> values,
      Runnable beforeEnd) {
    List<Column> columns = List.of(Column.plain("v", declared));
    AtomicBoolean sent = new AtomicBoolean();
    Supplier<@Nullable Chunk> chunks =
        () -> {
          if (!sent.getAndSet(true)) {
            return Chunk.of(columns, rows, values);
          }
          beforeEnd.run();
          return null;
        };
    new BulkRoute(door, engine).send(session, Batch.of(columns, chunks), table);
  }

  long count(TableName table) {
    return session().count(table, 0);
  }

  /** Runs the step, and returns what the server said if it refused. Other faults are thrown. */
  Optional<String> refusal(Runnable step) {
    try {
      step.run();
      return Optional.empty();
    } catch (Failure failure) {
      if (!errand.isRefusal(failure)) {
        throw failure;
      }
      errand.sessions().dropAll();
      return Optional.of(failure.getMessage());
    }
  }

  /** Sends INSERT BULK with no rows after it, for what the driver has no way to declare. */
  Outcome takesStatement(String columns, String afterTable) {
    TableName table = table(columns);
    Optional<String> refusal =
        refusal(() -> session().execute("INSERT BULK " + table.sql() + " " + afterTable));
    errand.sessions().dropAll();
    return refusal
        .map(Outcome::no)
        .orElse(Outcome.yes("The statement is accepted; no row was sent."));
  }

  static ObjIntConsumer<RowBuffer> bytes(boolean max, byte[] value) {
    return (out, row) -> out.putVariable(max, value, 0, value.length);
  }
}
