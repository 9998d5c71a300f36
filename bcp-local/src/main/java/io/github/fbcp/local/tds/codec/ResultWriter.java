package io.github.fbcp.local.tds.codec;

import io.github.fbcp.local.tds.transport.MessageWriter;
import io.github.fbcp.local.type.Binaries;
import io.github.fbcp.local.type.Column;
import io.github.fbcp.local.type.Kind;
import io.github.fbcp.local.type.SqlType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Writes one result: its columns, then its rows. */
final class ResultWriter {
  static final int NULLABLE = 0x01;

  private static final int CASE_SENSITIVE = 0x02;
  private static final int MAYBE_UPDATABLE = 0x08;
  private static final int IDENTITY = 0x10;
  private static final int COMPUTED = 0x20;
  private static final int ROWVERSION_USER_TYPE = 0x50;
  private static final int TEXT_POINTER_BYTES = 16;

  private final MessageWriter out;
  private final WireType[] types;

  /** Writes the columns. */
  ResultWriter(List<Column> columns, MessageWriter out) {
    this.out = out;
    types = new WireType[columns.size()];
    out.u8(Token.COLUMNS).u16(types.length);
    for (int i = 0; i < types.length; i++) {
      Column column = columns.get(i);
      types[i] = WireType.of(column.type(), column.nullable());
      out.number(column.type().kind() == Kind.TIMESTAMP ? ROWVERSION_USER_TYPE : 0, 4);
      out.u16(flags(column));
      types[i].writeTo(out);
      if (types[i].framing() == Framing.LONG) {
        out.u8(1).text("", 2); // The table's name, in one part.
      }
      out.text(column.name(), 1);
    }
  }

  void write(@Nullable Object[] row) {
    out.u8(Token.ROW);
    for (int i = 0; i < types.length; i++) {
      Object value = row[i];
      if (value == null) {
        writeNull(types[i]);
      } else {
        writeValue(types[i], value);
      }
    }
  }

  private static int flags(Column column) {
    SqlType type = column.type();
    return (column.nullable() ? NULLABLE : 0)
        | (type.kind().isText() && !type.textCollation().ignoresCase() ? CASE_SENSITIVE : 0)
        | (column.identity() ? IDENTITY : column.computed() ? COMPUTED : MAYBE_UPDATABLE);
  }

  private void writeNull(WireType wire) {
    switch (wire.framing()) {
      case FIXED -> throw new IllegalStateException("NULL in a column that is NOT NULL");
      case BYTE, LONG -> out.u8(0);
      case SHORT -> out.u16(Framing.SHORT_NULL);
      case CHUNKED -> out.number(Framing.CHUNKED_NULL, 8);
      case VARIANT -> out.number(0, 4);
    }
  }

  private void writeValue(WireType wire, Object value) {
    switch (wire.framing()) {
      case FIXED -> writeScalar(wire, value);
      case BYTE -> {
        out.u8(wire.width());
        writeScalar(wire, value);
      }
      case SHORT -> writeCounted(bytes(wire, value), 2);
      case LONG -> {
        out.u8(TEXT_POINTER_BYTES).bytes(new byte[TEXT_POINTER_BYTES]).number(0, 8);
        writeCounted(bytes(wire, value), 4);
      }
      case CHUNKED -> {
        byte[] bytes = bytes(wire, value);
        out.number(bytes.length, 8);
        if (bytes.length > 0) {
          writeCounted(bytes, 4);
        }
        out.number(0, 4);
      }
      case VARIANT -> throw new IllegalStateException("a sql_variant that is not NULL");
    }
  }

  private void writeCounted(byte[] bytes, int lengthBytes) {
    out.number(bytes.length, lengthBytes).bytes(bytes);
  }

  private static byte[] bytes(WireType wire, Object value) {
    if (value instanceof String text) {
      return text.getBytes(
          wire.isUtf16() ? StandardCharsets.UTF_16LE : wire.type().textCollation().charset());
    }
    return (byte[]) value;
  }

  private void writeScalar(WireType wire, Object value) {
    switch (wire.type().kind()) {
      case BIT -> out.u8((Boolean) value ? 1 : 0);
      case TINYINT, SMALLINT, INT, BIGINT -> out.number((Long) value, wire.width());
      case REAL -> out.number(Float.floatToRawIntBits((Float) value), 4);
      case FLOAT -> out.number(Double.doubleToRawLongBits((Double) value), 8);
      case SMALLMONEY -> out.number(unscaled(wire, value).longValue(), 4);
      case MONEY -> out.number(Long.rotateLeft(unscaled(wire, value).longValue(), 32), 8);
      case DECIMAL, NUMERIC -> writeDecimal(unscaled(wire, value), wire.width() - 1);
      case UNIQUEIDENTIFIER -> out.bytes(Binaries.bytesOf((UUID) value));
      default -> WireTimes.write(wire.type(), value, out);
    }
  }

  private static BigInteger unscaled(WireType wire, Object value) {
    return ((BigDecimal) value).movePointRight(wire.type().scale()).toBigIntegerExact();
  }

  private void writeDecimal(BigInteger unscaled, int magnitudeBytes) {
    BigInteger magnitude = unscaled.abs();
    out.u8(unscaled.signum() < 0 ? 0 : 1);
    out.number(magnitude.longValue(), Math.min(magnitudeBytes, 8));
    out.number(magnitude.shiftRight(64).longValue(), Math.max(magnitudeBytes - 8, 0));
  }
}
