package io.github.fbcp.internal.storage;

import io.github.fbcp.internal.failure.Cancellation;
import java.io.InputStream;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Reads a file from its start, in ranges. It reads further ahead the further it has got, so a look
 * at the header costs one small request. Any thread may close it.
 */
public final class BlobInput extends InputStream {
  /** Enough for a reader to find a file's columns in. */
  private static final int FIRST_RANGE = 512 << 10;

  private static final int LARGEST_RANGE = 4 << 20;
  private static final int MOST_IN_FLIGHT = 4;

  private final Store store;
  private final Blob blob;
  private final Cancellation closing = new Cancellation();
  private final Queue<BlockTransfer> inFlight = new ConcurrentLinkedQueue<>();
  private long asked;
  private int taken;
  private byte[] range = new byte[0];
  private int at;

  public BlobInput(Store store, Blob blob) {
    this.store = store;
    this.blob = blob;
  }

  @Override
  public int read() {
    return hasMore() ? range[at++] & 0xFF : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) {
    if (length == 0 || !hasMore()) {
      return length == 0 ? 0 : -1;
    }
    int count = Math.min(length, range.length - at);
    System.arraycopy(range, at, into, offset, count);
    at += count;
    return count;
  }

  private boolean hasMore() {
    if (at < range.length) {
      return true;
    }
    closing.check();
    while (asked < blob.size() && inFlight.size() < Math.max(1, Math.min(taken, MOST_IN_FLIGHT))) {
      long from = asked;
      int length =
          (int) Math.min(blob.size() - from, Math.max(FIRST_RANGE, Math.min(from, LARGEST_RANGE)));
      inFlight.add(new BlockTransfer(() -> store.read(blob, from, length)));
      asked += length;
    }
    // A range that fails stays in the queue, so that no later read can skip it.
    BlockTransfer next = inFlight.peek();
    if (next == null) {
      return false;
    }
    range = next.await(closing);
    inFlight.remove();
    at = 0;
    taken++;
    return true;
  }

  @Override
  public void close() {
    closing.cancel();
    inFlight.forEach(BlockTransfer::abandon);
  }
}
