package io.github.fbcp.internal.source.json;

import static java.util.Objects.requireNonNull;

import io.github.fbcp.internal.source.Cell;
import io.github.fbcp.internal.source.RowReader;
import io.github.fbcp.internal.type.BufferPool;
import java.io.IOException;
import java.util.BitSet;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows of one block, as columns. */
final class JsonRows implements RowReader {
  /** A flat row has nothing at a nested path. */
  private static final int NESTED = -1;

  private final Block block;
  private final BufferPool buffers;
  private final Members members;
  private final Rows rows;
  private final FlatScanner scanner;
  private final int[] keyOfColumn;

  JsonRows(Block block, BufferPool buffers, Members members) {
    this.block = block;
    this.buffers = buffers;
    this.members = members;
    rows = new Rows(block);
    scanner = rows.scanFor(members.keys());
    keyOfColumn =
        members.paths().stream()
            .mapToInt(
                path -> path.isNested() ? NESTED : requireNonNull(members.keys().get(path.key())))
            .toArray();
  }

  @Override
  public boolean next() throws IOException {
    if (!rows.next()) {
      return false;
    }
    Map<String, @Nullable Object> tree = rows.tree();
    if (tree != null) {
      tree.keySet().forEach(key -> members.checkKey(key, rows.line()));
    }
    return true;
  }

  @Override
  public void read(int column, Cell cell) throws IOException {
    Map<String, @Nullable Object> tree = rows.tree();
    if (tree != null) {
      Tree.read(members.paths().get(column).valueIn(tree), cell);
    } else if (keyOfColumn[column] == NESTED) {
      cell.setNull();
    } else {
      scanner.read(keyOfColumn[column], cell);
    }
  }

  @Override
  public long line() {
    return rows.line();
  }

  @Override
  public BitSet skippedLines() {
    return rows.blankLines();
  }

  @Override
  public byte[] raw() {
    return rows.raw();
  }

  @Override
  public void close() {
    buffers.giveBack(block.bytes());
  }
}
