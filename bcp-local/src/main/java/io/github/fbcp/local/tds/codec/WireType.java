package io.github.fbcp.local.tds.codec;

import io.github.fbcp.local.tds.transport.MessageWriter;
import io.github.fbcp.local.type.Collation;
import io.github.fbcp.local.type.Kind;
import io.github.fbcp.local.type.SqlType;
import io.github.fbcp.local.type.TypeRules;
import java.util.Optional;

/**
 * A SQL type as it travels.
 *
 * @param width the most bytes of a value, for the framings FIXED, BYTE and SHORT
 */
record WireType(SqlType type, Framing framing, int width) {
  static final int MAX_LENGTH = 0xFFFF;
  static final int MAX_DECIMAL_BYTES = 17;
  static final int GUID_BYTES = 16;

  private static final int MAX_VARIANT_BYTES = 8009;

  /** The form in which a server sends a type. */
  static WireType of(SqlType type, boolean nullable) {
    Kind kind = type.kind();
    Optional<Scalar> scalar = Scalar.find(s -> s.kind == kind);
    if (scalar.isPresent()) {
      return new WireType(type, nullable ? Framing.BYTE : Framing.FIXED, scalar.get().width);
    }
    return switch (kind) {
      case UNIQUEIDENTIFIER, DECIMAL, NUMERIC, DATE, TIME, DATETIME2, DATETIMEOFFSET ->
          new WireType(type, Framing.BYTE, TypeRules.maxBytes(type));
      case TEXT, NTEXT, IMAGE -> new WireType(type, Framing.LONG, 0);
      case SQL_VARIANT -> new WireType(type, Framing.VARIANT, 0);
      default ->
          type.isMax()
              ? new WireType(type, Framing.CHUNKED, 0)
              : new WireType(type, Framing.SHORT, TypeRules.maxBytes(type));
    };
  }

  /** The fewest bytes of a value framed as BYTE. Clients cut decimals to differing lengths. */
  int minWidth() {
    return type.kind().isDecimalProper() ? 2 : width;
  }

  boolean isUtf16() {
    return type.kind().isUtf16();
  }

  /** Writes the TYPE_INFO of a result's column. */
  void writeTo(MessageWriter out) {
    Kind kind = type.kind();
    Optional<Scalar> scalar = Scalar.find(s -> s.kind == kind);
    if (scalar.isEmpty()) {
      out.u8((kind == Kind.TIMESTAMP ? Kind.BINARY : kind).systemTypeId());
      writeArguments(out);
    } else if (framing == Framing.FIXED) {
      out.u8(scalar.get().fixed);
    } else {
      out.u8(scalar.get().nullable).u8(width);
    }
    if (kind.isText()) {
      writeCollation(type.textCollation(), out);
    }
  }

  static void writeCollation(Collation collation, MessageWriter out) {
    out.number(collation.info(), 4).u8(collation.sortId());
  }

  private void writeArguments(MessageWriter out) {
    switch (type.kind()) {
      case DATE -> {}
      case UNIQUEIDENTIFIER -> out.u8(width);
      case DECIMAL, NUMERIC -> out.u8(width).u8(type.precision()).u8(type.scale());
      case TIME, DATETIME2, DATETIMEOFFSET -> out.u8(type.scale());
      case TEXT, IMAGE -> out.number(Integer.MAX_VALUE, 4);
      case NTEXT -> out.number(Integer.MAX_VALUE - 1, 4);
      case SQL_VARIANT -> out.number(MAX_VARIANT_BYTES, 4);
      case XML -> out.u8(0); // No schema.
      case HIERARCHYID, GEOMETRY, GEOGRAPHY -> {
        String name = type.kind().sqlName();
        out.u16(MAX_LENGTH).text("master", 1).text("sys", 1).text(name, 1).text(name, 2);
      }
      default -> out.u16(type.isMax() ? MAX_LENGTH : width);
    }
  }
}
