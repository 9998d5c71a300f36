package io.github.fbcp.internal.storage;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.failure.Failure;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * A file that is sent in blocks while it is written. It exists only once it is committed: closing
 * it gives it up, so a failed writer never leaves half a file. Faults come as {@link Failure}.
 */
public final class Upload extends OutputStream {
  static final int BLOCK_BYTES = 8 << 20;
  private static final int MOST_IN_FLIGHT = 3;

  private final BiConsumer<String, ByteBuffer> putBlock;
  private final Consumer<List<String>> putBlockList;
  private final Cancellation cancellation;
  private final List<String> blockIds = new ArrayList<>();
  private final Deque<BlockTransfer> inFlight = new ArrayDeque<>();
  private byte[] block = new byte[1 << 16];
  private int filled;
  private long size;

  Upload(
      BiConsumer<String, ByteBuffer> putBlock,
      Consumer<List<String>> putBlockList,
      Cancellation cancellation) {
    this.putBlock = putBlock;
    this.putBlockList = putBlockList;
    this.cancellation = cancellation;
  }

  @Override
  public void write(int value) {
    makeRoom();
    block[filled++] = (byte) value;
    size++;
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    for (int done = 0; done < length; ) {
      makeRoom();
      int count = Math.min(length - done, block.length - filled);
      System.arraycopy(bytes, offset + done, block, filled, count);
      filled += count;
      done += count;
    }
    size += length;
  }

  /** The bytes written so far. */
  public long size() {
    return size;
  }

  private void makeRoom() {
    if (filled == BLOCK_BYTES) {
      send();
      block =
          inFlight.size() > MOST_IN_FLIGHT
              ? inFlight.remove().await(cancellation)
              : new byte[BLOCK_BYTES];
    } else if (filled == block.length) {
      block = Arrays.copyOf(block, 2 * filled);
    }
  }

  private void send() {
    String number = String.format(Locale.ROOT, "%06d", blockIds.size());
    String id = Base64.getEncoder().encodeToString(number.getBytes(US_ASCII));
    ByteBuffer bytes = ByteBuffer.wrap(block, 0, filled);
    blockIds.add(id);
    inFlight.add(
        new BlockTransfer(
            () -> {
              putBlock.accept(id, bytes);
              return bytes.array();
            }));
    filled = 0;
  }

  /** Waits for every block, then makes the file appear whole. */
  public void commit() {
    if (filled > 0) {
      send();
    }
    while (!inFlight.isEmpty()) {
      inFlight.remove().await(cancellation);
    }
    cancellation.check();
    putBlockList.accept(blockIds);
  }

  /** Storage itself discards blocks that are never committed. */
  @Override
  public void close() {
    inFlight.forEach(BlockTransfer::abandon);
    inFlight.clear();
  }
}
