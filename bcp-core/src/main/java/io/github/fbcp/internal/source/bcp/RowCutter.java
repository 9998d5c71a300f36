package io.github.fbcp.internal.source.bcp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.source.Limits;
import io.github.fbcp.internal.source.delimited.Marks;
import io.github.fbcp.internal.type.BufferPool;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Cuts a data file into blocks of whole rows. */
final class RowCutter {
  private static final int MOST_BOUNDS = 8 << 20;

  /** What editors and old systems leave after the last row. */
  private static final Pattern TRAILER = Pattern.compile("([\r\n\\x1A]\0?){1,64}");

  private final InputStream in;
  private final ChosenLayout chosen;
  private final boolean crLf;
  private final long lastRow;
  private final BufferPool buffers;
  private final int width;
  private ByteBuffer unread;
  private boolean ended;
  private long offset;
  private long rowsBefore;
  private volatile boolean unterminated;

  /** Starts with the bytes of the head. */
  RowCutter(Head head, InputStream in, ChosenLayout chosen, long lastRow, BufferPool buffers) {
    this.in = in;
    this.chosen = chosen;
    this.lastRow = lastRow;
    this.buffers = buffers;
    int mark = head.markLength(chosen.layout());
    crLf = head.hasCrLf(chosen.layout(), mark);
    width = chosen.layout().fields().size();
    unread = ByteBuffer.wrap(head.bytes(), mark, head.size() - mark);
    ended = head.whole();
    offset = mark;
  }

  /** Returns null after the last row. A fault comes only after all the rows before it. */
  @Nullable Block next() throws IOException {
    byte[] bytes = buffers.take();
    for (int size = 0; rowsBefore < lastRow; bytes = longer(bytes)) {
      size = fill(bytes, size);
      boolean atEnd = ended && !unread.hasRemaining();
      if (size == 0) {
        break;
      }
      FieldFinder finder = new FieldFinder(chosen.layout(), crLf, bytes, size);
      Block block = rows(finder, bytes, size, atEnd);
      if (block.rows() > 0) {
        unread(bytes, block.size(), size);
        offset += block.size();
        rowsBefore += block.rows();
        unterminated = finder.unterminated();
        return block;
      } else if (atEnd && isTrailer(bytes, 0, size)) {
        break;
      } else if (atEnd) {
        throw misfit(block, finder, "is cut short by the end of the file");
      }
    }
    return null;
  }

  private Block rows(FieldFinder finder, byte[] bytes, int size, boolean atEnd) {
    int places = Math.max(width, Math.min(bytes.length / Long.BYTES, MOST_BOUNDS));
    Bounds bounds =
        places * Long.BYTES == buffers.size() ? new Bounds(buffers.take()) : new Bounds(places);
    long most = Math.min(places / width, lastRow - rowsBefore);
    int rows = 0;
    int at = 0;
    try {
      for (; rows < most && at < size; rows++) {
        int end = finder.row(at, bounds, rows * width, false);
        if (end == FieldFinder.INCOMPLETE && atEnd && !isTrailer(bytes, at, size)) {
          end = finder.row(at, bounds, rows * width, true);
        }
        if (end == FieldFinder.INCOMPLETE) {
          break;
        }
        at = end;
      }
    } catch (FieldFinder.Misfit e) {
      if (rows == 0) {
        Block empty = new Block(bytes, 0, bounds, 0, rowsBefore, offset);
        throw misfit(empty, finder, requireNonNull(e.getMessage()));
      }
    }
    return new Block(bytes, at, bounds, rows, rowsBefore, offset);
  }

  private Failure misfit(Block block, FieldFinder finder, String predicate) {
    return chosen.misfit(block, 0, finder.field(), finder.fieldStart(), predicate);
  }

  private boolean isTrailer(byte[] bytes, int from, int to) {
    return chosen.layout().isText()
        && to - from <= 128
        && TRAILER.matcher(new String(bytes, from, to - from, ISO_8859_1)).matches();
  }

  /** Whether the last row so far lacked its line ending. */
  boolean unterminated() {
    return unterminated;
  }

  private static byte[] longer(byte[] bytes) {
    if (bytes.length >= Limits.ROW_BYTES) {
      throw Limits.rowTooLong().atLine(0);
    }
    return Arrays.copyOf(bytes, 2 * bytes.length);
  }

  /** Fills the array up to its padding unless the file ends, and returns the new size. */
  private int fill(byte[] bytes, int size) throws IOException {
    int room = bytes.length - Marks.PADDING - size;
    int again = Math.min(unread.remaining(), room);
    unread.get(bytes, size, again);
    int fresh = ended ? 0 : in.readNBytes(bytes, size + again, room - again);
    ended |= again + fresh < room;
    return size + again + fresh;
  }

  private void unread(byte[] bytes, int from, int to) {
    unread =
        unread.hasRemaining()
            ? unread.position(unread.position() - (to - from))
            : ByteBuffer.wrap(Arrays.copyOfRange(bytes, from, to));
  }
}
