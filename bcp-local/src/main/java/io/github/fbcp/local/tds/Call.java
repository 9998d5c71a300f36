package io.github.fbcp.local.tds;

import io.github.fbcp.local.engine.Parameter;
import io.github.fbcp.local.tds.codec.Utf16;
import io.github.fbcp.local.tds.codec.ValueReader;
import io.github.fbcp.local.tds.transport.MessageReader;
import io.github.fbcp.local.type.Collation;
import io.github.fbcp.local.type.SqlError;
import java.util.ArrayList;
import java.util.List;

/** A remote procedure call. An argument given by position has an empty name. */
record Call(String procedure, List<Parameter> arguments) {
  private static final int BY_ID = 0xFFFF;
  private static final int NEXT_CALL = 0xFF;
  private static final int MAX_ARGUMENTS = 2100;
  private static final int MAX_CALLS_AND_ARGUMENTS = 1_000_000;

  /** The procedures that have an id, from 1. */
  private static final List<String> NUMBERED =
      List.of(
          "sp_cursor",
          "sp_cursoropen",
          "sp_cursorprepare",
          "sp_cursorexecute",
          "sp_cursorprepexec",
          "sp_cursorunprepare",
          "sp_cursorfetch",
          "sp_cursoroption",
          "sp_cursorclose",
          "sp_executesql",
          "sp_prepare",
          "sp_execute",
          "sp_prepexec",
          "sp_prepexecrpc",
          "sp_unprepare");

  /** Reads the calls of one request. */
  static List<Call> readAll(MessageReader in, Collation collation) {
    List<Call> calls = new ArrayList<>();
    int size = 0;
    do {
      Call call = new Call(readName(in), readArguments(in, collation));
      calls.add(call);
      size += 1 + call.arguments().size();
      if (size > MAX_CALLS_AND_ARGUMENTS) {
        throw SqlError.unsupported("a request of more than a million calls and parameters");
      }
    } while (in.hasMore() && in.u8() == NEXT_CALL && in.hasMore());
    return calls;
  }

  private static String readName(MessageReader in) {
    int units = in.u16();
    if (units != BY_ID) {
      return Utf16.decode(in.bytes(2L * units));
    }
    int id = in.u16();
    if (id < 1 || id > NUMBERED.size()) {
      throw MessageReader.incorrect("No procedure has the id " + id + ".");
    }
    return NUMBERED.get(id - 1);
  }

  private static List<Parameter> readArguments(MessageReader in, Collation collation) {
    in.skip(2); // Hints on recompiling and metadata.
    List<Parameter> arguments = new ArrayList<>();
    while (in.hasMore() && in.peek() != NEXT_CALL) {
      if (arguments.size() == MAX_ARGUMENTS) {
        throw new SqlError(
            8003,
            "The incoming request has too many parameters. The server supports a maximum of 2100"
                + " parameters.");
      }
      String name = Utf16.read(in, 1);
      in.skip(1); // Whether it is an output, which the declarations say too.
      ValueReader value = ValueReader.ofParameter(in, arguments.size() + 1, collation);
      arguments.add(new Parameter(name, value.type(), value.read()));
    }
    return arguments;
  }

  /** A text argument, which is empty if it is NULL or left out. */
  String text(int index) {
    Object value = index < arguments.size() ? arguments.get(index).value() : null;
    if (value != null && !arguments.get(index).type().kind().isUnicode()) {
      throw expects(index, "ntext/nchar/nvarchar");
    }
    return value == null ? "" : (String) value;
  }

  /** The first argument, as the handle of a prepared statement. */
  long handle() {
    if (!arguments.isEmpty() && arguments.get(0).value() instanceof Long handle) {
      return handle;
    }
    throw expects(0, "int");
  }

  List<Parameter> argumentsFrom(int index) {
    return arguments.subList(Math.min(index, arguments.size()), arguments.size());
  }

  private SqlError expects(int index, String type) {
    return new SqlError(
        214, "Procedure " + procedure + " expects parameter " + (index + 1) + " of type " + type);
  }
}
