package io.github.fbcp.internal.source.parquet;

import java.util.Arrays;

/**
 * The arrays that reading a row group needs. They pass from one row group to the next, since pages
 * can take megabytes and would keep the garbage collector busy.
 */
final class PageBuffers {
  private final byte[][] expanded;
  private byte[] stored = new byte[0];

  PageBuffers(int leaves) {
    expanded = new byte[leaves][];
    Arrays.fill(expanded, stored);
  }

  /** For any leaf's page as the file holds it. */
  byte[] stored(int size) {
    stored = withRoom(stored, size);
    return stored;
  }

  byte[] expanded(Leaf leaf, int size) {
    expanded[leaf.index()] = withRoom(expanded[leaf.index()], size);
    return expanded[leaf.index()];
  }

  private static byte[] withRoom(byte[] array, int size) {
    // Pages are much alike in size, so a little to spare saves most replacements.
    return array.length >= size + Bytes.SLACK ? array : new byte[size + size / 16 + Bytes.SLACK];
  }
}
