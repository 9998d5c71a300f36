package io.github.fbcp.internal.convert;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.source.Cell;
import io.github.fbcp.internal.source.Limits;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.RowBuffer;
import io.github.fbcp.internal.type.SqlType;
import io.github.fbcp.internal.type.Utf8;
import io.github.fbcp.internal.type.Words;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Locale;

/** For char, varchar, nchar and nvarchar. Length is counted as the column counts it. */
final class TextConverter extends Converter {
  private final boolean max;
  private final boolean wide;
  private final int mostBytes;
  private final Charset charset;
  private final boolean utf8;
  private final Cell printed = new Cell();

  TextConverter(Column column, ValueRules rules, Losses losses) {
    super(column, rules, losses);
    max = type.isMax();
    wide = type.isWideText();
    mostBytes = (max ? Limits.FIELD_BYTES : type.size()) * (wide ? 2 : 1);
    charset = wide ? UTF_16LE : column.collation().charset();
    utf8 = charset.equals(UTF_8);
  }

  @Override
  void putValue(Cell cell, RowBuffer out) {
    if (!cell.isWritten() && cell.kind != Cell.Kind.BYTES) {
      printed.setText(cell.toString());
      putValue(printed, out);
      return;
    }
    int length = cell.length();
    if (wide || length > mostBytes) {
      putChecked(cell, out);
      return;
    }
    // ASCII is the same in every code page that a collation can have.
    int at = out.beginVariable(max, length);
    if (Utf8.copyAscii(cell.bytes, cell.start, length, out.bytes(), at) || needsNoEncoding(cell)) {
      out.endVariable(max, length);
    } else {
      putChecked(cell, out);
    }
  }

  private boolean needsNoEncoding(Cell cell) {
    return utf8
        ? Utf8.isValid(cell.bytes, cell.start, cell.end)
        : Utf8.units(cell.bytes, cell.start, cell.end) == cell.length();
  }

  private void putChecked(Cell cell, RowBuffer out) {
    int units = Utf8.units(cell.bytes, cell.start, cell.end);
    if (units < 0) {
      throw Failure.badValue("holds bytes that are not valid text");
    }
    if (wide && units == cell.length() && 2L * units <= mostBytes) {
      putWidened(cell, out);
      return;
    }
    String text = new String(cell.bytes, cell.start, cell.length(), UTF_8);
    byte[] encoded = encode(text);
    if (encoded.length > mostBytes && isPaddedByCharacters(text)) {
      text = text.replaceFirst("(?<! ) ++\\z", "");
      encoded = encode(text);
    }
    if (encoded.length > mostBytes) {
      encoded = cut(text, encoded.length);
    }
    out.putVariable(max, encoded, 0, encoded.length);
  }

  /** A char(n) from elsewhere has n characters, and here its padding may be bytes too many. */
  private boolean isPaddedByCharacters(String text) {
    return type.kind() == SqlType.Kind.CHAR && text.length() <= type.size();
  }

  private void putWidened(Cell ascii, RowBuffer out) {
    int length = ascii.length();
    int at = out.beginVariable(max, 2 * length);
    byte[] to = out.bytes();
    for (int i = 0; i < length; i++) {
      Words.putShort(to, at + 2 * i, ascii.bytes[ascii.start + i]);
    }
    out.endVariable(max, 2 * length);
  }

  private byte[] encode(String text) {
    if (!wide && !utf8 && !survives(text)) {
      int lost =
          text.codePoints().filter(c -> !survives(Character.toString(c))).findFirst().orElse('?');
      throw Failure.badValue(
              String.format(
                  Locale.ROOT,
                  "holds %c (U+%04X), which the column's code page, %s, lacks",
                  lost,
                  lost,
                  charset))
          .advise("Make the column nvarchar, or give it a UTF-8 collation.");
    }
    return text.getBytes(charset);
  }

  /** Decoding again also catches the look-alikes that some encoders put in without a word. */
  private boolean survives(String text) {
    return new String(text.getBytes(charset), charset).equals(text);
  }

  private byte[] cut(String text, int length) {
    if (max) {
      throw Limits.fieldTooLong();
    }
    if (!rules.cutText()) {
      String found =
          wide ? Wording.count(length / 2, "UTF-16 unit") : Wording.count(length, "byte");
      throw Failure.badValue("has " + found + ", but " + type + " holds " + type.size())
          .use("--truncate=" + Wording.forShell(name) + " to cut such values");
    }
    losses.count(Losses.Kind.TRUNCATED);
    // An encoder stops before the first character that does not fit whole.
    ByteBuffer kept = ByteBuffer.allocate(mostBytes);
    charset.newEncoder().encode(CharBuffer.wrap(text), kept, true);
    return Arrays.copyOf(kept.array(), kept.position());
  }
}
