package io.github.fbcp.local.type;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Conversions to and from binary values and GUIDs. */
public final class Binaries {
  private static final Pattern GUID =
      Pattern.compile("\\{?(\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12})}? *");

  private Binaries() {}

  /** A GUID's bytes in SQL Server's order: the first three groups are little-endian. */
  public static byte[] bytesOf(UUID guid) {
    long high = guid.getMostSignificantBits();
    return ByteBuffer.allocate(16)
        .putInt(Integer.reverseBytes((int) (high >>> 32)))
        .putShort(Short.reverseBytes((short) (high >>> 16)))
        .putShort(Short.reverseBytes((short) high))
        .putLong(guid.getLeastSignificantBits())
        .array();
  }

  /** The GUID that a GUID, its text or its bytes stand for. */
  public static UUID toGuid(Object value) {
    if (value instanceof byte[] bytes) {
      ByteBuffer in = ByteBuffer.wrap(Arrays.copyOf(bytes, 16)).order(ByteOrder.LITTLE_ENDIAN);
      long high = ((long) in.getInt() << 32) | ((long) in.getChar() << 16) | in.getChar();
      return new UUID(high, in.order(ByteOrder.BIG_ENDIAN).getLong());
    }
    if (value instanceof String text) {
      Matcher guid = GUID.matcher(text);
      if (!guid.matches()) {
        throw new SqlError(
            8169, "Conversion failed when converting from a character string to uniqueidentifier.");
      }
      return UUID.fromString(guid.group(1));
    }
    return (UUID) value;
  }

  static byte[] fit(Object value, Conversion conversion) {
    SqlType to = conversion.to();
    byte[] bytes = bytes(value, conversion);
    boolean padded = to.kind() == Kind.BINARY || to.kind() == Kind.TIMESTAMP;
    if (to.isMax() || bytes.length == to.length() || (!padded && bytes.length < to.length())) {
      return bytes;
    }
    if (value instanceof Long) {
      // A number is padded and cut on the left.
      byte[] fitted = new byte[to.length()];
      int kept = Math.min(bytes.length, fitted.length);
      System.arraycopy(bytes, bytes.length - kept, fitted, fitted.length - kept, kept);
      return fitted;
    }
    if (bytes.length > to.length() && conversion.mode() == Conversion.Mode.STORE) {
      throw Texts.truncated();
    }
    return Arrays.copyOf(bytes, to.length());
  }

  static String toText(byte[] bytes, SqlType to, int style) {
    return switch (style) {
      case 0 -> new String(bytes, charset(to));
      case 1, 2 -> (style == 1 ? "0x" : "") + HexFormat.of().withUpperCase().formatHex(bytes);
      default -> throw SqlError.unsupported("style " + style + " for binary values");
    };
  }

  private static byte[] bytes(Object value, Conversion conversion) {
    if (value instanceof byte[] bytes) {
      return bytes;
    }
    if (value instanceof UUID guid) {
      return bytesOf(guid);
    }
    if (value instanceof Long number) {
      byte[] bytes = ByteBuffer.allocate(8).putLong(number).array();
      return Arrays.copyOfRange(bytes, 8 - TypeRules.maxBytes(conversion.from()), 8);
    }
    String text = (String) value;
    if (conversion.style() == 0) {
      return text.getBytes(charset(conversion.from()));
    }
    try {
      return HexFormat.of()
          .parseHex(conversion.style() == 1 && text.startsWith("0x") ? text.substring(2) : text);
    } catch (IllegalArgumentException e) {
      throw new SqlError(8114, "Error converting data type varchar to varbinary.");
    }
  }

  private static Charset charset(SqlType type) {
    return type.kind().isUtf16() ? StandardCharsets.UTF_16LE : type.textCollation().charset();
  }
}
