package io.github.fbcp.internal.convert;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.github.fbcp.internal.source.Cell;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.RowBuffer;
import io.github.fbcp.internal.type.Wire;
import java.util.stream.IntStream;

/** For uniqueidentifier, which the driver has the server convert from text. */
public final class GuidConverter extends Converter {
  private static final byte[] HEX_DIGITS = "0123456789ABCDEF".getBytes(US_ASCII);

  /** Where each of the 32 digits stands in the text. */
  private static final int[] PLACES =
      IntStream.range(0, Wire.GUID_LENGTH)
          .filter(i -> i != 8 && i != 13 && i != 18 && i != 23)
          .toArray();

  private final byte[] text = "00000000-0000-0000-0000-000000000000".getBytes(US_ASCII);

  GuidConverter(Column column, ValueRules rules, Losses losses) {
    super(column, rules, losses);
  }

  /** Whether the bytes are a GUID in its usual form, with dashes and without braces. */
  public static boolean isGuid(byte[] bytes, int start, int end) {
    if (end - start != Wire.GUID_LENGTH) {
      return false;
    }
    int dashes =
        (bytes[start + 8] ^ '-')
            | (bytes[start + 13] ^ '-')
            | (bytes[start + 18] ^ '-')
            | (bytes[start + 23] ^ '-');
    int values = 0;
    for (int place : PLACES) {
      values |= BinaryConverter.hexValue(bytes[start + place]);
    }
    return dashes == 0 && values >= 0;
  }

  @Override
  void putValue(Cell cell, RowBuffer out) {
    if (cell.kind == Cell.Kind.GUID) {
      for (int i = 0; i < PLACES.length; i++) {
        text[PLACES[i]] =
            HEX_DIGITS[(int) ((i < 16 ? cell.high : cell.number) >>> (60 - 4 * (i & 15))) & 15];
      }
      out.putVariable(false, text, 0, Wire.GUID_LENGTH);
      return;
    }
    if (cell.kind == Cell.Kind.TEXT || cell.kind == Cell.Kind.BYTES) {
      boolean braced =
          cell.length() > 2 && cell.bytes[cell.start] == '{' && cell.bytes[cell.end - 1] == '}';
      int brace = braced ? 1 : 0;
      if (isGuid(cell.bytes, cell.start + brace, cell.end - brace)) {
        out.putVariable(false, cell.bytes, cell.start + brace, Wire.GUID_LENGTH);
        return;
      }
    }
    if (!putStripped(cell, out)) {
      throw wrongKind(cell, "a GUID such as 6F9619FF-8B86-D011-B42D-00C04FC964FF");
    }
  }
}
