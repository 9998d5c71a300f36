package io.github.fbcp.internal.export;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.source.Cell;
import io.github.fbcp.internal.type.SqlType;
import io.github.fbcp.internal.type.Utf8;
import io.github.fbcp.internal.type.Words;
import java.nio.charset.Charset;

/** Spells values in a character set, and refuses a character that it lacks. */
final class TextWriter implements ValueWriter {
  private final Charset charset;
  private final SqlType type;
  private final boolean utf8;
  private final boolean wide;

  TextWriter(Charset charset, SqlType type) {
    this.charset = charset;
    this.type = type;
    utf8 = charset.equals(UTF_8);
    wide = charset.equals(UTF_16LE);
  }

  @Override
  public void write(Cell cell, Bytes out) {
    int start = out.size;
    Spelling.spell(cell, type, out);
    int length = out.size - start;
    if (utf8) {
      return;
    } else if (Utf8.units(out.array, start, out.size) == length) {
      if (wide) {
        widen(out, start, length);
      }
      return;
    }
    String text = new String(out.array, start, length, UTF_8);
    byte[] encoded = text.getBytes(charset);
    // Decoding again also catches the look-alikes that some encoders put in.
    if (!wide && !new String(encoded, charset).equals(text)) {
      throw Failure.badValue("holds a character that the file's code page, " + charset + ", lacks")
          .use("-C 65001, -w or -N");
    }
    out.size = start;
    out.put(encoded);
  }

  private static void widen(Bytes out, int start, int length) {
    byte[] ascii = out.room(length);
    for (int i = length - 1; i >= 0; i--) {
      Words.putShort(ascii, start + 2 * i, ascii[start + i]);
    }
    out.size += length;
  }
}
