package io.github.fbcp.local.tds.codec;

import io.github.fbcp.local.tds.transport.MessageReader;
import io.github.fbcp.local.type.Collation;
import io.github.fbcp.local.type.Kind;
import io.github.fbcp.local.type.SqlError;
import io.github.fbcp.local.type.SqlType;
import io.github.fbcp.local.type.TypeRules;
import java.util.Arrays;
import java.util.Optional;

/** Reads and checks the TYPE_INFO that a client sends for a column or a parameter. */
final class TypeReader {

  private final MessageReader in;
  private final Slot slot;
  private final Collation databaseCollation;

  TypeReader(MessageReader in, Slot slot, Collation databaseCollation) {
    this.in = in;
    this.slot = slot;
    this.databaseCollation = databaseCollation;
  }

  WireType read() {
    int code = in.u8();
    Optional<Scalar> fixed = Scalar.find(s -> s.fixed == code);
    if (fixed.isPresent()) {
      return WireType.of(SqlType.of(fixed.get().kind), false);
    }
    if (Scalar.find(s -> s.nullable == code).isPresent()) {
      int width = in.u8();
      Scalar scalar =
          Scalar.find(s -> s.nullable == code && s.width == width).orElseThrow(slot::badType);
      return WireType.of(SqlType.of(scalar.kind), true);
    }
    Kind kind =
        Arrays.stream(Kind.values())
            .filter(k -> k.systemTypeId() == code)
            .findFirst()
            .orElseThrow(slot::badType);
    return kind.isDecimalProper() ? decimal(kind) : WireType.of(withArguments(kind), true);
  }

  private WireType decimal(Kind kind) {
    int width = in.u8();
    int precision = in.u8();
    int scale = in.u8();
    require(width >= 2 && width <= WireType.MAX_DECIMAL_BYTES);
    require(precision >= 1 && precision <= TypeRules.MAX_PRECISION && scale <= precision);
    return new WireType(new SqlType(kind, 0, precision, scale, null), Framing.BYTE, width);
  }

  private SqlType withArguments(Kind kind) {
    if (kind.hasLength()) {
      int length = length(kind);
      return kind.isText() ? text(kind, length) : SqlType.binary(kind, length);
    }
    if (kind.hasFraction()) {
      int scale = in.u8();
      require(scale <= WireTimes.MAX_SCALE);
      return SqlType.temporal(kind, scale);
    }
    switch (kind) {
      case DATE -> {}
      case UNIQUEIDENTIFIER -> require(in.u8() == WireType.GUID_BYTES);
      case TEXT, NTEXT, IMAGE, SQL_VARIANT -> in.skip(4);
      case XML -> require(in.u8() == 0); // No schema.
      default -> throw slot.badType();
    }
    return kind.isText() ? text(kind, SqlType.MAX) : SqlType.of(kind);
  }

  private int length(Kind kind) {
    int bytes = in.u16();
    if (bytes == WireType.MAX_LENGTH) {
      require(kind.isVarying());
      return SqlType.MAX;
    }
    int unit = kind.isUnicode() ? 2 : 1;
    require(bytes > 0 && bytes / unit <= TypeRules.longest(kind) && bytes % unit == 0);
    return bytes / unit;
  }

  private SqlType text(Kind kind, int length) {
    int info = (int) in.number(4);
    int sortId = in.u8();
    Optional<Collation> collation = Collation.of(info, sortId);
    boolean unstated = info == 0 && sortId == 0;
    if (collation.isEmpty() && !unstated) {
      throw SqlError.unsupported("the collation 0x" + Integer.toHexString(info) + "/" + sortId);
    }
    return SqlType.text(kind, length, collation.orElse(databaseCollation));
  }

  private void require(boolean valid) {
    if (!valid) {
      throw slot.badType();
    }
  }
}
