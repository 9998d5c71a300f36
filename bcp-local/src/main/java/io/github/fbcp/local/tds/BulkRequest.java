package io.github.fbcp.local.tds;

import io.github.fbcp.local.engine.BulkLoad;
import io.github.fbcp.local.engine.Database;
import io.github.fbcp.local.fault.Step;
import io.github.fbcp.local.tds.codec.Reply;
import io.github.fbcp.local.tds.codec.RowReader;
import io.github.fbcp.local.tds.transport.MessageReader;
import io.github.fbcp.local.type.SqlError;
import org.jspecify.annotations.Nullable;

/** The message of rows that follows an INSERT BULK. It is read to its end before any answer. */
final class BulkRequest {
  private final Database database;
  private final BulkLoad load;
  private final MessageReader in;
  private final Hindrances hindrances;
  private long bytesAfterFirstPacket;

  BulkRequest(Database database, BulkLoad load, MessageReader in, Hindrances hindrances) {
    this.database = database;
    this.load = load;
    this.in = in;
    this.hindrances = hindrances;
  }

  void run(Reply reply) {
    hindrances.pass(Step.BEFORE_BULK);
    long startNanos = System.nanoTime();
    in.onPacket(
        bytes -> {
          bytesAfterFirstPacket += bytes;
          hindrances.holdToRate(bytesAfterFirstPacket, startNanos);
        });
    SqlError failure = null;
    try {
      readRows();
    } catch (SqlError malformed) {
      failure = malformed;
    }
    in.drain();
    if (in.isWithdrawn()) {
      load.cancel(reply);
      reply.withdrawn();
    } else if (failure != null) {
      load.fail(failure, reply);
    } else {
      load.finish(reply);
    }
    hindrances.pass(Step.AFTER_BULK);
  }

  private void readRows() {
    RowReader rows = new RowReader(in, database.collation());
    load.begin(rows.columns());
    @Nullable Object[] row = new Object[rows.columns().size()];
    while (bytesAfterFirstPacket == 0 && rows.hasRow()) {
      takeSome(rows, row);
    }
    hindrances.pass(Step.DURING_BULK);
    while (rows.hasRow()) {
      takeSome(rows, row);
    }
  }

  private void takeSome(RowReader rows, @Nullable Object[] row) {
    in.allow(Conversation.MAX_REQUEST_BYTES);
    if (database.discards()) {
      load.addDiscarded(rows.skip());
    } else {
      rows.read(row);
      load.add(row);
    }
  }
}
