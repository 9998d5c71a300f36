package io.github.fbcp.internal.type;

import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;

/** Byte arrays of one size that are used again, so that a load makes next to no garbage. */
public final class BufferPool {
  private static final int MOST_KEPT = 32;

  private final int size;
  private final Deque<byte[]> free = new ConcurrentLinkedDeque<>();

  public BufferPool(int size) {
    this.size = size;
  }

  public int size() {
    return size;
  }

  public byte[] take() {
    // The last one given back is the likeliest to be in the processor's cache.
    byte[] buffer = free.pollFirst();
    return buffer != null ? buffer : new byte[size];
  }

  /** Takes back any array, and keeps a few of its own size. */
  public void giveBack(byte[] buffer) {
    if (buffer.length == size && free.size() < MOST_KEPT) {
      free.addFirst(buffer);
    }
  }
}
