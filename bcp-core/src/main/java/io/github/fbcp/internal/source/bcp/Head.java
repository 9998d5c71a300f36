package io.github.fbcp.internal.source.bcp;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.layout.Field;
import io.github.fbcp.internal.layout.FileLayout;
import io.github.fbcp.internal.layout.Storage;
import io.github.fbcp.internal.layout.Style;
import io.github.fbcp.internal.source.delimited.Marks;
import io.github.fbcp.internal.type.Column;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The first bytes of a data file, which show what its layout leaves open.
 *
 * @param whole whether they are all of it
 */
@SuppressWarnings("ArrayRecordComponent")
record Head(byte[] bytes, int size, boolean whole) {
  private static final int SIZE = 256 << 10;

  static Head read(InputStream in) throws IOException {
    byte[] bytes = new byte[SIZE + Marks.PADDING];
    int size = in.readNBytes(bytes, 0, SIZE);
    return new Head(bytes, size, size < SIZE);
  }

  /** The length of the byte-order mark. Refuses one that the layout contradicts. */
  int markLength(FileLayout layout) {
    if (!layout.isText()) {
      return 0;
    }
    Charset charset = layout.fields().get(0).charset();
    for (Charset marked : List.of(UTF_8, UTF_16LE, UTF_16BE)) {
      byte[] mark = "\uFEFF".getBytes(marked);
      if (!holds(mark, 0, Math.min(size, mark.length))) {
        continue;
      } else if (marked.equals(charset)) {
        return mark.length;
      }
      throw new Failure(
              ErrorCode.SOURCE_MALFORMED,
              "its byte-order mark says " + marked + ", but it is being read as " + charset)
          .use("-c -C 65001 for UTF-8, or -w for UTF-16LE");
    }
    return 0;
  }

  /**
   * Whether lines end in CR LF. Values may hold either line ending, so it reads the rows both ways.
   */
  boolean hasCrLf(FileLayout layout, int from) {
    int last = layout.fields().size() - 1;
    Field field = layout.fields().get(last);
    if (!field.terminator().followsFile()) {
      return false;
    }
    byte[] crLf = field.terminator().withCrLf(field.charset()).bytes();
    FieldFinder byLf = new FieldFinder(layout, false, bytes, size);
    Bounds bounds = new Bounds(last + 1);
    int votes = 0;
    for (int at = from; (at = tryRow(byLf, at, bounds)) > 0; ) {
      votes += at >= crLf.length && holds(crLf, at - crLf.length, at) ? 1 : -1;
    }
    if (votes > 0 || last == 0) {
      return votes > 0;
    }
    // A Windows export may still have a bare LF in the last field of most rows.
    FieldFinder byCrLf = new FieldFinder(layout, true, bytes, size);
    return tryRow(byCrLf, from, bounds) > 0
        && !holds(crLf, from, bounds.start(0) + bounds.length(0))
        && fits(byCrLf, from, bounds, () -> {});
  }

  /** Whether the char and varchar values of a native file are plainly UTF-16. */
  boolean isWideNative(Style style, List<Column> columns) {
    FileLayout narrow = style.withForm(Style.Form.NATIVE).layout(columns);
    FileLayout wide = style.withForm(Style.Form.WIDE_NATIVE).layout(columns);
    int[] texts =
        IntStream.range(0, columns.size())
            .filter(i -> narrow.fields().get(i).storage() == Storage.SQLCHAR)
            .toArray();
    Bounds bounds = new Bounds(columns.size());
    // Text in a code page has no zero bytes, and Latin text in UTF-16 has one in every two.
    int[] votes = {0};
    Runnable count =
        () -> {
          for (int text : texts) {
            for (int i = 0; i < bounds.length(text); i += 2) {
              int at = bounds.start(text) + i;
              votes[0] += bytes[at] != 0 && bytes[at + 1] == 0 ? 9 : -1;
            }
          }
        };
    return texts.length > 0
        && fits(new FieldFinder(wide, false, bytes, size), 0, bounds, count)
        && votes[0] > 0;
  }

  private boolean fits(FieldFinder finder, int from, Bounds bounds, Runnable eachRow) {
    int at = from;
    try {
      for (int next; (next = finder.row(at, bounds, 0, false)) > 0; at = next) {
        eachRow.run();
      }
    } catch (FieldFinder.Misfit e) {
      return false;
    }
    return whole ? at == size : size - at < SIZE / 2;
  }

  private static int tryRow(FieldFinder finder, int at, Bounds bounds) {
    try {
      return finder.row(at, bounds, 0, false);
    } catch (FieldFinder.Misfit e) {
      return FieldFinder.INCOMPLETE;
    }
  }

  private boolean holds(byte[] wanted, int from, int to) {
    return IntStream.rangeClosed(from, to - wanted.length)
        .anyMatch(at -> Arrays.equals(bytes, at, at + wanted.length, wanted, 0, wanted.length));
  }
}
