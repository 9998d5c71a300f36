package io.github.fbcp.internal.source.bcp;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.source.Cell;
import io.github.fbcp.internal.source.Utf16;
import io.github.fbcp.internal.type.Utf8;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;

/** Turns the text of one field into UTF-8, and refuses what is not valid in its code page. */
final class TextDecoder {
  private final Charset charset;
  private final boolean wide;
  private final boolean utf8;
  private final CharsetDecoder decoder;
  private byte[] narrowed = new byte[0];

  TextDecoder(Charset charset) {
    this.charset = charset;
    wide = charset.equals(UTF_16LE);
    utf8 = charset.equals(UTF_8);
    decoder = charset.newDecoder();
  }

  /** UTF-8 is left for the converters, which check it as they copy it. */
  void read(byte[] bytes, int start, int end, Cell cell) {
    if (utf8 || start == end || (!wide && Utf8.units(bytes, start, end) == end - start)) {
      cell.setText(bytes, start, end, start == end);
      return;
    }
    if (wide) {
      int most = Utf16.mostUtf8(end - start);
      narrowed = narrowed.length < most ? new byte[Math.max(most, 1024)] : narrowed;
      int length = Utf16.toUtf8(bytes, start, end, narrowed, 0);
      if (length < 0) {
        throw invalid(bytes, start, end);
      }
      cell.setText(narrowed, 0, length, false);
      return;
    }
    try {
      cell.setText(decoder.decode(ByteBuffer.wrap(bytes, start, end - start)).toString());
    } catch (CharacterCodingException e) {
      throw invalid(bytes, start, end);
    }
  }

  Failure invalid(byte[] bytes, int start, int end) {
    Failure failure =
        Failure.badValue("is not valid text in " + charset)
            .withValue(new String(bytes, start, end - start, charset));
    return wide
        ? failure
        : failure.use(
            "-C to name the file's code page, such as -C 1252 or -C 850 (--encoding with load)");
  }
}
