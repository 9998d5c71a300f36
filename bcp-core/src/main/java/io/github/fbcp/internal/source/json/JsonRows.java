package io.github.fbcp.internal.source.json;

import static java.util.Objects.requireNonNull;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.source.Cell;
import io.github.fbcp.internal.source.RowReader;
import io.github.fbcp.internal.source.Utf8Stream;
import io.github.fbcp.internal.type.BufferPool;
import java.io.IOException;
import java.util.BitSet;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows of one block, as columns. */
final class JsonRows implements RowReader {
  private final Block block;
  private final BufferPool buffers;
  private final Members members;
  private final Rows rows;
  private final ObjectScanner scanner;
  private final MemberPath[] paths;
  private final int[] keyOfColumn;
  private final boolean[] isNested;

  JsonRows(Block block, BufferPool buffers, Members members) {
    this.block = block;
    this.buffers = buffers;
    this.members = members;
    rows = new Rows(block);
    scanner = rows.scanFor(members.keys());
    paths = members.paths().toArray(MemberPath[]::new);
    keyOfColumn = new int[paths.length];
    isNested = new boolean[paths.length];
    for (int i = 0; i < paths.length; i++) {
      keyOfColumn[i] = requireNonNull(members.keys().get(paths[i].key()));
      isNested[i] = paths[i].isNested();
    }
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
    MemberPath path = paths[column];
    if (tree != null) {
      Tree.read(path.valueIn(tree.get(path.key())), cell);
    } else if (isNested[column]) {
      Tree.read(path.valueIn(scanner.nested(keyOfColumn[column])), cell);
    } else {
      scanner.read(keyOfColumn[column], cell);
    }
  }

  @Override
  public Failure explain(Failure failure, int column) {
    return Utf8Stream.explain(failure);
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
