package io.github.fbcp.local.tds;

import io.github.fbcp.local.engine.BulkLoad;
import io.github.fbcp.local.engine.Disconnect;
import io.github.fbcp.local.engine.Session;
import io.github.fbcp.local.fault.ServerErrors;
import io.github.fbcp.local.fault.Step;
import io.github.fbcp.local.tds.codec.Reply;
import io.github.fbcp.local.tds.codec.Utf16;
import io.github.fbcp.local.tds.transport.MessageReader;
import io.github.fbcp.local.tds.transport.MessageType;
import io.github.fbcp.local.tds.transport.MessageWriter;
import io.github.fbcp.local.type.SqlError;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Consumer;

/** The requests of a session, each answered before the next is read. */
final class Conversation {
  /** The most that is held in memory at once: one request, or one row of a bulk load. */
  static final long MAX_REQUEST_BYTES = 64 << 20;

  private final Service service;
  private final Session session;
  private final MessageReader in;
  private final MessageWriter out;
  private final Canceller canceller;
  private final Hindrances hindrances;
  private final Procedures procedures;

  Conversation(
      Service service,
      Session session,
      MessageReader in,
      MessageWriter out,
      Canceller canceller,
      Hindrances hindrances) {
    this.service = service;
    this.session = session;
    this.in = in;
    this.out = out;
    this.canceller = canceller;
    this.hindrances = hindrances;
    procedures = new Procedures(session);
  }

  /** Returns after a fatal error; a lost connection throws. */
  void run() {
    boolean open = true;
    while (open) {
      int type = in.nextMessage(MAX_REQUEST_BYTES);
      Reply reply = new Reply(out, service.profile());
      try {
        answer(type, reply);
      } catch (Abort fault) {
        open = abort(fault.error, reply);
      } catch (UncheckedIOException | Disconnect e) {
        throw e;
      } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
        Connection.logEnd(e);
        open = abort(internalError(e), reply);
      }
      reply.send();
    }
  }

  private void answer(int type, Reply reply) {
    if (type == MessageType.ATTENTION) {
      in.drain();
      cancelBulkLoad(reply);
      reply.acknowledgeAttention();
      return;
    }
    service.requests().incrementAndGet();
    BulkLoad load = session.bulkLoad();
    // Rows are stored as they arrive. Other requests are read whole, as they may yet be withdrawn.
    Consumer<Reply> request =
        type == MessageType.BULK_LOAD && load != null
            ? new BulkRequest(service.database(), load, in, hindrances)::run
            : read(type);
    hindrances.delayRequest();
    hindrances.pass(Step.REQUEST);
    if (in.asksForReset()) {
      cancelBulkLoad(reply);
      session.reset(reply);
      reply.sessionWasReset();
    }
    request.accept(reply);
    hindrances.pass(Step.REPLY);
  }

  private Consumer<Reply> read(int type) {
    Consumer<Reply> request;
    try {
      Consumer<Reply> parsed = parse(type);
      request = reply -> execute(parsed, reply);
    } catch (SqlError malformed) {
      request = reply -> reply.error(malformed);
    }
    in.drain();
    return in.isWithdrawn() ? Reply::withdrawn : request;
  }

  private Consumer<Reply> parse(int type) {
    switch (type) {
      case MessageType.SQL_BATCH -> {
        skipHeaders();
        String sql = Utf16.decode(in.rest());
        return reply -> procedures.runBatch(sql, reply);
      }
      case MessageType.RPC -> {
        skipHeaders();
        List<Call> calls = Call.readAll(in, service.database().collation());
        return reply -> {
          for (int i = 0; i < calls.size() && !canceller.isCancelled(); i++) {
            procedures.run(calls.get(i), reply);
          }
        };
      }
      case MessageType.TRANSACTION -> {
        skipHeaders();
        String sql = TransactionRequest.readAsSql(in);
        return reply -> session.execute(sql, List.of(), reply);
      }
      case MessageType.BULK_LOAD -> throw MessageReader.incorrect("Rows came without INSERT BULK.");
      default -> throw new Disconnect("The client sent a message of type " + type + ".");
    }
  }

  private void skipHeaders() {
    long length = in.number(4);
    if (length < 4) {
      throw MessageReader.incorrect("A request's headers have an invalid length.");
    }
    in.skip(length - 4);
  }

  private void execute(Consumer<Reply> request, Reply reply) {
    BulkLoad load = session.bulkLoad();
    if (load != null) {
      load.failWithoutRows(reply);
      return;
    }
    canceller.watch(session);
    try {
      request.accept(reply);
    } finally {
      canceller.stopWatching();
    }
  }

  /** Ends the request and its transaction, and returns whether the connection survives. */
  private boolean abort(SqlError error, Reply reply) {
    in.drain();
    reply.retract();
    cancelBulkLoad(reply);
    session.fail(error, reply);
    return error.severity() < ServerErrors.FATAL;
  }

  private void cancelBulkLoad(Reply reply) {
    BulkLoad load = session.bulkLoad();
    if (load != null) {
      load.cancel(reply);
    }
  }

  private static SqlError internalError(Throwable cause) {
    return new SqlError(3624, ServerErrors.FATAL, 1, "The local warehouse failed: " + cause);
  }
}
