package io.github.fbcp.internal.writer;

import io.github.fbcp.internal.batch.BatchSize;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.meter.Meters;
import io.github.fbcp.internal.type.Column;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A writer's rows from {@code write} to their commit: one batch that grows, and those that wait for
 * their turn or are being sent. Its monitor guards the writer's encoder too.
 */
final class Backlog implements Meters.Backlog {
  private final BatchSize size;
  private final long delayNanos;
  private final Budget budget;

  /** The oldest first. Each stays until it is committed. */
  private final Deque<MicroBatch> complete = new ArrayDeque<>();

  private @Nullable MicroBatch growing;
  private volatile long growingBytes;
  private long lastBegun;
  private long lastWanted;
  private long lastAnnounced;
  private long droppedRows;
  private boolean droppedAny;
  private volatile boolean takesRows = true;
  private volatile @Nullable Failure failure;

  Backlog(BatchSize size, Duration delay, Budget budget) {
    this.size = size;
    delayNanos = TimeUnit.NANOSECONDS.convert(delay);
    this.budget = budget;
  }

  boolean takesRows() {
    return takesRows;
  }

  /** Throws what has stopped the writer, if anything has. */
  void checkOpen() {
    if (!takesRows) {
      Failure stopped = failure;
      throw stopped != null ? stopped : new IllegalStateException("The writer is closed.");
    }
  }

  /** Adds a row under the monitor, and returns whether it took more of the budget. */
  boolean add(List<Column> columns, byte[] row, int length) {
    int taken = growing().add(columns, row, length, budget);
    if (taken > 0) {
      grew(taken);
    }
    return taken > 0;
  }

  private synchronized void grew(int bytes) {
    growingBytes += bytes;
  }

  /** Ends one call's rows, under the monitor. No batch ends between them. */
  void reach(@Nullable String offset) {
    MicroBatch batch = growing();
    if (offset != null) {
      batch.offset = offset;
    }
    if (batch.bytes >= size.bytes() || batch.rows >= size.rows()) {
      cut();
    }
  }

  private MicroBatch growing() {
    MicroBatch batch = growing;
    return batch != null ? batch : begin();
  }

  private synchronized MicroBatch begin() {
    MicroBatch batch = new MicroBatch(++lastBegun);
    growing = batch;
    notifyAll();
    return batch;
  }

  /** How much of the budget the batch that still grows has taken. */
  long growingBytes() {
    return growingBytes;
  }

  synchronized void cut() {
    if (growing != null) {
      complete.add(growing);
      growing = null;
      growingBytes = 0;
      notifyAll();
    }
  }

  /**
   * Waits for a batch that is due, and returns null once none will come. A batch that is due by
   * time or for a flush grows until it is asked for, so a slow server gets larger batches.
   */
  synchronized @Nullable MicroBatch next() throws InterruptedException {
    while (complete.isEmpty() && (growing != null || takesRows)) {
      if (growing == null) {
        wait();
      } else if (growing.number <= lastWanted || !takesRows || age().toNanos() >= delayNanos) {
        cut();
      } else {
        TimeUnit.NANOSECONDS.timedWait(this, delayNanos - age().toNanos());
      }
    }
    return complete.peek();
  }

  /** The batch that {@link #next} gave is in the table. */
  synchronized void committed() {
    complete.remove().release(budget);
  }

  /** The listener has heard of it too, so a flush may return. */
  synchronized void announced(MicroBatch batch) {
    lastAnnounced = batch.number;
    notifyAll();
  }

  synchronized void flush() throws InterruptedException {
    checkOpen();
    long wanted = lastBegun;
    lastWanted = wanted;
    notifyAll();
    while (lastAnnounced < wanted) {
      if (failure != null) {
        throw failure;
      }
      wait();
    }
  }

  /** Takes no more rows. Those that it has are due. */
  synchronized void close() {
    takesRows = false;
    notifyAll();
    budget.wakeWriters();
  }

  /** Drops every row, once nothing is sending them. */
  synchronized void fail(Failure cause) {
    failure = cause;
    cut();
    droppedAny = !complete.isEmpty();
    droppedRows = uncommittedRows();
    complete.forEach(batch -> batch.release(budget));
    complete.clear();
    close();
  }

  @Nullable Failure failure() {
    return failure;
  }

  /** Whether a row or an offset that was taken is not known to be committed. */
  synchronized boolean owesAnything() {
    return droppedAny || batches().findAny().isPresent();
  }

  synchronized long uncommittedRows() {
    return droppedRows + batches().mapToLong(batch -> batch.rows).sum();
  }

  @Override
  public synchronized long bytes() {
    return batches().mapToLong(batch -> batch.bytes).sum();
  }

  @Override
  public synchronized Duration age() {
    MicroBatch oldest = complete.isEmpty() ? growing : complete.peek();
    return Duration.ofNanos(oldest == null ? 0 : System.nanoTime() - oldest.startedNanos);
  }

  private Stream<MicroBatch> batches() {
    return Stream.concat(complete.stream(), Stream.ofNullable(growing));
  }
}
