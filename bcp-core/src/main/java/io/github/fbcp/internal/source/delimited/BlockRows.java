package io.github.fbcp.internal.source.delimited;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.source.Cell;
import io.github.fbcp.internal.source.RowReader;
import io.github.fbcp.internal.source.Totals;
import io.github.fbcp.internal.source.Utf8Stream;
import io.github.fbcp.internal.type.BufferPool;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;

/** The rows of one block, checked against the file's layout. */
final class BlockRows implements RowReader {
  private final Layout layout;
  private final byte[] header;
  private final TextOptions options;
  private final BlockCutter.Block block;
  private final BufferPool buffers;
  private final Consumer<String> notices;
  private final FieldScanner scanner;
  private final int width;
  private final int dataEnd;
  private final BitSet skipped = new BitSet();
  private int lastDataRow = -1;
  private boolean ended;

  /** Takes the header as it is written, without its terminator. */
  BlockRows(
      Layout layout,
      byte[] header,
      TextOptions options,
      BlockCutter.Block block,
      BufferPool buffers,
      Consumer<String> notices) {
    this.header = header;
    this.notices = notices;
    this.layout = layout;
    this.options = options;
    this.block = block;
    this.buffers = buffers;
    scanner = newScanner();
    width = layout.columns().size();
    dataEnd =
        block.last() && (width == 1 || options.skipFooter() > 0) ? beforeFooter() : block.size();
  }

  private FieldScanner newScanner() {
    return new FieldScanner(layout.dialect(), block.bytes(), 0, block.size());
  }

  /** Where the data ends: before the footer, and before blank lines that no value follows. */
  private int beforeFooter() {
    Deque<Integer> ends = new ArrayDeque<>(List.of(0));
    for (FieldScanner rows = newScanner(); rows.nextRow(); ) {
      if (rows.flaw() == FieldScanner.Flaw.UNCLOSED_QUOTE) {
        return block.size();
      }
      if (!rows.isBlankRow() || options.keepBlankRows()) {
        ends.add(rows.position());
      }
      if (ends.size() > options.skipFooter() + 1) {
        ends.remove();
      }
    }
    if (ends.size() <= options.skipFooter()) {
      throw new Failure(
          ErrorCode.SOURCE_MALFORMED,
          "the footer has fewer rows than --skip-footer says, or they are very long");
    }
    return ends.element();
  }

  @Override
  public boolean next() {
    while (scanner.nextRow()) {
      boolean usual =
          scanner.fields() == width
              && width == layout.fewestFields()
              && scanner.length(0) > 0
              && (block.bytes()[scanner.rowStart()] & 0xFF) > ' '
              && !repeatsHeader()
              && scanner.flaw() == FieldScanner.Flaw.NONE
              && scanner.rowStart() < dataEnd;
      if (usual || isData()) {
        lastDataRow = scanner.rowStart();
        return true;
      }
      skipped.set(scanner.rowLine());
    }
    if (!ended && block.last() && lastDataRow >= 0 && width > 1) {
      lookForTotals();
    }
    ended = true;
    return false;
  }

  /** Files that were joined end to end do so, each perhaps with its byte-order mark. */
  private boolean repeatsHeader() {
    byte[] bytes = block.bytes();
    int start = scanner.rowEnd() - header.length;
    int before = start - scanner.rowStart();
    return (before == 0 || (before == 3 && bytes[start - 3] == (byte) 0xEF))
        && width > 1
        && options.header()
        && !layout.doubtfulHeader()
        && Arrays.equals(bytes, start, scanner.rowEnd(), header, 0, header.length);
  }

  private void lookForTotals() {
    FieldScanner row = new FieldScanner(layout.dialect(), block.bytes(), lastDataRow, block.size());
    row.nextRow();
    Cell cell = new Cell();
    for (int field = 0; field < width && cell.kind == Cell.Kind.NULL; field++) {
      row.read(field, cell);
    }
    if (Totals.isLabel(cell)) {
      notices.accept(
          "the last row says "
              + Wording.quote(cell.toString())
              + ", and was taken for data (--skip-footer "
              + (options.skipFooter() + 1)
              + " leaves it out).");
    }
  }

  private boolean isData() {
    // In a file of one column, a blank line between two values is a NULL.
    boolean keepsBlank = scanner.fields() == width && (width == 1 || options.keepBlankRows());
    if (scanner.rowStart() >= dataEnd || (scanner.isBlankRow() && !keepsBlank)) {
      return false;
    }
    if (scanner.flaw() != FieldScanner.Flaw.NONE) {
      throw scanner.flawAsFailure();
    }
    if (repeatsHeader()) {
      throw new Failure(ErrorCode.BAD_ROW, "this line repeats the header")
          .atLine(scanner.rowLine())
          .advise("Load files that were joined together as separate files.");
    }
    int fields = scanner.fields();
    if (fields < layout.fewestFields() || fields > layout.mostFields()) {
      throw wrongWidth(fields, layout.mostFields());
    }
    for (int extra = width; extra < fields; extra++) {
      if (scanner.length(extra) > 0) {
        throw wrongWidth(extra + 1, width);
      }
    }
    return true;
  }

  private Failure wrongWidth(int found, int allowed) {
    String model =
        options.header() && layout.fewestFields() <= width ? "the header" : "the first row";
    Failure failure =
        new Failure(
                ErrorCode.BAD_ROW,
                "the row has "
                    + Wording.count(found, "field")
                    + ", but "
                    + model
                    + " has "
                    + allowed)
            .atLine(scanner.rowLine());
    if (found > allowed) {
      String delimiter = layout.dialect().delimiter();
      failure.advise("Put quotes round a value that holds \"" + delimiter + "\".");
      if (options.header() && found <= layout.mostFields()) {
        return failure.note("Columns at the end that the header does not name must be empty.");
      }
      return width == 1 && delimiter.equals(",")
          ? failure.use("--delimiter ';' if the file has only one column")
          : failure;
    }
    return block.last() && !scanner.isComplete()
        ? failure.advise("The file may be cut off.").use("--skip-footer if this line is no data")
        : failure.advise("Every row needs all its delimiters, even where values are missing.");
  }

  @Override
  public void read(int column, Cell cell) {
    scanner.read(column, cell);
  }

  @Override
  public byte[] raw() {
    return Arrays.copyOfRange(block.bytes(), scanner.rowStart(), scanner.rowEnd());
  }

  @Override
  public Failure explain(Failure failure, int column) {
    return Utf8Stream.explain(failure);
  }

  @Override
  public long line() {
    return ended ? scanner.lines() : scanner.rowLine();
  }

  @Override
  public BitSet skippedLines() {
    return skipped;
  }

  @Override
  public void close() {
    buffers.giveBack(block.bytes());
  }
}
