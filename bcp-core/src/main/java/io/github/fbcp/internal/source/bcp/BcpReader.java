package io.github.fbcp.internal.source.bcp;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.source.Expected;
import io.github.fbcp.internal.source.PartReader;
import io.github.fbcp.internal.source.RawForm;
import io.github.fbcp.internal.source.SourceColumn;
import io.github.fbcp.internal.source.Split;
import io.github.fbcp.internal.type.BufferPool;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Reads a data file of bcp, in any layout. Its lines are its rows. */
public final class BcpReader implements PartReader {
  private static final BufferPool BLOCKS = new BufferPool(512 << 10);

  private final InputStream in;
  private final LongSupplier progress;
  private final long firstRow;
  private final BufferPool buffers;
  private final ChosenLayout chosen;
  private final OfferedColumns offered;
  private final int[] fields;
  private final byte[] mark;
  private final RowCutter cutter;

  /**
   * Reads the first bytes and settles the layout.
   *
   * @param progress tells how much of the stored part the stream has used
   * @param file holds just these bytes, if any file does
   */
  public static PartReader open(
      InputStream in,
      LongSupplier progress,
      @Nullable Path file,
      BcpOptions options,
      Expected expected)
      throws IOException {
    return new BcpReader(in, progress, file, options, expected, BLOCKS);
  }

  BcpReader(
      InputStream in,
      LongSupplier progress,
      @Nullable Path file,
      BcpOptions options,
      Expected expected,
      BufferPool buffers)
      throws IOException {
    this.in = in;
    this.progress = progress;
    this.buffers = buffers;
    firstRow = options.firstRow();
    Head head = Head.read(in);
    chosen = ChosenLayout.of(options, file, expected, head);
    offered = new OfferedColumns(chosen, options, expected);
    fields = offered.fields.stream().mapToInt(Integer::intValue).toArray();
    if (fields.length == 0) {
      throw new Failure(ErrorCode.COLUMN_MISMATCH, "the server fills every column that has a field")
          .use("-E to load identity values");
    }
    mark = Arrays.copyOf(head.bytes(), head.markLength(chosen.layout()));
    cutter = new RowCutter(head, in, chosen, options.lastRow(), buffers);
  }

  @Override
  public List<SourceColumn> columns() {
    return offered.columns;
  }

  @Override
  public @Nullable Split nextSplit() throws IOException {
    Block block = cutter.next();
    return block == null ? null : wanted -> new BcpRows(chosen, fields, block, firstRow, buffers);
  }

  @Override
  public long progress() {
    return progress.getAsLong();
  }

  @Override
  public List<String> notices() {
    List<String> notices = new ArrayList<>(chosen.notices());
    notices.addAll(offered.notices);
    if (cutter.unterminated()) {
      notices.add("its last row has no line ending. bcp writes one, so it may have been cut off.");
    }
    return notices;
  }

  @Override
  public RawForm rawForm() {
    return new RawForm("bcp", mark, new byte[0]);
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
