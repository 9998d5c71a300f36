package io.github.fbcp.internal.export;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.github.fbcp.internal.convert.Converter;
import io.github.fbcp.internal.convert.ValueRules;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.layout.Storage;
import io.github.fbcp.internal.mapping.ValueOptions;
import io.github.fbcp.internal.source.Cell;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.RowBuffer;
import io.github.fbcp.internal.type.SqlType;
import io.github.fbcp.internal.type.Wire;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/**
 * Writes native values of fixed width. They are laid out nearly as TDS has them, so a load's
 * converter does the checking and encoding.
 */
final class NativeWriter implements ValueWriter {
  private static final ValueRules EXACT =
      new ValueOptions(List.of(), Set.of(), Set.of(), Map.of(), null, null)
          .rules("", proof -> proof, proof -> proof, false);

  private final SqlType type;
  private final Converter converter;
  private final RowBuffer wire = new RowBuffer(new byte[128]);

  NativeWriter(Storage storage, Column column) {
    SqlType own = column.type();
    boolean decimal = storage == Storage.SQLDECIMAL || storage == Storage.SQLNUMERIC;
    type =
        decimal
            ? storage.type(
                own.isNumber() && own.size() > 0 ? own.size() : SqlType.MAX_PRECISION, own.scale())
            : storage.type(SqlType.UNKNOWN, Storage.TIME_SCALE);
    converter = Converter.of(Column.plain(column.name(), type), EXACT, loss -> {});
  }

  @Override
  public void write(Cell cell, Bytes out) {
    wire.cutTo(0);
    converter.convert(cell, wire);
    int start = Wire.prefixWidth(type);
    if (wire.size() == start) {
      throw Failure.badValue("is blank, which " + type + " cannot be");
    } else if (type.kind() == SqlType.Kind.UNIQUEIDENTIFIER) {
      guid(UUID.fromString(new String(wire.bytes(), start, Wire.GUID_LENGTH, US_ASCII)), out);
      return;
    } else if (type.kind() == SqlType.Kind.DECIMAL) {
      out.put(type.size());
      out.put(type.scale());
    }
    out.put(wire.bytes(), start, wire.size());
  }

  private static void guid(UUID id, Bytes out) {
    long high = id.getMostSignificantBits();
    out.putNumber(4, high >>> 32);
    out.putNumber(2, high >>> 16);
    out.putNumber(2, high);
    out.putNumber(8, Long.reverseBytes(id.getLeastSignificantBits()));
  }
}
