package io.github.fbcp.local.tds.codec;

import io.github.fbcp.local.Profile;
import io.github.fbcp.local.engine.Command;
import io.github.fbcp.local.engine.Replies;
import io.github.fbcp.local.tds.transport.MessageType;
import io.github.fbcp.local.tds.transport.MessageWriter;
import io.github.fbcp.local.type.Collation;
import io.github.fbcp.local.type.Column;
import io.github.fbcp.local.type.SqlError;
import io.github.fbcp.local.type.SqlType;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The answer to one request, written as tokens while the request runs. */
public final class Reply implements Replies {
  private static final String SERVER_NAME = "fbcp-local";
  private static final int MAX_MESSAGE_UNITS = 4000;

  // The status bits of a DONE token.
  private static final int MORE = 0x01;
  private static final int FAILED = 0x02;
  private static final int COUNTED = 0x10;
  private static final int ATTENTION = 0x20;

  // The kinds of environment change.
  private static final int DATABASE = 1;
  private static final int PACKET_SIZE = 4;
  private static final int COLLATION = 7;
  private static final int BEGIN = 8;
  private static final int COMMIT = 9;
  private static final int ROLLBACK = 10;
  private static final int RESET = 18;

  private record Done(int token, int status, int command, long count) {}

  private final MessageWriter out;
  private final boolean fabric;
  private int doneToken = Token.DONE;
  private boolean procedureFailed;
  private @Nullable ResultWriter rows;

  /** Held back until we know whether anything follows it. */
  private @Nullable Done lastDone;

  public Reply(MessageWriter out, Profile profile) {
    this.out = out;
    fabric = profile == Profile.FABRIC;
    out.begin(MessageType.REPLY);
  }

  @Override
  public void columns(List<Column> columns) {
    release(MORE);
    rows = new ResultWriter(columns, out);
    reportStatementId();
  }

  @Override
  public void row(@Nullable Object[] values) {
    Objects.requireNonNull(rows, "a row before its columns").write(values);
  }

  @Override
  public void done(Command command, long count) {
    if (count == NO_COUNT) {
      hold(new Done(doneToken, 0, command.code(), 0));
      return;
    }
    if (command != Command.SELECT) {
      reportStatementId();
    }
    Done done = new Done(doneToken, COUNTED, command.code(), count);
    hold(done);
    if (fabric && command == Command.BULK_ROWS) {
      hold(done); // Fabric acknowledges a load twice, each time with the full count.
    }
  }

  @Override
  public void error(SqlError error) {
    message(Token.ERROR, error.number(), error.state(), error.severity(), error.message());
    procedureFailed = true;
    hold(new Done(doneToken, FAILED, Command.OTHER.code(), 0));
  }

  @Override
  public void info(int number, String message) {
    message(Token.INFO, number, 1, 0, message);
  }

  @Override
  public void transactionBegan(long id) {
    environmentChange(BEGIN, 10).u8(8).number(id, 8).u8(0);
  }

  @Override
  public void transactionEnded(long id, boolean committed) {
    environmentChange(committed ? COMMIT : ROLLBACK, 10).u8(0).u8(8).number(id, 8);
  }

  @Override
  public void databaseChanged(String name) {
    textChange(DATABASE, name);
  }

  public void packetSizeChanged(int bytes) {
    textChange(PACKET_SIZE, Integer.toString(bytes));
  }

  public void collationChanged(Collation collation) {
    WireType.writeCollation(collation, environmentChange(COLLATION, 7).u8(5));
    out.u8(0);
  }

  public void sessionWasReset() {
    environmentChange(RESET, 2).u8(0).u8(0);
  }

  /** Answers a message that the client withdrew. */
  public void withdrawn() {
    hold(new Done(Token.DONE, FAILED, 0, 0));
  }

  public void acknowledgeAttention() {
    hold(new Done(Token.DONE, ATTENTION, 0, 0));
  }

  public void beginProcedure() {
    doneToken = Token.DONE_IN_PROCEDURE;
    procedureFailed = false;
  }

  /** Ends a procedure, which returns a handle in its first parameter if it prepared a statement. */
  public void endProcedure(String firstParameter, @Nullable Integer handle) {
    token(Token.RETURN_STATUS).number(0, 4);
    if (handle != null) {
      int isOutput = 1;
      token(Token.RETURN_VALUE).u16(0).text(firstParameter, 1).u8(isOutput).number(0, 4).u16(0);
      WireType.of(SqlType.INT, true).writeTo(out);
      out.u8(4).number(handle, 4);
    }
    int execute = 0xE0;
    hold(new Done(Token.DONE_PROCEDURE, procedureFailed ? FAILED : 0, execute, 0));
    doneToken = Token.DONE;
  }

  /** Takes back as much of the reply as has not been sent, to make way for an error. */
  public void retract() {
    if (out.retract()) {
      lastDone = null;
    }
    doneToken = Token.DONE;
  }

  /** Begins a token, whose content the caller writes. */
  public MessageWriter token(int token) {
    release(MORE);
    return out.u8(token);
  }

  public void send() {
    if (lastDone == null) {
      hold(new Done(Token.DONE, 0, Command.OTHER.code(), 0));
    }
    release(0);
    out.end();
  }

  private void reportStatementId() {
    if (fabric) {
      info(24528, "Statement ID: {" + UUID.randomUUID().toString().toUpperCase(Locale.ROOT) + "}");
    }
  }

  private void message(int token, int number, int state, int severity, String message) {
    String text = message.substring(0, Math.min(message.length(), MAX_MESSAGE_UNITS));
    token(token).u16(14 + 2 * (text.length() + SERVER_NAME.length()));
    out.number(number, 4).u8(state).u8(severity).text(text, 2).text(SERVER_NAME, 1);
    out.text("", 1).number(1, 4); // The procedure and the line.
  }

  private void textChange(int kind, String value) {
    environmentChange(kind, 2 + 4 * value.length()).text(value, 1).text(value, 1);
  }

  private MessageWriter environmentChange(int kind, int bytes) {
    return token(Token.ENVIRONMENT_CHANGE).u16(1 + bytes).u8(kind);
  }

  private void hold(Done done) {
    release(MORE);
    lastDone = done;
  }

  private void release(int more) {
    Done done = lastDone;
    if (done != null) {
      lastDone = null;
      out.u8(done.token()).u16(done.status() | more).u16(done.command()).number(done.count(), 8);
    }
  }
}
