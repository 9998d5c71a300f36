package io.github.fbcp.internal.batch;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.convert.Converter;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.source.Cell;
import io.github.fbcp.internal.source.RowReader;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.RowBuffer;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** Turns the rows of one split into chunks. Every value of every load passes through here. */
final class RowEncoder {
  /** Short of the buffer's size, so that the last row seldom makes it grow. */
  private static final int FULL = Chunk.BUFFERS.size() * 7 / 8;

  private final List<Column> columns;
  private final int[] sources;
  private final byte[] @Nullable [] constants;
  private final Converter[] converters;
  private final Cell cell = new Cell();

  private RowBuffer out = new RowBuffer(Chunk.BUFFERS.take());
  private int[] offsets = new int[1024];
  private int rows;

  RowEncoder(
      List<Column> columns, int[] sources, byte[] @Nullable [] constants, Converter[] converters) {
    this.columns = columns;
    this.sources = sources;
    this.constants = constants;
    this.converters = converters;
  }

  void encode(RowReader reader, ObjLongConsumer<Chunk> chunks) throws IOException {
    while (reader.next()) {
      encodeRow(reader);
      if (++rows == offsets.length) {
        offsets = Arrays.copyOf(offsets, 4 * rows);
      }
      offsets[rows] = out.size();
      if (out.size() >= FULL) {
        chunks.accept(new Chunk(columns, out.bytes(), offsets, rows), out.bytes().length);
        out = new RowBuffer(Chunk.BUFFERS.take());
        offsets = new int[offsets.length];
        rows = 0;
      }
    }
    chunks.accept(new Chunk(columns, out.bytes(), offsets, rows), out.bytes().length);
  }

  private void encodeRow(RowReader reader) throws IOException {
    RowBuffer to = out;
    to.beginRow();
    int i = 0;
    try {
      for (; i < converters.length; i++) {
        read(reader, i);
        converters[i].convert(cell, to);
      }
    } catch (Failure failure) {
      throw described(failure, reader, i);
    }
  }

  private void read(RowReader reader, int column) throws IOException {
    int source = sources[column];
    if (source >= 0) {
      reader.read(source, cell);
      return;
    }
    byte[] constant = constants[column];
    if (constant == null) {
      cell.setNull();
    } else {
      cell.setText(constant, 0, constant.length, true);
    }
  }

  private Failure described(Failure failure, RowReader reader, int column) {
    boolean aboutValue =
        failure.code() == ErrorCode.BAD_VALUE || failure.code() == ErrorCode.AMBIGUOUS;
    if (aboutValue && failure.value() == null && cell.kind != Cell.Kind.NULL) {
      failure.withValue(cell.toString());
    }
    return failure.inColumn(columns.get(column).name()).atLine(reader.line());
  }
}
