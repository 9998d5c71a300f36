package io.github.fbcp.internal.source.file;

import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;

/** Decodes zstd. zstd-jni's own stream ends quietly if a short last frame is cut off. */
final class ZstdInput extends BulkInput {
  private static final int BUFFER = 64 << 10;

  /** Direct buffers are freed only by a collection, which a load seldom causes. */
  private static final Deque<ByteBuffer> SPARE = new ConcurrentLinkedDeque<>();

  private final InputStream in;
  private final ZstdDecompressCtx decoder = new ZstdDecompressCtx();
  private final byte[] arriving = new byte[BUFFER];
  private final ByteBuffer packed = emptyBuffer();
  private final ByteBuffer content = emptyBuffer();
  private boolean betweenFrames = true;
  private boolean closed;

  ZstdInput(InputStream in) {
    this.in = in;
  }

  private static ByteBuffer emptyBuffer() {
    return Objects.requireNonNullElseGet(SPARE.poll(), () -> ByteBuffer.allocateDirect(BUFFER))
        .limit(0);
  }

  @Override
  int readSome(byte[] to, int offset, int length) throws IOException {
    if (closed) {
      throw new IOException("the stream is closed");
    }
    while (!content.hasRemaining()) {
      boolean mayHoldMore = !betweenFrames && content.limit() == BUFFER;
      if (!packed.hasRemaining() && !mayHoldMore) {
        int count = in.read(arriving);
        if (count < 0 && betweenFrames) {
          return -1;
        } else if (count < 0) {
          throw new EOFException();
        }
        packed.clear().put(arriving, 0, count).flip();
      }
      decode();
    }
    int count = Math.min(length, content.remaining());
    content.get(to, offset, count);
    return count;
  }

  private void decode() throws IOException {
    try {
      betweenFrames = decoder.decompressDirectByteBufferStream(content.clear(), packed);
      content.flip();
    } catch (ZstdException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  @Override
  public void close() throws IOException {
    if (!closed) {
      closed = true;
      decoder.close();
      SPARE.addAll(List.of(packed, content));
      in.close();
    }
  }
}
