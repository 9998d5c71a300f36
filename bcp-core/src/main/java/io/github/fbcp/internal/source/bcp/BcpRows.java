package io.github.fbcp.internal.source.bcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.layout.Field;
import io.github.fbcp.internal.layout.Storage;
import io.github.fbcp.internal.source.Cell;
import io.github.fbcp.internal.source.RowReader;
import io.github.fbcp.internal.type.BufferPool;
import io.github.fbcp.internal.type.Utf8;
import io.github.fbcp.internal.type.Words;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of one block. */
final class BcpRows implements RowReader {
  private final ChosenLayout chosen;
  private final Block block;
  private final BufferPool buffers;
  private final byte[] bytes;
  private final Bounds bounds;
  private final int width;

  // One of each for every column on offer.
  private final int[] fields;
  private final Storage[] storages;

  /** The bytes of a NUL in a delimited field, and 0 in any other. */
  private final int[] nulLengths;

  private final @Nullable TextDecoder[] decoders;

  private int row;

  /** Passes over the rows before the file's first wanted one. */
  BcpRows(ChosenLayout chosen, int[] fields, Block block, long firstRow, BufferPool buffers) {
    this.chosen = chosen;
    this.fields = fields;
    this.block = block;
    this.buffers = buffers;
    bytes = block.bytes();
    bounds = block.bounds();
    width = chosen.layout().fields().size();
    nulLengths = new int[fields.length];
    storages = new Storage[fields.length];
    decoders = new TextDecoder[fields.length];
    for (int i = 0; i < fields.length; i++) {
      Field field = chosen.layout().fields().get(Math.max(fields[i], 0));
      storages[i] = field.storage();
      nulLengths[i] = !field.isDelimited() ? 0 : field.storage() == Storage.SQLNCHAR ? 2 : 1;
      decoders[i] = field.storage().isText() ? new TextDecoder(field.charset()) : null;
    }
    row = (int) Math.min(block.rows(), Math.max(0, firstRow - 1 - block.rowsBefore())) - 1;
  }

  @Override
  public boolean next() {
    row = Math.min(row + 1, block.rows());
    return row < block.rows();
  }

  @Override
  public void read(int column, Cell cell) {
    int field = fields[column];
    if (field == OfferedColumns.NO_FIELD) {
      cell.setNull();
      return;
    }
    int start = bounds.start(row * width + field);
    int length = bounds.length(row * width + field);
    int nul = nulLengths[column];
    // Between terminators, bcp writes NULL as nothing and the empty string as one NUL.
    if (length == Bounds.NULL || (length == 0 && nul > 0)) {
      cell.setNull();
    } else if (length == Bounds.CHUNKED) {
      readChunks(column, start, cell);
    } else {
      boolean empty = nul > 0 && bytes[start] == 0 && length == nul && bytes[start + nul - 1] == 0;
      decode(column, bytes, start, empty ? 0 : length, cell);
    }
  }

  private void decode(int column, byte[] from, int start, int length, Cell cell) {
    TextDecoder decoder = decoders[column];
    Storage storage = storages[column];
    if (decoder != null) {
      decoder.read(from, start, start + length, cell);
    } else if (storage.width() == 0) {
      cell.setBytes(from, start, start + length);
    } else if (!NativeValues.read(storage, from, start, cell)) {
      int field = fields[column];
      throw chosen.misfit(block, row, field, fieldStart(row, field), "is not a valid " + storage);
    }
  }

  private void readChunks(int column, int start, Cell cell) {
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    for (int at = start, length; (length = (int) Words.get(bytes, at)) > 0; ) {
      joined.write(bytes, at + Integer.BYTES, length);
      at += Integer.BYTES + length;
    }
    int length = joined.size();
    joined.writeBytes(new byte[Long.BYTES]);
    decode(column, joined.toByteArray(), 0, length, cell);
  }

  /** A bad value is often the first sign of a wrong layout, so it gets its place in the file. */
  @Override
  public Failure explain(Failure failure, int column) {
    int field = fields[column];
    if (!failure.concernsOneRow() || field == OfferedColumns.NO_FIELD) {
      return failure;
    }
    TextDecoder decoder = decoders[column];
    int start = bounds.start(row * width + field);
    int end = start + bounds.length(row * width + field);
    boolean invalid =
        chosen.layout().fields().get(field).charset().equals(UTF_8)
            && Utf8.units(bytes, start, Math.max(start, end)) < 0;
    Failure explained = decoder != null && invalid ? decoder.invalid(bytes, start, end) : failure;
    return explained.note("This is " + block.place(row, field, fieldStart(row, field)) + ".");
  }

  private int fieldStart(int ofRow, int field) {
    return bounds.start(ofRow * width + field) - chosen.layout().fields().get(field).prefix();
  }

  /** With its terminator, which belongs to the last field. */
  @Override
  public byte[] raw() {
    int end = row + 1 < block.rows() ? fieldStart(row + 1, 0) : block.size();
    return Arrays.copyOfRange(bytes, fieldStart(row, 0), end);
  }

  @Override
  public List<@Nullable String> fields(BitSet columns) throws IOException {
    BcpRows whole = new BcpRows(chosen, IntStream.range(0, width).toArray(), block, 1, buffers);
    whole.row = row;
    BitSet all = new BitSet();
    all.set(0, width);
    return RowReader.texts(whole, all, new BitSet());
  }

  @Override
  public int fieldOf(int column) {
    return fields[column];
  }

  @Override
  public long line() {
    return row;
  }

  @Override
  public void close() {
    buffers.giveBack(bounds.words);
    buffers.giveBack(bytes);
  }
}
