package io.github.fbcp.local.engine.copy;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Cuts the bytes of a text file into rows and fields. It decodes only the fields that are asked
 * for.
 */
final class TextRows {
  /**
   * The characters that shape a file. All are ASCII.
   *
   * @param rowEnds the row terminators, the longest first
   * @param fieldEnd empty if rows have one field
   * @param quote empty if there is none
   */
  record Marks(List<String> rowEnds, String fieldEnd, String quote) {}

  private static final int MAX_ROW_BYTES = 16 << 20;
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private final InputStream in;
  private final Charset charset;
  private final int width;
  private final int lowByte;
  private final byte[][] rowEnds;
  private final byte[] fieldEnd;
  private final byte[] quote;
  private final String quoteText;
  private final int fieldsUsed;
  private final boolean[] startsMark = new boolean[256];
  private byte[] buffer = new byte[1 << 16];
  private long bufferOffset;
  private int limit;
  private int rowStart;

  /** The place being read, from the start of the row, as the ends of fields are. */
  private int at;

  /** The ends of the fields that may be asked for. Others are only counted. */
  private int[] fieldEnds = new int[16];

  private int lastFieldEnd;
  private int fields;
  private @Nullable String flaw;

  TextRows(InputStream in, boolean utf16, Marks marks, int fieldsUsed) throws IOException {
    this.in = in;
    this.fieldsUsed = fieldsUsed;
    boolean bigEndian = utf16 && sees(BYTE_ORDER_MARK.getBytes(UTF_16BE));
    charset = !utf16 ? UTF_8 : bigEndian ? UTF_16BE : UTF_16LE;
    width = utf16 ? 2 : 1;
    lowByte = bigEndian ? 1 : 0;
    rowEnds = marks.rowEnds().stream().map(end -> end.getBytes(charset)).toArray(byte[][]::new);
    fieldEnd = marks.fieldEnd().getBytes(charset);
    quote = marks.quote().getBytes(charset);
    quoteText = marks.quote();
    Stream.concat(marks.rowEnds().stream(), Stream.of(marks.fieldEnd()))
        .filter(mark -> !mark.isEmpty())
        .forEach(mark -> startsMark[mark.charAt(0)] = true);
    takes(BYTE_ORDER_MARK.getBytes(charset));
  }

  /** Moves to the next row, if there is one. Unless it heeds quotes, any terminator ends a row. */
  boolean next(boolean heedsQuotes) throws IOException {
    rowStart += at;
    at = 0;
    fields = 0;
    flaw = null;
    if (!has(1)) {
      return false;
    }
    boolean more;
    do {
      boolean quoted = heedsQuotes && takes(quote);
      if (quoted) {
        passQuoted();
      }
      int closed = at;
      more = passField();
      if (quoted && lastFieldEnd > closed) {
        flaw = "Text follows the closing quote of field " + fields + ".";
      }
    } while (more);
    return true;
  }

  int fields() {
    return fields;
  }

  boolean isBlank() {
    return fields == 1 && lastFieldEnd == 0;
  }

  /** What makes the row malformed, if anything does. */
  @Nullable String flaw() {
    return flaw;
  }

  /** The text of a field, counted from 0. It is null if the field is missing, or empty and bare. */
  @Nullable String field(int index) {
    int start = index == 0 || index >= fields ? 0 : fieldEnds[index - 1] + fieldEnd.length;
    if (index >= fields || start == fieldEnds[index]) {
      return null;
    }
    String text = new String(buffer, rowStart + start, fieldEnds[index] - start, charset);
    return quote.length > 0 && text.startsWith(quoteText)
        ? text.substring(1, text.length() - 1).replace(quoteText + quoteText, quoteText)
        : text;
  }

  /** The row as it is written, with its terminator. */
  String text() {
    return new String(buffer, rowStart, at, charset);
  }

  boolean isTerminated() {
    return at > lastFieldEnd;
  }

  /** Where the row starts, in bytes. */
  long offset() {
    return bufferOffset + rowStart;
  }

  private void passQuoted() throws IOException {
    while (has(width)) {
      if (buffer[rowStart + at + lowByte] != quote[lowByte] || !takes(quote)) {
        at += width;
      } else if (!takes(quote)) {
        return;
      }
    }
    flaw = "The quote that opens field " + (fields + 1) + " is never closed.";
  }

  /** Passes a field and its terminator, and tells whether the row goes on. */
  private boolean passField() throws IOException {
    for (; has(width); at += width) {
      if (startsMark[buffer[rowStart + at + lowByte] & 0xFF]) {
        int end = at;
        boolean endsRow = takesRowEnd();
        if (endsRow || takes(fieldEnd)) {
          endField(end);
          return !endsRow;
        }
      }
    }
    at = limit - rowStart;
    endField(at);
    return false;
  }

  private boolean takesRowEnd() throws IOException {
    for (byte[] rowEnd : rowEnds) {
      if (takes(rowEnd)) {
        return true;
      }
    }
    return false;
  }

  private void endField(int end) throws IOException {
    checkSize(end);
    if (fields < fieldsUsed) {
      if (fields == fieldEnds.length) {
        fieldEnds = Arrays.copyOf(fieldEnds, 2 * fields);
      }
      fieldEnds[fields] = end;
    }
    fields++;
    lastFieldEnd = end;
  }

  private boolean takes(byte[] mark) throws IOException {
    boolean found = sees(mark);
    at += found ? mark.length : 0;
    return found;
  }

  private boolean sees(byte[] mark) throws IOException {
    for (int i = 0; i < mark.length; i++) {
      if (!has(i + 1) || buffer[rowStart + at + i] != mark[i]) {
        return false;
      }
    }
    return mark.length > 0;
  }

  private boolean has(int bytes) throws IOException {
    return rowStart + at + bytes <= limit || fill(bytes);
  }

  private boolean fill(int bytes) throws IOException {
    checkSize(at);
    System.arraycopy(buffer, rowStart, buffer, 0, limit - rowStart);
    bufferOffset += rowStart;
    limit -= rowStart;
    rowStart = 0;
    if (limit > buffer.length / 2) {
      buffer = Arrays.copyOf(buffer, 2 * buffer.length);
    }
    limit += in.readNBytes(buffer, limit, buffer.length - limit);
    return at + bytes <= limit;
  }

  private void checkSize(int bytes) throws IOException {
    if (bytes > MAX_ROW_BYTES) {
      throw new IOException(
          "The row at byte offset " + offset() + " is longer than " + MAX_ROW_BYTES + " bytes.");
    }
  }
}
