package io.github.fbcp.internal.batch;

import io.github.fbcp.internal.type.Column;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one bulk-load message. It is never held whole: its chunks are drawn from the source
 * as the route sends them, until they reach the batch's size or their columns change.
 */
public final class Batch {
  private final EncodedRows source;
  private final List<Column> columns;
  private final Consumer<Chunk> sent;
  private long bytesLeft;
  private @Nullable Chunk current;

  Batch(EncodedRows source, List<Column> columns, long bytes, Consumer<Chunk> sent) {
    this.source = source;
    this.columns = columns;
    this.bytesLeft = bytes;
    this.sent = sent;
  }

  public List<Column> columns() {
    return columns;
  }

  /** Returns the next chunk, or null after the last. The previous one must not be used again. */
  public @Nullable Chunk next() {
    if (current != null) {
      sent.accept(current);
      current.recycle();
      current = null;
    }
    Chunk ahead = bytesLeft > 0 ? source.peek() : null;
    if (ahead != null && ahead.columns().equals(columns)) {
      Chunk taken = source.take(ahead.rowsFilling(bytesLeft));
      bytesLeft -= taken.size();
      current = taken;
    }
    return current;
  }
}
