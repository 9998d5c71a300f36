package io.github.fbcp.internal.load;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.LoadResult;
import io.github.fbcp.Progress;
import io.github.fbcp.internal.batch.Batch;
import io.github.fbcp.internal.batch.Chunk;
import io.github.fbcp.internal.batch.EncodedRows;
import io.github.fbcp.internal.batch.Encoding;
import io.github.fbcp.internal.convert.Losses;
import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.mapping.Mapper;
import io.github.fbcp.internal.route.BulkRoute;
import io.github.fbcp.internal.server.Engine;
import io.github.fbcp.internal.server.Session;
import io.github.fbcp.internal.source.Notices;
import io.github.fbcp.internal.type.Table;
import io.github.fbcp.internal.type.TableName;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs a plan: one transaction, straight into the target. */
public final class Coordinator {
  private final Plan plan;
  private final Destination destination;
  private final Cancellation cancellation;
  private final Consumer<Progress> listener;
  private final Notices notices = new Notices();
  private final String id = UUID.randomUUID().toString();
  private final long started = System.nanoTime();

  private @Nullable Target target;
  private Map<String, Long> rounded = Map.of();
  private Map<String, Long> truncated = Map.of();
  private long rowsBefore = -1;
  private long rows;
  private long bytes;
  private long batches;
  private boolean committing;

  public Coordinator(
      Plan plan, Destination destination, Cancellation cancellation, Consumer<Progress> listener) {
    this.plan = plan;
    this.destination = destination;
    this.cancellation = cancellation;
    this.listener = listener;
  }

  public Ending run() {
    Ending ending;
    try (Cancellation.Hook ignored = destination.closing().onCancel(cancellation::cancel);
        Session session = new Session(destination.connector().connect())) {
      load(session);
      ending = new Ending(result(LoadResult.Status.COMMITTED, rows), null, "");
    } catch (RuntimeException | OutOfMemoryError e) {
      ending =
          failed(cancellation.isCancelled() && !committing ? Failure.cancelled() : Failure.of(e));
    }
    destination.meters().record(ending.result());
    return ending;
  }

  private void load(Session session) {
    Engine engine = Engine.of(session);
    Target prepared = new Target(plan, engine, notices, cancellation);
    target = prepared;
    Table table = prepared.prepare(session);
    Shape shape = plan.shape();
    Encoding encoding =
        new Encoding(
            plan.parts(),
            new Mapper(table, shape.columns()),
            shape.values().forTable(table.columnNames()),
            id);
    BulkRoute route = new BulkRoute(session, destination.door(), engine);
    long total = plan.sourceBytes();
    try (EncodedRows source = new EncodedRows(encoding, notices);
        Cancellation.Hook ignored =
            cancellation.onCancel(
                () -> {
                  session.close();
                  source.close();
                })) {
      Consumer<Chunk> sent =
          chunk -> {
            rows += chunk.rows();
            bytes += chunk.size();
            listener.accept(new Progress(rows, source.progress(), total));
          };
      // Whether a bulk copy rolls back on Fabric is not documented, so it is checked afterwards.
      rowsBefore = engine.fabric() ? count(session, table.name()) : -1;
      session.execute("BEGIN TRAN");
      for (Batch batch; (batch = source.nextBatch(plan.batchBytes(), sent)) != null; batches++) {
        route.send(batch, table.name());
      }
      rounded = source.losses(Losses.Kind.ROUNDED);
      truncated = source.losses(Losses.Kind.TRUNCATED);
    }
    cancellation.check();
    committing = true;
    session.execute(
        "IF @@TRANCOUNT = 0 THROW 50000, 'The transaction was rolled back.', 1; COMMIT");
    prepared.announce();
  }

  private static long count(Session session, TableName table) {
    return session.number("SELECT COUNT_BIG(*) FROM " + table.sql());
  }

  private Ending failed(Failure failure) {
    String unknown =
        "Whether rows were loaded is not known: count the table's rows before loading again.";
    if (committing && failure.code() == ErrorCode.CONNECTION_FAILED) {
      return new Ending(result(LoadResult.Status.UNKNOWN, 0), failure, unknown);
    }
    boolean mustCount = rowsBefore >= 0 && rows > 0;
    if (target != null && (mustCount || target.madeAnything())) {
      try (Session session = new Session(destination.connector().connect())) {
        if (mustCount && count(session, target.name()) != rowsBefore) {
          return new Ending(result(LoadResult.Status.UNKNOWN, 0), failure, unknown);
        }
        target.undo(session);
      } catch (Failure e) {
        return new Ending(result(LoadResult.Status.UNKNOWN, 0), failure, unknown);
      }
    }
    return new Ending(result(LoadResult.Status.FAILED, 0), failure, "Nothing was loaded.");
  }

  private LoadResult result(LoadResult.Status status, long loaded) {
    TableName table = target == null ? plan.table() : target.name();
    return new LoadResult(
        status,
        id,
        table.toString(),
        "bulk",
        rows,
        loaded,
        0,
        batches,
        bytes,
        Duration.ofNanos(System.nanoTime() - started),
        rounded,
        truncated,
        notices.list());
  }
}
