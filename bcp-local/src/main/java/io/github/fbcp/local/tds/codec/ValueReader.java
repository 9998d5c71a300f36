package io.github.fbcp.local.tds.codec;

import io.github.fbcp.local.tds.transport.MessageReader;
import io.github.fbcp.local.type.Binaries;
import io.github.fbcp.local.type.Collation;
import io.github.fbcp.local.type.Kind;
import io.github.fbcp.local.type.SqlError;
import io.github.fbcp.local.type.SqlType;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Reads the values of one parameter or bulk column, and refuses what its type cannot hold. */
public final class ValueReader {
  private static final long NULL = -1;

  private final MessageReader in;
  private final Slot slot;
  private final WireType wire;
  private final SqlType type;
  private final CharsetDecoder decoder;

  /** Reads the type that precedes the values. */
  ValueReader(MessageReader in, Slot slot, Collation databaseCollation) {
    this.in = in;
    this.slot = slot;
    wire = new TypeReader(in, slot, databaseCollation).read();
    type = wire.type();
    decoder =
        type.kind().isText() && !wire.isUtf16()
            ? type.textCollation().charset().newDecoder()
            : StandardCharsets.UTF_16LE.newDecoder();
  }

  /** Reads the type of a procedure's parameter, counted from 1. Its value comes next. */
  public static ValueReader ofParameter(MessageReader in, int ordinal, Collation collation) {
    return new ValueReader(in, new Slot(false, ordinal), collation);
  }

  public SqlType type() {
    return type;
  }

  WireType wire() {
    return wire;
  }

  /** Reads a value, as the class that its {@link Kind} names. */
  public @Nullable Object read() {
    if (wire.framing() == Framing.CHUNKED) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      return readChunks(length -> in.copy(length, bytes)) ? decode(bytes.toByteArray()) : null;
    }
    long length = readLength();
    if (length == NULL) {
      return null;
    }
    return wire.framing() == Framing.FIXED || wire.framing() == Framing.BYTE
        ? readScalar((int) length)
        : decode(in.bytes(length));
  }

  /** Passes over a value, checking only its length. */
  void skip() {
    if (wire.framing() == Framing.CHUNKED) {
      readChunks(in::skip);
    } else {
      in.skip(readLength());
    }
  }

  private long readLength() {
    return switch (wire.framing()) {
      case FIXED -> wire.width();
      case BYTE -> {
        int length = in.u8();
        yield length == 0 ? NULL : checked(length, wire.minWidth(), wire.width());
      }
      case SHORT -> {
        int length = in.u16();
        yield length == Framing.SHORT_NULL ? NULL : checked(length, 0, wire.width());
      }
      case LONG -> {
        long length = slot.inRow() && !skipTextPointer() ? NULL : (int) in.number(4);
        yield length == NULL ? NULL : checked(length, 0, Integer.MAX_VALUE);
      }
      case VARIANT -> {
        if (in.number(4) != 0) {
          throw SqlError.unsupported("values of sql_variant");
        }
        yield NULL;
      }
      case CHUNKED -> throw new IllegalStateException("Chunks have no single length.");
    };
  }

  /** Returns false for NULL. */
  private boolean skipTextPointer() {
    int pointerBytes = in.u8();
    if (pointerBytes > 0) {
      in.skip(pointerBytes + 8L); // A timestamp follows the pointer.
    }
    return pointerBytes > 0;
  }

  /** Returns false for NULL. */
  private boolean readChunks(LongConsumer takeChunk) {
    long announced = in.number(8);
    if (announced == Framing.CHUNKED_NULL) {
      return false;
    }
    long total = 0;
    for (long length = in.number(4); length > 0; length = in.number(4)) {
      takeChunk.accept(length);
      total += length;
    }
    long expected = announced == Framing.CHUNKED_UNKNOWN_TOTAL ? total : announced;
    checked(total, expected, expected);
    return true;
  }

  private long checked(long length, long min, long max) {
    if (length < min || length > max || (wire.isUtf16() && length % 2 != 0)) {
      throw slot.badLength();
    }
    return length;
  }

  private Object decode(byte[] bytes) {
    try {
      return type.kind().isBinary() ? bytes : decoder.decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw slot.badValue(type);
    }
  }

  private Object readScalar(int length) {
    return switch (type.kind()) {
      case BIT -> in.u8() != 0;
      case TINYINT, BIGINT -> in.number(length);
      case SMALLINT -> (long) (short) in.number(length);
      case INT -> (long) (int) in.number(length);
      case REAL -> finite(Float.intBitsToFloat((int) in.number(length)));
      case FLOAT -> finite(Double.longBitsToDouble(in.number(length)));
      case SMALLMONEY -> BigDecimal.valueOf((in.number(length) << 32) >> 32, 4);
      case MONEY -> BigDecimal.valueOf(Long.rotateLeft(in.number(length), 32), 4);
      case DECIMAL, NUMERIC -> readDecimal(length - 1);
      case UNIQUEIDENTIFIER -> Binaries.toGuid(in.bytes(length));
      default -> readTemporal();
    };
  }

  /** In a row, the engine refuses NaN and the infinities with its profile's own error. */
  private Number finite(Number value) {
    if (!slot.inRow() && !Double.isFinite(value.doubleValue())) {
      throw slot.badValue(type);
    }
    return value;
  }

  private BigDecimal readDecimal(int magnitudeBytes) {
    int sign = in.u8();
    long low = in.number(Math.min(magnitudeBytes, 8));
    long high = in.number(Math.max(magnitudeBytes - 8, 0));
    BigDecimal magnitude =
        high == 0 && low >= 0
            ? BigDecimal.valueOf(low, type.scale())
            : new BigDecimal(
                new BigInteger(1, ByteBuffer.allocate(16).putLong(high).putLong(low).array()),
                type.scale());
    if (sign > 1 || magnitude.precision() > type.precision()) {
      throw slot.badValue(type);
    }
    return sign == 1 ? magnitude : magnitude.negate();
  }

  private Object readTemporal() {
    try {
      return WireTimes.read(type, in);
    } catch (DateTimeException e) {
      throw slot.badValue(type);
    }
  }
}
