package io.github.fbcp.local.tds.transport;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.Locale;

/** As much of ASN.1's distinguished encoding as a certificate needs. */
final class Der {
  static final int INTEGER = 0x02;
  static final int BIT_STRING = 0x03;
  static final int OCTET_STRING = 0x04;

  private Der() {}

  static byte[] sequence(byte[]... members) {
    return element(0x30, members);
  }

  /** An object identifier, given as the hex of its encoding. */
  static byte[] oid(String hex) {
    return element(0x06, HexFormat.of().parseHex(hex));
  }

  /** RFC 5280 wants a year of two digits until 2049, and of four from then on. */
  static byte[] time(OffsetDateTime utc) {
    String text = utc.format(DateTimeFormatter.ofPattern("uuuuMMddHHmmss'Z'", Locale.ROOT));
    return utc.getYear() < 2050 ? ascii(0x17, text.substring(2)) : ascii(0x18, text);
  }

  static byte[] ascii(int tag, String text) {
    return element(tag, text.getBytes(StandardCharsets.US_ASCII));
  }

  /** An element of under 64 KB. */
  static byte[] element(int tag, byte[]... parts) {
    int length = 0;
    for (byte[] part : parts) {
      length += part.length;
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(tag);
    if (length > 0xFF) {
      out.write(0x82);
      out.write(length >> 8);
    } else if (length > 0x7F) {
      out.write(0x81);
    }
    out.write(length);
    for (byte[] part : parts) {
      out.writeBytes(part);
    }
    return out.toByteArray();
  }
}
