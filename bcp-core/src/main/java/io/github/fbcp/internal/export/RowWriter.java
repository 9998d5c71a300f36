package io.github.fbcp.internal.export;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.layout.Field;
import io.github.fbcp.internal.layout.FileLayout;
import io.github.fbcp.internal.source.Cell;
import io.github.fbcp.internal.source.RowReader;
import io.github.fbcp.internal.type.Column;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Writes rows in a layout. */
final class RowWriter {
  private static final int FULL = 56 << 10;
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private final List<Column> columns;
  private final OutputStream stream;
  private final FieldWriter[] fields;

  /** For each field, the index of its column, or -1 if it is left empty. */
  private final int[] sources;

  private final boolean startsInUtf8;
  private final Cell cell = new Cell();
  private final Bytes out = new Bytes();
  private long rows;
  private long bytes;

  RowWriter(FileLayout layout, List<Column> columns, boolean lenient, OutputStream stream) {
    this.columns = columns;
    this.stream = stream;
    sources = layout.fields().stream().mapToInt(field -> field.column() - 1).toArray();
    fields = new FieldWriter[sources.length];
    for (int i = 0; i < fields.length; i++) {
      Field field = layout.fields().get(i);
      ValueWriter values =
          sources[i] < 0 ? (none, to) -> {} : ValueWriter.of(field, columns.get(sources[i]));
      fields[i] = new FieldWriter(field, values, lenient);
    }
    Charset first = layout.fields().get(0).charset();
    startsInUtf8 = layout.isText() && first.equals(UTF_8);
    if (layout.isText() && first.equals(UTF_16LE)) {
      out.put(BYTE_ORDER_MARK.getBytes(UTF_16LE));
    }
  }

  BitSet wantedColumns() {
    BitSet wanted = new BitSet();
    Arrays.stream(sources).filter(source -> source >= 0).forEach(wanted::set);
    return wanted;
  }

  void write(RowReader row) throws IOException {
    for (int i = 0; i < fields.length; i++) {
      cell.setNull();
      try {
        if (sources[i] >= 0) {
          row.read(sources[i], cell);
        }
        fields[i].write(cell, out);
      } catch (Failure failure) {
        throw described(failure, sources[i]);
      }
    }
    if (rows++ == 0 && startsInUtf8) {
      keepLeadingMark();
    }
    if (out.size >= FULL) {
      flush();
    }
  }

  /** Readers drop a byte-order mark, so a first value that starts with one needs another. */
  private void keepLeadingMark() throws IOException {
    byte[] mark = BYTE_ORDER_MARK.getBytes(UTF_8);
    if (Arrays.equals(out.array, 0, mark.length, mark, 0, mark.length)) {
      stream.write(mark);
      bytes += mark.length;
    }
  }

  private Failure described(Failure failure, int source) {
    if (failure.code() == ErrorCode.BAD_VALUE
        && failure.value() == null
        && cell.kind != Cell.Kind.NULL) {
      failure.withValue(cell.toString());
    }
    return source < 0 ? failure : failure.inColumn(columns.get(source).name());
  }

  private void flush() throws IOException {
    stream.write(out.array, 0, out.size);
    bytes += out.size;
    out.size = 0;
  }

  /** Writes what is left, and returns the size of the whole. */
  long finish() throws IOException {
    flush();
    return bytes;
  }

  long rows() {
    return rows;
  }

  List<String> notices() {
    long count = Arrays.stream(fields).mapToLong(FieldWriter::ambiguous).sum();
    return count == 0
        ? List.of()
        : List.of(
            Wording.count(count, "value") + " will not read back unchanged (--allow-terminators).");
  }
}
