package io.github.fbcp.internal.source.bcp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.fbcp.internal.layout.FileLayout;
import io.github.fbcp.internal.source.Limits;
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

  /** For each field, how many from there on are found in one go. The last stands alone. */
  private final int[] runs;

  /** Whether a bare LF in the last field may be the end of a row, in a file of mixed endings. */
  private final boolean watchesLineFeeds;

  private int field;
  private int fieldStart;
  private boolean unterminated;

  /** The array reaches {@link Marks#PADDING} past the limit. */
  FieldFinder(FileLayout layout, boolean crLf, byte[] bytes, int limit) {
    framings = layout.fields().stream().map(f -> new Framing(f, crLf)).toArray(Framing[]::new);
    this.bytes = bytes;
    this.limit = limit;
    marks = marks();
    runs = new int[framings.length];
    for (int i = framings.length - 1; i >= 0; i--) {
      boolean joins = i < framings.length - 2 && framings[i].endsLike(framings[i + 1]);
      runs[i] = joins ? runs[i + 1] + 1 : 1;
    }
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
    for (int i = 0; i < all.length; i += runs[i]) {
      Framing framing = all[i];
      int next =
          framing.delimited
              ? delimited(i, at, bounds, place + i)
              : measured(i, at, bounds, place + i);
      if (next < 0) {
        field = ~next - place;
        fieldStart = framing.delimited ? bounds.start(~next) : at;
        if (framing.delimited) {
          refuseLongFields(field + 1, bounds, place);
        }
        return ended && field == all.length - 1 ? lastLine() : INCOMPLETE;
      }
      at = next;
    }
    int last = all.length - 1;
    if (limit > Limits.FIELD_BYTES) {
      refuseLongFields(all.length, bounds, place);
    }
    if (watchesLineFeeds && (marks[last].passedOthers() || marks[last] != marks[0])) {
      refuseSwallowedRow(bounds.start(place + last), at - all[last].terminator.length);
    }
    return at;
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

  private Misfit misfit(int index, int start, String predicate) {
    field = index;
    fieldStart = start;
    return new Misfit(predicate);
  }

  /**
   * This and {@link #measured} return where the next field starts, or the complement of a place.
   */
  private int delimited(int index, int start, Bounds bounds, int place) {
    Framing framing = framings[index];
    int next =
        marks[index].fields(framing.terminator, framing.oddMask, start, bounds, place, runs[index]);
    BitSet leadBytes = framing.leadBytes;
    if (leadBytes == null) {
      return next;
    }
    for (int at = start;
        ;
        next = marks[index].fields(framing.terminator, 0, at, bounds, place, 1)) {
      int end = next < 0 ? limit : next - framing.terminator.length;
      while (at < end) {
        at += leadBytes.get(bytes[at] & 0xFF) ? 2 : 1;
      }
      if (at == end || next < 0) {
        bounds.set(place, start, end - start);
        return next;
      }
    }
  }

  private void refuseLongFields(int count, Bounds bounds, int place) {
    for (int i = 0; i < count; i++) {
      if (framings[i].delimited && bounds.length(place + i) > framings[i].longest) {
        throw misfit(i, bounds.start(place + i), "has no terminator within the limit of 16 MB");
      }
    }
  }

  private int measured(int index, int at, Bounds bounds, int place) {
    Framing framing = framings[index];
    int start = at + framing.prefix;
    if (start > limit) {
      return ~place;
    } else if (framing.plain
        && (Words.get(bytes, at) & framing.prefixMask) == (framing.width & framing.prefixMask)) {
      bounds.set(place, start, framing.width);
      return start + framing.width > limit ? ~place : start + framing.width;
    }
    long length = framing.width;
    if (framing.prefix > 0) {
      long prefix = Words.get(bytes, at) & framing.prefixMask;
      length = prefix == framing.prefixMask ? Bounds.NULL : prefix;
    }
    long end = start;
    if (length == Bounds.CHUNKED && framing.width == 0) {
      end = chunks(index, start);
    } else if (length != Bounds.NULL) {
      check(index, at, length);
      end += length;
    }
    bounds.set(place, start, (int) length);
    int extra = framing.terminator.length;
    if (end + extra > limit) {
      return ~place;
    } else if (extra > 0
        && !Arrays.equals(bytes, (int) end, (int) end + extra, framing.terminator, 0, extra)) {
      throw misfit(index, at, "is not followed by its terminator");
    }
    return (int) end + extra;
  }

  private void check(int index, int at, long length) {
    Framing framing = framings[index];
    if ((framing.width > 0 && length != framing.width)
        || length < 0
        || length > framing.longest
        || (length & framing.oddMask) != 0) {
      throw misfit(index, at, wrongLength(framing, length));
    }
  }

  private static String wrongLength(Framing framing, long length) {
    String allowed =
        framing.width > 0 && length != framing.width
            ? "its type takes " + framing.width
            : length < 0 || length > framing.longest
                ? "the limit is " + framing.longest
                : "UTF-16 takes an even number";
    return "has a length of " + Long.toUnsignedString(length) + " bytes, but " + allowed;
  }

  /** Returns the position after the empty chunk that ends a value, or one past the limit. */
  private long chunks(int index, int start) {
    Framing framing = framings[index];
    long total = 0;
    for (long at = start; at + Integer.BYTES <= limit; ) {
      long length = Words.get(bytes, (int) at) & 0xFFFFFFFFL;
      total += length;
      at += Integer.BYTES + length;
      if (length == 0 || total > framing.longest) {
        check(index, start - framing.prefix, total);
        return at;
      }
    }
    return limit + 1L;
  }

  /** People's files often lack a final line ending. Other terminators come only from programs. */
  private int lastLine() {
    int start = fieldStart;
    Framing last = framings[framings.length - 1];
    if (!last.delimited
        || ((limit - start) & last.oddMask) != 0
        || !new String(last.terminator, ISO_8859_1).matches("(\r\0?)?\n\0?")) {
      return INCOMPLETE;
    }
    int unit = 1 + last.oddMask;
    if (lineFeed(start, limit) < limit) {
      throw misfit(field, start, "runs to the end of the file, whose lines end in LF, not CR LF");
    } else if (limit - unit >= start && bytes[limit - unit] == '\r' && bytes[limit - 1] <= '\r') {
      return INCOMPLETE;
    }
    unterminated = true;
    return limit;
  }

  private void refuseSwallowedRow(int start, int end) {
    int lineFeed = lineFeed(start, end);
    Framing first = framings[0];
    if (lineFeed < end
        && new String(bytes, lineFeed, end - lineFeed, ISO_8859_1)
            .contains(new String(first.terminator, ISO_8859_1))) {
      throw misfit(
          framings.length - 1,
          start,
          "runs into the next row, so lines seem to end in both CR LF and LF");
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
