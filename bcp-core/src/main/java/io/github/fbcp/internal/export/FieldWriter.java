package io.github.fbcp.internal.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.layout.Field;
import io.github.fbcp.internal.layout.Storage;
import io.github.fbcp.internal.source.Cell;
import io.github.fbcp.internal.type.Words;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.Arrays;

/** Frames the values of one field, and refuses those that a reader would not get back. */
final class FieldWriter {
  private static final int NULL = -1;

  private final Field field;
  private final ValueWriter values;
  private final byte[] terminator;
  private final boolean delimited;
  private final boolean lenient;

  /** The bytes of a character that is ASCII. */
  private final int unit;

  /** Whether a CR at the end of a value would pass for part of the line ending. */
  private final boolean losesLastCr;

  private long ambiguous;

  /** Takes whether to count, and not refuse, values that hold the terminator. */
  FieldWriter(Field field, ValueWriter values, boolean lenient) {
    this.field = field;
    this.values = values;
    this.lenient = lenient;
    terminator = field.terminator().bytes();
    delimited = field.isDelimited();
    unit = field.storage() == Storage.SQLNCHAR ? 2 : 1;
    losesLastCr = field.terminator().followsFile() && terminator[0] == '\n';
  }

  /** How many values were written although they will not read back. */
  long ambiguous() {
    return ambiguous;
  }

  void write(Cell cell, Bytes out) {
    boolean isNull = cell.kind == Cell.Kind.NULL;
    out.putNumber(field.prefix(), NULL);
    int start = out.size;
    if (!isNull) {
      values.write(cell, out);
    }
    if (delimited) {
      delimit(out, start, isNull);
      return;
    } else if (field.prefix() == 0) {
      fill(out, start, isNull);
    } else if (!isNull) {
      setPrefix(out, start);
    }
    out.put(terminator);
  }

  private void setPrefix(Bytes out, int start) {
    int prefix = field.prefix();
    int length = out.size - start;
    if (prefix <= 2 && length >= (1L << (Byte.SIZE * prefix)) - 1) {
      throw tooLong(length, "a prefix of " + Wording.count(prefix, "byte") + " can count");
    }
    for (int i = 0; i < prefix; i++) {
      out.array[start - prefix + i] = (byte) ((long) length >>> (Byte.SIZE * i));
    }
  }

  /** Brings a value to the field's fixed width. Text is padded, and its NULL is all blanks. */
  private void fill(Bytes out, int start, boolean isNull) {
    Storage storage = field.storage();
    int end = start + (storage.width() > 0 ? storage.width() : field.length());
    if (isNull && !storage.isText() && end > start) {
      throw Failure.badValue("is NULL, which a native field with no prefix cannot say");
    }
    while (storage.isText() && out.size > end && isAt(out, out.size - unit, ' ')) {
      out.size -= unit;
    }
    if (out.size > end) {
      throw tooLong(out.size - start, "the field's " + field.length()).use("-N");
    }
    while (out.size < end) {
      out.putNumber(unit, storage.isText() ? ' ' : 0);
    }
  }

  private static Failure tooLong(long length, String room) {
    return Failure.badValue("takes " + length + " bytes in the file, more than " + room);
  }

  /** bcp writes NULL as nothing, and the empty string as one NUL. */
  private void delimit(Bytes out, int start, boolean isNull) {
    boolean loneNul = out.size - start == unit && isAt(out, start, '\0');
    if (out.size == start && !isNull) {
      out.putNumber(unit, 0);
    }
    int end = out.size;
    if (terminator.length == 1) {
      out.put(terminator[0]);
    } else {
      out.put(terminator);
    }
    if (endsEarly(out, start, end)) {
      ambiguous("holds its terminator, " + field.terminator(), "-t or -r to choose another");
    } else if (losesLastCr && end > start && isAt(out, end - unit, '\r')) {
      ambiguous("ends in a CR, which would pass for part of the line ending", "-r 0x0A");
    } else if (loneNul) {
      ambiguous("is one NUL, which stands for the empty string", "queryout to replace it");
    }
  }

  private void ambiguous(String predicate, String remedy) {
    if (!lenient) {
      throw Failure.badValue(predicate + ", so the file would not read back")
          .use(remedy)
          .use("-n or -N")
          .use("--allow-terminators to write it as bcp does");
    }
    ambiguous++;
  }

  private boolean isAt(Bytes out, int at, char ascii) {
    return out.array[at] == ascii && (unit == 1 || out.array[at + 1] == 0);
  }

  /** Whether a match begins inside the value. It may end in the terminator that follows. */
  private boolean endsEarly(Bytes out, int start, int end) {
    byte[] bytes = out.array;
    if (end - start <= Long.BYTES) {
      // Most values fit one word, in which the first match is then the terminator itself.
      long matches = Words.firstZero(Words.get(bytes, start) ^ Words.repeat(terminator[0]));
      if (Long.numberOfTrailingZeros(matches) / Byte.SIZE >= end - start) {
        return false;
      }
    }
    for (int at = start; (at = Words.indexOf(bytes, at, end, terminator[0])) < end; at++) {
      if (Arrays.equals(bytes, at, at + terminator.length, terminator, 0, terminator.length)
          && startsCharacter(bytes, start, at)) {
        return true;
      }
    }
    return false;
  }

  /** In UTF-16 and the code pages of East Asia, a terminator's bytes occur inside characters. */
  private boolean startsCharacter(byte[] bytes, int start, int at) {
    if (unit == 2 || !field.storage().isText() || field.charset().equals(UTF_8)) {
      return (at - start) % unit == 0;
    }
    // Those code pages take two bytes at most, and none of their characters ends below 0x40.
    int from = at;
    while (from > start && (bytes[from - 1] & 0xFF) >= 0x40) {
      from--;
    }
    ByteBuffer before = ByteBuffer.wrap(bytes, from, at - from);
    field.charset().newDecoder().decode(before, CharBuffer.allocate(at - from), false);
    return !before.hasRemaining();
  }
}
