package io.github.fbcp.benchmarks.service;

import io.github.fbcp.Commit;
import io.github.fbcp.TableWriter;
import io.github.fbcp.benchmarks.data.Trade;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;

/**
 * Writes one partition's rows at a steady rate. A row's wait counts from the moment that it was
 * due, so a write that blocks hides nothing.
 */
final class PacedWriter {
  private static final List<Trade> TRADES = Trade.sample(10_000);

  private final TableWriter.Builder<Trade> options;
  private final double nanosPerRow;
  private final LongConsumer waits;
  private TableWriter<Trade> writer;
  private volatile long start;
  private long written;
  private boolean finished;
  private long timed;

  /** Opens the writer. Takes what is told each row's wait, in nanoseconds. */
  PacedWriter(TableWriter.Builder<Trade> options, double rowsPerSecond, LongConsumer waits) {
    this.options = options;
    this.waits = waits;
    nanosPerRow = 1e9 / rowsPerSecond;
    writer = options.onCommit(this::committed).open();
  }

  /** Writes that many rows, the first of which is due at that {@link System#nanoTime}. */
  void write(long rows, long from) throws InterruptedException {
    start = from;
    while (writeWhatIsDue(rows)) {
      Thread.sleep(5);
    }
  }

  /** Closes the writer and returns false after the last row. */
  private synchronized boolean writeWhatIsDue(long rows) {
    for (long now = System.nanoTime(); written < rows && now - due(written) >= 0; ) {
      writer.write(TRADES.get((int) (written % TRADES.size())), Long.toString(++written));
    }
    finished = written == rows;
    if (finished) {
      writer.close();
    }
    return !finished;
  }

  /** Drops the writer as a crash would, unless it has finished, and tells how long opening took. */
  synchronized Optional<Duration> crash() {
    if (finished) {
      return Optional.empty();
    }
    writer.abort();
    long before = System.nanoTime();
    writer = options.open();
    Duration opening = Duration.ofNanos(System.nanoTime() - before);
    written = writer.committedOffset().map(Long::parseLong).orElse(0L);
    return Optional.of(opening);
  }

  private void committed(Commit commit) {
    long now = System.nanoTime();
    for (long rows = Long.parseLong(commit.offset().orElseThrow()); timed < rows; timed++) {
      waits.accept(now - due(timed));
    }
  }

  private long due(long row) {
    return start + (long) ((double) row * nanosPerRow);
  }
}
