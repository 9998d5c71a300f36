package io.github.fbcp.internal.batch;

import io.github.fbcp.internal.type.Column;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The rows of one bulk-load message. It is never held whole: the route draws it chunk by chunk. */
public interface Batch {
  List<Column> columns();

  /** Returns the next chunk, or null after the last. The previous one must not be used again. */
  @Nullable Chunk next();

  static Batch of(List<Column> columns, Supplier<@Nullable Chunk> chunks) {
    return new Batch() {
      @Override
      public List<Column> columns() {
        return columns;
      }

      @Override
      public @Nullable Chunk next() {
        return chunks.get();
      }
    };
  }

  /** The same batch, showing each chunk to the observer on its way. */
  default Batch observed(Consumer<Chunk> observer) {
    return of(
        columns(),
        () -> {
          Chunk chunk = next();
          if (chunk != null) {
            observer.accept(chunk);
          }
          return chunk;
        });
  }
}
