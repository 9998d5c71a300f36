package io.github.fbcp;

import static java.util.Objects.requireNonNull;

import io.github.fbcp.internal.batch.BatchSize;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.plan.Plan;
import io.github.fbcp.internal.plan.Safety;
import io.github.fbcp.internal.plan.Shape;
import io.github.fbcp.internal.type.TableName;
import io.github.fbcp.internal.writer.Batcher;
import io.github.fbcp.internal.writer.BuilderWords;
import io.github.fbcp.internal.writer.RowType;
import io.github.fbcp.internal.writer.WriterOptions;
import io.github.fbcp.internal.writer.Writers;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Appends a service's rows to a table in micro-batches, once each. Many threads may write.
 *
 * <pre>{@code
 * try (TableWriter<Event> writer = warehouse.writer("dbo.events", Event.class).name("events-0").open()) {
 *   for (Message message : source.after(writer.committedOffset())) {
 *     writer.write(message.event(), message.offset());
 *   }
 * }
 * }</pre>
 *
 * <p>A row is checked and encoded before {@code write} returns, so the caller may change it
 * afterwards. If a commit fails for good, the writer drops what it holds and every later call
 * throws; open it again and go on from {@link #committedOffset}.
 */
public final class TableWriter<T> implements AutoCloseable {
  /** How long {@link #close()} waits. It is longer than the default retries take. */
  public static final Duration DEFAULT_CLOSE_LIMIT = Duration.ofMinutes(5);

  private final Batcher writer;

  TableWriter(Batcher writer) {
    this.writer = writer;
  }

  /**
   * The last offset that was committed under this name, by this writer or an earlier one. Every row
   * that was written up to it is in the table.
   */
  public Optional<String> committedOffset() {
    return writer.committedOffset();
  }

  /** How many of the rows that were written are not known to be committed. */
  public long uncommittedRows() {
    return writer.uncommittedRows();
  }

  /**
   * Writes a row, and waits first if the warehouse's writers have used up their memory.
   *
   * @throws FbcpException if the row is bad and there is no handler, which leaves the writer as it
   *     was; or if the writer has failed
   */
  public void write(T row) {
    write(row, null, true);
  }

  /**
   * The same for a row that brings the caller's source to this offset, which is committed with it.
   * An offset is one line of up to 2,000 characters. The last one written counts.
   */
  public void write(T row, String offset) {
    write(row, requireNonNull(offset), true);
  }

  /** Like {@link #write(Object)}, but returns false and takes nothing where that would wait. */
  public boolean tryWrite(T row) {
    return write(row, null, false);
  }

  /** The same with an offset. */
  public boolean tryWrite(T row, String offset) {
    return write(row, requireNonNull(offset), false);
  }

  boolean write(Object row, @Nullable String offset, boolean waits) {
    try {
      return writer.intake().write(requireNonNull(row), offset, waits);
    } catch (Failure failure) {
      throw explained(writer, failure);
    }
  }

  /**
   * Writes the rows of one offset, which no commit will part. With none, it only moves the offset.
   * If one is bad and there is no handler, none is written.
   */
  public void writeAll(Iterable<? extends T> rows, String offset) {
    explaining(() -> writer.intake().writeAll(rows, requireNonNull(offset)));
  }

  /** A row to fill column by column and write again and again. Each thread needs its own. */
  public Row newRow() {
    return new Row(this, writer.intake().newCells());
  }

  /** A {@link Row}'s index for this property of the class or, for maps, this key. */
  public int column(String name) {
    return translating(() -> writer.intake().column(name));
  }

  /** Returns once everything that was written before the call is committed. */
  public void flush() {
    explaining(writer::flush);
  }

  /** Closes with {@link #DEFAULT_CLOSE_LIMIT}. */
  @Override
  public void close() {
    close(DEFAULT_CLOSE_LIMIT);
  }

  /**
   * Commits what has been written, and lets go of the writer's thread and its name. It does so on a
   * thread that has been interrupted too; only a further interrupt cuts it short.
   *
   * @throws FbcpException if not everything is committed within the limit, saying how much is not
   */
  public void close(Duration limit) {
    explaining(() -> writer.close(limit));
  }

  /**
   * Closes, and drops what is not committed. A commit that is under way may still land, with its
   * offset.
   */
  public void abort() {
    writer.abort();
  }

  /** They commit side by side, within one limit. */
  static void closeAll(List<Batcher> writers) {
    writers.forEach(Batcher::beginClosing);
    long start = System.nanoTime();
    FbcpException first = null;
    for (Batcher writer : writers) {
      try {
        writer.closeForWarehouse(DEFAULT_CLOSE_LIMIT.minusNanos(System.nanoTime() - start));
      } catch (Failure failure) {
        FbcpException e = explained(writer, failure);
        if (first == null) {
          first = e;
        } else {
          first.addSuppressed(e);
        }
      }
    }
    if (first != null) {
      throw first;
    }
  }

  private void explaining(Runnable work) {
    try {
      work.run();
    } catch (Failure failure) {
      throw explained(writer, failure);
    }
  }

  private static FbcpException explained(Batcher writer, Failure failure) {
    String state = writer.report(failure);
    return failure.code() == ErrorCode.SUPERSEDED
        ? new SupersededException(failure, state)
        : new FbcpException(BuilderWords.of(failure), state);
  }

  private static <R> R translating(Supplier<R> work) {
    try {
      return work.get();
    } catch (Failure failure) {
      throw new FbcpException(BuilderWords.of(failure));
    }
  }

  /** Describes a writer. The class's properties, or a map's keys, are its source columns. */
  public static final class Builder<T> extends Shaping<Builder<T>> {
    private final Writers writers;
    private final String table;
    private final Class<? super T> type;
    private @Nullable String name;
    private Duration maxDelay = Duration.ofSeconds(2);
    private long batchBytes = Load.DEFAULT_BATCH_BYTES;
    private long batchRows = Long.MAX_VALUE;
    private int retries = Load.DEFAULT_RETRIES;
    private Duration stallTimeout = Load.DEFAULT_STALL_TIMEOUT;
    private boolean followsReplacedTable;
    private @Nullable BiConsumer<Object, Failure> onBadRow;
    private Consumer<Commit> onCommit = commit -> {};

    Builder(Writers writers, String table, Class<? super T> type) {
      this.writers = writers;
      this.table = table;
      this.type = type;
    }

    @Override
    Builder<T> self() {
      return this;
    }

    /**
     * The name under which this table keeps the writer's offset: one for each partition of the
     * source. Opening it shuts out whichever writer had it. Without one, no offset is found again.
     */
    public Builder<T> name(String name) {
      this.name = name;
      return this;
    }

    /** How long a row may wait before its batch is sent. The default is two seconds. */
    public Builder<T> maxDelay(Duration delay) {
      maxDelay = delay;
      return this;
    }

    /** Ends a batch at this many bytes of encoded rows, or sooner if memory is short. */
    public Builder<T> batchSize(long bytes) {
      batchBytes = bytes;
      return this;
    }

    /** Ends a batch at this many rows too. */
    public Builder<T> batchRows(long rows) {
      batchRows = rows;
      return this;
    }

    /** As {@link Load#retries}, for each commit. */
    public Builder<T> retries(int times) {
      retries = times;
      return this;
    }

    /** As {@link Load#stallTimeout}. */
    public Builder<T> stallTimeout(Duration time) {
      stallTimeout = time;
      return this;
    }

    /**
     * Keeps the offset although the table is not the one that it was committed to, as after a
     * rebuild that copied the rows. By default the writer then refuses to open.
     */
    public Builder<T> followReplacedTable() {
      followsReplacedTable = true;
      return this;
    }

    /**
     * Is given each bad row on the thread that wrote it, in place of an exception. Once it returns,
     * the row's offset counts as written. A bad {@link Row} is always thrown.
     */
    @SuppressWarnings("unchecked") // The writer hands back only what it was given.
    public Builder<T> onBadRow(BiConsumer<? super T, FbcpException> handler) {
      onBadRow =
          (row, failure) -> handler.accept((T) row, new FbcpException(BuilderWords.of(failure)));
      return this;
    }

    /**
     * Is told of each commit, in order, on the writer's thread. The next batch waits for it. What
     * it throws is logged. It may write to any writer, and is then never kept waiting for memory,
     * but it cannot flush or close its own.
     */
    public Builder<T> onCommit(Consumer<Commit> listener) {
      onCommit = listener;
      return this;
    }

    /** Connects, checks the mapping against the table, and takes the name. */
    public TableWriter<T> open() {
      return translating(
          () -> {
            RowType rows = new RowType(type);
            Shape shape = shape();
            Plan plan =
                Plan.appending(
                    TableName.parse(table),
                    shape,
                    new BatchSize(batchBytes, batchRows),
                    Safety.of(name, retries, stallTimeout),
                    rows.declared(shape));
            WriterOptions options =
                new WriterOptions(maxDelay, followsReplacedTable, onBadRow, onCommit);
            return new TableWriter<>(new Batcher(writers, plan, rows, options));
          });
    }
  }
}
