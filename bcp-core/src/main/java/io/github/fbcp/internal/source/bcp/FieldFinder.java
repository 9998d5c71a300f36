package io.github.fbcp.internal.source.bcp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.fbcp.internal.layout.FileLayout;
import io.github.fbcp.internal.source.delimited.Marks;
import io.github.fbcp.internal.type.Words;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Finds the fields of each row in a block: by a prefix, by a fixed width, or at the first match of
 * the field's own terminator. No row can be found without the fields before it, so this is done
 * once, while blocks are cut.
 *
 * <p>This is hot code. Its tests compare it with a plain reader.
 */
final class FieldFinder {
  static final int INCOMPLETE = -1;

  /** Says that the bytes are not what the layout describes. */
  static final class Misfit extends RuntimeException {
    Misfit(String predicate) {
      super(predicate, null, false, false);
    }
  }

  private final Framing[] framings;
  private final byte[] bytes;
  private final int limit;

  /** For each field, the marks that its terminator is among. */
  private final Marks[] marks;

  /** Whether a bare LF in the last field may be the end of a row, in a file of mixed endings. */
  private final boolean watchesLineFeeds;

  private final Marks[] lookAhead;
  private int field;
  private int fieldStart;
  private boolean unterminated;

  /** The array reaches {@link Marks#PADDING} past the limit. */
  FieldFinder(FileLayout layout, boolean crLf, byte[] bytes, int limit) {
    framings = layout.fields().stream().map(f -> new Framing(f, crLf)).toArray(Framing[]::new);
    this.bytes = bytes;
    this.limit = limit;
    marks = marks();
    lookAhead = marks();
    watchesLineFeeds = crLf && framings.length > 1 && framings[0].delimited;
  }

  /** Each three different first bytes share one set of marks, and few layouts have more. */
  private Marks[] marks() {
    List<Byte> firsts = Arrays.stream(framings).map(Framing::mark).distinct().toList();
    Marks[] shared = new Marks[(firsts.size() + 2) / 3];
    for (int i = 0; i < shared.length; i++) {
      List<Byte> three = firsts.subList(3 * i, Math.min(3 * i + 3, firsts.size()));
      shared[i] =
          new Marks(
              bytes, limit, three.get(0), three.get(three.size() / 2), three.get(three.size() - 1));
    }
    return Arrays.stream(framings)
        .map(f -> shared[firsts.indexOf(f.mark()) / 3])
        .toArray(Marks[]::new);
  }

  /**
   * Notes the fields of the row that starts there, and returns where it ends.
   *
   * @param place where in the bounds its first field goes
   * @param ended whether no more bytes follow, so that a last line may lack its line ending
   * @return {@link #INCOMPLETE} if it does not end within the limit
   */
  int row(int start, Bounds bounds, int place, boolean ended) {
    Framing[] all = framings;
    int at = start;
    int i = 0;
    int from = at;
    try {
      for (; i < all.length; i++) {
        Framing framing = all[i];
        from = at;
        at =
            framing.delimited
                ? delimited(framing, marks[i], at, bounds, place + i)
                : measured(framing, at, bounds, place + i);
        if (at == INCOMPLETE) {
          return ended && i == all.length - 1 ? lastLine(from, bounds, place + i) : INCOMPLETE;
        }
      }
      if (watchesLineFeeds) {
        i--;
        refuseSwallowedRow(from, at - all[i].terminator.length);
      }
      return at;
    } finally {
      field = i;
      fieldStart = from;
    }
  }

  /** The index of the field at which the last row failed or was incomplete. */
  int field() {
    return field;
  }

  int fieldStart() {
    return fieldStart;
  }

  /** Whether the last row lacked its line ending. */
  boolean unterminated() {
    return unterminated;
  }

  private int delimited(Framing framing, Marks ends, int start, Bounds bounds, int place) {
    int end = ends.find(framing.terminator, start);
    if (framing.leadBytes != null) {
      end = betweenCharacters(ends, framing.terminator, framing.leadBytes, start, end);
    }
    while (((end - start) & framing.oddMask) != 0 && end < limit) {
      end = ends.find(framing.terminator, end + 1);
    }
    noteText(framing, start, end, bounds, place);
    return end == limit ? INCOMPLETE : end + framing.terminator.length;
  }

  /** bcp writes NULL as nothing, and the empty string as one NUL. */
  private void noteText(Framing framing, int start, int end, Bounds bounds, int place) {
    int length = end - start;
    if (length > framing.longest) {
      throw new Misfit("has no terminator within the limit of 16 MB");
    }
    boolean empty =
        bytes[start] == 0 && length == 1 + framing.oddMask && bytes[start + framing.oddMask] == 0;
    bounds.set(place, start, length == 0 ? Bounds.NULL : empty ? 0 : length);
  }

  private int betweenCharacters(
      Marks ends, byte[] terminator, BitSet leadBytes, int start, int match) {
    for (int at = start; match < limit; match = ends.find(terminator, at)) {
      while (at < match) {
        at += leadBytes.get(bytes[at] & 0xFF) ? 2 : 1;
      }
      if (at == match) {
        break;
      }
    }
    return match;
  }

  private int measured(Framing framing, int at, Bounds bounds, int place) {
    int start = at + framing.prefix;
    if (start > limit) {
      return INCOMPLETE;
    }
    long length = framing.width;
    if (framing.prefix > 0) {
      int unused = Long.SIZE - Byte.SIZE * framing.prefix;
      long prefix = Words.get(bytes, at) << unused;
      length = prefix >> unused == Bounds.NULL ? Bounds.NULL : prefix >>> unused;
    }
    long end;
    if (length == Bounds.CHUNKED && framing.width == 0) {
      end = chunks(framing, start);
    } else {
      check(framing, length);
      end = start + Math.max(length, 0);
    }
    bounds.set(place, start, (int) length);
    int extra = framing.terminator.length;
    if (end + extra > limit) {
      return INCOMPLETE;
    } else if (extra > 0
        && !Arrays.equals(bytes, (int) end, (int) end + extra, framing.terminator, 0, extra)) {
      throw new Misfit("is not followed by its terminator");
    }
    return (int) end + extra;
  }

  private static void check(Framing framing, long length) {
    boolean fits =
        (framing.width == 0 || length == framing.width)
            && length >= 0
            && length <= framing.longest
            && (length & framing.oddMask) == 0;
    if (!fits && length != Bounds.NULL) {
      throw wrongLength(framing, length);
    }
  }

  private static Misfit wrongLength(Framing framing, long length) {
    String allowed =
        framing.width > 0 && length != framing.width
            ? "its type takes " + framing.width
            : length < 0 || length > framing.longest
                ? "the limit is " + framing.longest
                : "UTF-16 takes an even number";
    return new Misfit(
        "has a length of " + Long.toUnsignedString(length) + " bytes, but " + allowed);
  }

  /** Returns the position after the empty chunk that ends a value, or one past the limit. */
  private long chunks(Framing framing, int start) {
    long total = 0;
    for (long at = start; at + Integer.BYTES <= limit; ) {
      long length = Words.get(bytes, (int) at) & 0xFFFFFFFFL;
      total += length;
      at += Integer.BYTES + length;
      if (length == 0 || total > framing.longest) {
        check(framing, total);
        return at;
      }
    }
    return limit + 1L;
  }

  /** People's files often lack a final line ending. Other terminators come only from programs. */
  private int lastLine(int start, Bounds bounds, int place) {
    Framing last = framings[framings.length - 1];
    if (!last.delimited
        || ((limit - start) & last.oddMask) != 0
        || !new String(last.terminator, ISO_8859_1).matches("(\r\0?)?\n\0?")) {
      return INCOMPLETE;
    }
    int unit = 1 + last.oddMask;
    if (lineFeed(start, limit) < limit) {
      throw new Misfit("runs to the end of the file, whose lines end in LF, not CR LF");
    } else if (limit - unit >= start && bytes[limit - unit] == '\r' && bytes[limit - 1] <= '\r') {
      return INCOMPLETE;
    }
    noteText(last, start, limit, bounds, place);
    unterminated = true;
    return limit;
  }

  private void refuseSwallowedRow(int start, int end) {
    int lineFeed = lineFeed(start, end);
    if (lineFeed < end && lookAhead[0].find(framings[0].terminator, lineFeed) < end) {
      throw new Misfit("runs into the next row, so lines seem to end in both CR LF and LF");
    }
  }

  private int lineFeed(int start, int end) {
    int oddMask = framings[framings.length - 1].oddMask;
    int at = Words.indexOf(bytes, start, end, (byte) '\n');
    while (at < end && oddMask != 0 && (((at - start) & 1) != 0 || bytes[at + 1] != 0)) {
      at = Words.indexOf(bytes, at + 1, end, (byte) '\n');
    }
    return at;
  }
}
