package io.github.fbcp.internal.source.json;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Steps through the objects of one block, and checks what lies between them. */
final class Rows {
  /** What an array allows next. */
  private enum Awaiting {
    ARRAY,
    FIRST_ITEM,
    ITEM,
    COMMA
  }

  private final Block block;
  private final byte[] bytes;
  private final int size;
  private final BitSet blankLines = new BitSet();
  private @Nullable ObjectScanner scanner;
  private @Nullable Map<String, @Nullable Object> tree;
  private Awaiting awaiting;
  private int start;
  private int end;
  private int line;

  Rows(Block block) {
    this.block = block;
    bytes = block.bytes();
    size = block.size();
    awaiting = block.first() ? Awaiting.ARRAY : Awaiting.COMMA;
  }

  /** From now on, a good row of these keys is scanned in place and has no {@link #tree}. */
  ObjectScanner scanFor(Map<String, Integer> keys) {
    scanner = new ObjectScanner(block, keys);
    return scanner;
  }

  boolean next() throws IOException {
    return block.framing() == Framing.LINES ? nextLine() : nextValue();
  }

  @Nullable Map<String, @Nullable Object> tree() {
    return tree;
  }

  int line() {
    return line;
  }

  BitSet blankLines() {
    return blankLines;
  }

  /** The row on one line. In JSON, a line break is never part of a value. */
  byte[] raw() {
    byte[] row = Arrays.copyOfRange(bytes, start, end);
    for (int i = 0; i < row.length; i++) {
      if (row[i] == '\n' || row[i] == '\r') {
        row[i] = ' ';
      }
    }
    return row;
  }

  private boolean nextLine() throws IOException {
    if (block.ending() == Block.Ending.LIMIT) {
      throw Blocks.rowTooLong().atLine(0);
    }
    for (boolean afterRow = end > start; ; afterRow = true) {
      if (afterRow && end < size) {
        end += bytes[end] == '\r' && bytes[end + 1] == '\n' ? 2 : 1;
        line++;
      }
      start = end;
      if (start == size) {
        return false;
      }
      int scanned = scan();
      end = Syntax.lineEnd(bytes, Math.max(start, scanned), size);
      if (scanned >= 0 && Syntax.skipSpace(bytes, scanned, end) == end) {
        return true;
      } else if (Syntax.skipSpace(bytes, start, end) < end) {
        parse(ErrorCode.BAD_ROW);
        return true;
      }
      blankLines.set(line);
    }
  }

  private boolean nextValue() throws IOException {
    moveTo(Syntax.skipSpace(bytes, end, size));
    while (block.framing() == Framing.ARRAY && start < size && passPunctuation(bytes[start])) {
      moveTo(Syntax.skipSpace(bytes, start + 1, size));
    }
    if (start == size) {
      checkEnding();
      return false;
    }
    awaiting = Awaiting.COMMA;
    end = scan();
    if (end < 0) {
      int found = Syntax.valueEnd(bytes, start, size);
      end = found < 0 ? size : found;
      if (found < 0 && block.ending() == Block.Ending.LIMIT) {
        throw Blocks.rowTooLong().atLine(line);
      }
      parse(ErrorCode.SOURCE_MALFORMED);
    }
    return true;
  }

  private void moveTo(int position) {
    line += Syntax.countLines(bytes, start, position);
    start = position;
    end = position;
  }

  /** Returns false at the start of an item. Arrays may follow one another, as pages do. */
  private boolean passPunctuation(byte next) {
    if (awaiting == Awaiting.ARRAY) {
      require(next == '[', "more follows the end of the array");
      awaiting = Awaiting.FIRST_ITEM;
    } else if (next == ']') {
      require(awaiting != Awaiting.ITEM, "a comma comes before the end of the array");
      awaiting = Awaiting.ARRAY;
    } else if (awaiting == Awaiting.COMMA) {
      require(next == ',', "a comma is missing between two items");
      awaiting = Awaiting.ITEM;
    } else {
      return false;
    }
    return true;
  }

  private void checkEnding() {
    if (block.ending() == Block.Ending.LIMIT) {
      throw Blocks.rowTooLong().atLine(0);
    }
    if (block.framing() == Framing.ARRAY && block.ending() == Block.Ending.TEXT) {
      require(awaiting == Awaiting.ARRAY, "the array does not end, so the file may be cut off");
    }
  }

  private void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new Failure(ErrorCode.SOURCE_MALFORMED, "malformed JSON: " + otherwise).atLine(line);
    }
  }

  private int scan() {
    tree = null;
    return scanner == null ? -1 : scanner.scan(start);
  }

  private void parse(ErrorCode ifMalformed) throws IOException {
    try {
      tree = Tree.parse(bytes, start, end, ifMalformed);
    } catch (Failure failure) {
      throw failure.shiftLine(line);
    }
  }
}
