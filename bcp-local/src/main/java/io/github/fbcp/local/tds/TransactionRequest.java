package io.github.fbcp.local.tds;

import io.github.fbcp.local.sql.Name;
import io.github.fbcp.local.tds.codec.Utf16;
import io.github.fbcp.local.tds.transport.MessageReader;
import io.github.fbcp.local.type.SqlError;

/** A request to the transaction manager, which some clients send in place of T-SQL. */
final class TransactionRequest {
  private static final int BEGIN = 5;
  private static final int COMMIT = 7;
  private static final int ROLLBACK = 8;
  private static final int SAVE = 9;

  private TransactionRequest() {}

  static String readAsSql(MessageReader in) {
    return switch (in.u16()) {
      case BEGIN -> begin(in);
      case COMMIT -> "COMMIT TRAN" + name(in) + successor(in);
      case ROLLBACK -> "ROLLBACK TRAN" + name(in) + successor(in);
      case SAVE -> "SAVE TRAN" + name(in);
      default -> throw SqlError.unsupported("distributed transactions");
    };
  }

  private static String begin(MessageReader in) {
    in.skip(1); // The isolation level, of which the engine has one.
    return "BEGIN TRAN" + name(in);
  }

  private static String successor(MessageReader in) {
    return (in.u8() & 1) == 0 ? "" : "; " + begin(in);
  }

  private static String name(MessageReader in) {
    String name = Utf16.decode(in.bytes(in.u8()));
    return name.isEmpty() ? "" : " " + Name.quoted(name);
  }
}
