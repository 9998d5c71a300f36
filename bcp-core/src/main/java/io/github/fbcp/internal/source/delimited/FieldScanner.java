package io.github.fbcp.internal.source.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.source.Cell;
import io.github.fbcp.internal.source.Limits;
import io.github.fbcp.internal.type.Words;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds the fields of each row in a block of bytes, without copying them. It agrees with
 * commons-csv, which its tests check.
 *
 * <p>This is hot code. It looks only at the bytes that {@link Marks} picks out.
 */
final class FieldScanner {
  /** How far past the end of the data the array must reach. */
  static final int PADDING = Marks.PADDING;

  /** What is wrong with a row's quotes. */
  enum Flaw {
    NONE,
    TEXT_AFTER_QUOTE,
    UNCLOSED_QUOTE
  }

  // A field's span is its start in the low half and its end in the high one, with these two bits.
  private static final long QUOTED = 1L << 63;
  private static final long ESCAPED = 1L << 31;

  private static final int NO_BYTE = 0x100;

  private final byte[] delimiter;
  private final byte @Nullable [] rowTerminator;
  private final int quote;
  private final int simpleDelimiter;
  private final Marks candidates;
  private final byte[] bytes;
  private final int limit;

  // Fields past the limit are counted, and share the last place.
  private final long[] spans = new long[Limits.COLUMNS + 1];
  private byte[] unescaped = new byte[0];

  private int position;
  private int maskStart;
  private long mask;
  private int fields;
  private int rowStart;
  private int rowEnd;
  private int lines;
  private int rowLine;
  private int flawLine;
  private Flaw flaw = Flaw.NONE;

  FieldScanner(Dialect dialect, byte[] bytes, int from, int to) {
    String terminator = dialect.rowTerminator();
    delimiter = dialect.delimiter().getBytes(UTF_8);
    rowTerminator = terminator == null ? null : terminator.getBytes(UTF_8);
    quote = dialect.quote().isEmpty() ? NO_BYTE : dialect.quote().charAt(0);
    simpleDelimiter = dialect.isSimple() ? delimiter[0] : NO_BYTE;
    byte rowMark = rowTerminator == null ? (byte) '\n' : rowTerminator[0];
    candidates =
        new Marks(bytes, to, delimiter[0], rowMark, rowTerminator == null ? (byte) '\r' : rowMark);
    this.bytes = bytes;
    limit = to;
    position = from;
    maskStart = from;
    mask = candidates.at(from);
  }

  /** Moves to the next row. The end of the data ends a row too. */
  boolean nextRow() {
    if (position >= limit) {
      return false;
    }
    rowStart = position;
    rowLine = lines;
    flaw = Flaw.NONE;
    byte[] data = bytes;
    long[] spans = this.spans;
    int start = position;
    int count = 0;
    long marks = mask;
    int base = maskStart;
    while (true) {
      int field = Math.min(count++, Limits.COLUMNS);
      boolean quoted = data[start] == quote && start < limit;
      if (quoted) {
        start = scanQuoted(field, start + 1);
        if (start - base < Long.SIZE) {
          marks &= -1L << (start - base);
        } else {
          base = start;
          marks = candidates.at(base);
        }
      }
      int end;
      int terminator = 0;
      while (true) {
        if (marks == 0) {
          base += Long.SIZE;
          if (base >= limit) {
            end = limit;
            break;
          }
          marks = candidates.at(base);
          continue;
        }
        end = base + Long.numberOfTrailingZeros(marks);
        marks &= marks - 1;
        // A mark before the start lies inside the last terminator.
        terminator = data[end] == simpleDelimiter ? 1 : end < start ? 0 : terminatorAt(end);
        if (terminator != 0) {
          break;
        }
      }
      if (!quoted) {
        spans[field] = span(start, end);
      } else if (end != start) {
        checkAfterQuote(field, start, end);
      }
      if (terminator <= 0) {
        fields = count;
        rowEnd = end;
        position = end - terminator;
        mask = marks;
        maskStart = base;
        lines++;
        return true;
      }
      start = end + terminator;
    }
  }

  /** The length of a delimiter, minus the length of a row terminator, or 0 for neither. */
  private int terminatorAt(int at) {
    if (rowTerminator != null) {
      if (matches(rowTerminator, at)) {
        return -rowTerminator.length;
      }
    } else if (bytes[at] == '\n') {
      return -1;
    } else if (bytes[at] == '\r') {
      return at + 1 < limit && bytes[at + 1] == '\n' ? -2 : -1;
    }
    return matches(delimiter, at) ? delimiter.length : 0;
  }

  private boolean matches(byte[] terminator, int at) {
    int end = at + terminator.length;
    return end <= limit && Arrays.equals(bytes, at, end, terminator, 0, terminator.length);
  }

  /** Returns the position after the closing quote. */
  private int scanQuoted(int field, int start) {
    int openingLine = lines;
    if (flaw == Flaw.NONE) {
      flawLine = openingLine;
    }
    long form = QUOTED;
    for (int at = nextQuoteOrControl(start); at < limit; at = nextQuoteOrControl(at + 1)) {
      byte found = bytes[at];
      byte next = at + 1 < limit ? bytes[at + 1] : 0;
      if (found != quote) {
        lines += found == '\n' || (found == '\r' && next != '\n') ? 1 : 0;
      } else if (next == quote) {
        form |= ESCAPED;
        at++;
      } else {
        spans[field] = span(start, at) | form;
        return at + 1;
      }
    }
    spans[field] = span(start, limit) | form;
    flaw = Flaw.UNCLOSED_QUOTE;
    flawLine = openingLine;
    return limit;
  }

  /** Finds a quote or a byte up to CR, or else a place at or past the limit. */
  private int nextQuoteOrControl(int from) {
    byte[] data = bytes;
    long quotes = Words.repeat((byte) quote);
    for (int at = from; at < limit; at += Long.BYTES) {
      long word = Words.get(data, at);
      long found = Words.firstZero(word ^ quotes) | Words.firstBelow(word, '\r' + 1);
      if (found != 0) {
        return at + (Long.numberOfTrailingZeros(found) >>> 3);
      }
    }
    return limit;
  }

  private static long span(int start, int end) {
    return start | (long) end << 32;
  }

  private static int start(long span) {
    return (int) span & Integer.MAX_VALUE;
  }

  private static int end(long span) {
    return (int) (span >>> 32) & Integer.MAX_VALUE;
  }

  private void checkAfterQuote(int field, int from, int to) {
    if (flaw != Flaw.NONE || isBlank(from, to)) {
      return;
    }
    // A field that ran over a line break into other text took some later row's quote for its own.
    int start = start(spans[field]);
    int end = end(spans[field]);
    boolean ranOn =
        Words.indexOf(bytes, start, end, (byte) '\n') < end
            || Words.indexOf(bytes, start, end, (byte) '\r') < end;
    flaw = ranOn ? Flaw.UNCLOSED_QUOTE : Flaw.TEXT_AFTER_QUOTE;
  }

  private boolean isBlank(int from, int to) {
    for (int at = from; at < to; at++) {
      if (bytes[at] != ' ' && bytes[at] != '\t') {
        return false;
      }
    }
    return true;
  }

  /** Fills the cell. A bare empty field is NULL. */
  void read(int field, Cell cell) {
    long span = spans[field];
    int start = start(span);
    int end = end(span);
    if ((span & ESCAPED) != 0) {
      unescape(start, end, cell);
    } else if (start == end && (span & QUOTED) == 0) {
      cell.setNull();
    } else {
      cell.setText(bytes, start, end, (span & QUOTED) != 0);
    }
  }

  private void unescape(int start, int end, Cell cell) {
    if (unescaped.length < end - start + Long.BYTES) {
      unescaped = new byte[Math.max(256, (end - start) / 4 * 5 + 2 * Long.BYTES)];
    }
    byte[] from = bytes;
    byte[] to = unescaped;
    long quotes = Words.repeat((byte) quote);
    int dropped = 0;
    for (int at = start; at < end; ) {
      // A whole word is copied, and counts up to and including its first quote.
      long word = Words.get(from, at);
      Words.put(to, at - start - dropped, word);
      long found = Words.firstZero(word ^ quotes);
      if (found == 0) {
        at += Long.BYTES;
      } else {
        at += (Long.numberOfTrailingZeros(found) >>> 3) + 2;
        dropped += at <= end ? 1 : 0;
      }
    }
    cell.setText(to, 0, end - start - dropped, true);
  }

  int fields() {
    return fields;
  }

  int length(int field) {
    long span = spans[Math.min(field, Limits.COLUMNS)];
    return end(span) - start(span);
  }

  /** Where the row's last field starts, its quote included. */
  int lastFieldStart() {
    long span = spans[Math.min(fields - 1, Limits.COLUMNS)];
    return start(span) - ((span & QUOTED) == 0 ? 0 : 1);
  }

  /** Whether the row holds nothing but delimiters and spaces. */
  boolean isBlankRow() {
    for (int field = 0; field < Math.min(fields, spans.length); field++) {
      long span = spans[field];
      if ((span & QUOTED) != 0 || !isBlank(start(span), end(span))) {
        return false;
      }
    }
    return true;
  }

  int rowStart() {
    return rowStart;
  }

  /** Where the row's terminator starts. */
  int rowEnd() {
    return rowEnd;
  }

  /** Where the next row starts. */
  int position() {
    return position;
  }

  /** Whether the row would be the same if more data followed. */
  boolean isComplete() {
    return position < limit;
  }

  /** Whether a terminator ends the row, and not just the end of the data. */
  boolean isTerminated() {
    return position > rowEnd;
  }

  /** How many lines precede the row. */
  int rowLine() {
    return rowLine;
  }

  /** How many lines precede the next row. */
  int lines() {
    return lines;
  }

  Flaw flaw() {
    return flaw;
  }

  Failure flawAsFailure() {
    Failure failure =
        flaw == Flaw.UNCLOSED_QUOTE
            ? new Failure(
                ErrorCode.SOURCE_MALFORMED, "the quote that opens on this line is not closed")
            : new Failure(ErrorCode.BAD_ROW, "text follows a field's closing quote");
    if (bytes[rowStart] == '{' && bytes[rowStart + 1] == '"') {
      // A pipe has no extension, so a banner above JSON Lines makes it pass for CSV.
      return failure
          .atLine(flawLine)
          .use("--format json if this is JSON below a line of other text");
    }
    return failure
        .atLine(flawLine)
        .advise("Double each quote inside a quoted field.")
        .use("--quote '' if quotes are just text in this file");
  }

  /** Refuses a row, complete or not, that is past the limits. */
  void checkLimits(int earlierFields) {
    if (earlierFields + fields > Limits.COLUMNS) {
      throw Limits.tooManyColumns().atLine(rowLine);
    }
    for (int field = 0; field < fields; field++) {
      if (length(field) > Limits.FIELD_BYTES && unescapedLength(field) > Limits.FIELD_BYTES) {
        Failure tooLong = Limits.fieldTooLong().atLine(rowLine);
        boolean stillOpen = flaw == Flaw.UNCLOSED_QUOTE && field == fields - 1;
        throw stillOpen
            ? tooLong.atLine(flawLine).advise("The quote that opens on this line may be unclosed.")
            : tooLong;
      }
    }
  }

  private int unescapedLength(int field) {
    int quotes = 0;
    long span = spans[field];
    for (int at = start(span); (span & ESCAPED) != 0 && at < end(span); at++) {
      quotes += bytes[at] == quote ? 1 : 0;
    }
    return length(field) - quotes / 2;
  }
}
