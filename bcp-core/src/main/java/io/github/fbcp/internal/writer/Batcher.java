package io.github.fbcp.internal.writer;

import io.github.fbcp.Commit;
import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.meter.Meters;
import io.github.fbcp.internal.plan.Plan;
import io.github.fbcp.internal.type.Table;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One writer from its opening to its end, with the thread that commits its backlog. */
public final class Batcher {
  private static final Logger LOG = LoggerFactory.getLogger(Batcher.class);

  /** How long a writer that is stopped may take to drop its claim. */
  private static final Duration TIME_TO_TIDY = Duration.ofSeconds(2);

  /** The thread of a writer, on which its commit listener runs. */
  static final class CommitThread extends Thread {
    CommitThread(Runnable work, String writer) {
      super(work, "fbcp-writer-" + writer);
      setDaemon(true);
    }
  }

  private final Writers writers;
  private final WriterOptions options;
  private final Duration patience;
  private final Cancellation sending = new Cancellation();
  private final Cancellation tidying = new Cancellation();
  private final Channel channel;
  private final ChannelCommits commits;
  private final Budget budget;
  private final Backlog backlog;
  private final Intake intake;
  private final Meters.Handle gauges;
  private final Thread sender;
  private final AtomicBoolean ended = new AtomicBoolean();
  private final CountDownLatch started = new CountDownLatch(1);

  /** Checks the mapping before it takes the name, so that a wrong one shuts nobody out. */
  public Batcher(Writers writers, Plan plan, RowType type, WriterOptions options) {
    this.writers = writers;
    this.options = options;
    patience = plan.safety().stallTimeout();
    channel = new Channel(plan, writers.destination(), sending);
    budget = writers.budget();
    backlog = new Backlog(plan.writing().batchSize(), options.maxDelay(), budget);
    sender = new CommitThread(this::send, channel.name());
    writers.join(this);
    try {
      Table table = writers.askOnLine(patience, sending, channel::describe);
      ObjectEncoder encoder = new ObjectEncoder(type, table, plan.shape(), channel.name());
      intake = new Intake(encoder, backlog, budget, channel.meters(), options.onBadRow());
      commits =
          writers.askOnLine(
              patience, sending, line -> channel.claim(line, options.followsReplacedTable()));
      budget.join(backlog);
      gauges = channel.meters().watch(backlog);
      sender.start();
    } catch (Throwable e) {
      ended.set(true);
      tidy(Failure.of(e));
      throw e;
    } finally {
      started.countDown();
    }
  }

  public Intake intake() {
    return intake;
  }

  public Optional<String> committedOffset() {
    return commits.offset();
  }

  public long uncommittedRows() {
    return backlog.uncommittedRows();
  }

  public void flush() {
    checkMayWait();
    Wait.interruptibly(backlog::flush);
  }

  private void checkMayWait() {
    if (Thread.currentThread().equals(sender)) {
      throw new IllegalStateException("A commit listener cannot wait for its own writer.");
    }
  }

  private void send() {
    try (gauges) {
      for (MicroBatch batch = backlog.next(); batch != null; batch = backlog.next()) {
        commit(batch);
      }
    } catch (Throwable e) {
      // A caller's code in another language may throw what Java would have it declare.
      Failure failure = sending.isCancelled() ? stopped() : Failure.of(e);
      writers.keepUntilHeard(this);
      backlog.fail(failure);
      if (sending.isCancelled()) {
        writers.heard(this);
      } else {
        LOG.error("Writer {} has stopped: {}", channel.name(), failure.getMessage());
      }
    } finally {
      budget.leave(backlog);
      Thread.interrupted();
      tidy(backlog.failure());
    }
  }

  private static Failure stopped() {
    return new Failure(ErrorCode.CANCELLED, "the writer was stopped before it had committed all");
  }

  private void commit(MicroBatch batch) {
    sending.check();
    writers.onLine(patience, sending, line -> commits.commit(line, batch.chunks(), batch.offset));
    backlog.committed();
    try {
      options.onCommit().accept(new Commit(commits.offset(), batch.rows, batch.bytes));
    } catch (Throwable e) {
      LOG.warn("The commit listener of writer {} failed", channel.name(), e);
    }
    // An interrupt that is meant to stop this thread comes with a cancellation.
    Thread.interrupted();
    backlog.announced(batch);
  }

  private void tidy(@Nullable Failure failure) {
    try {
      writers.onLine(patience, tidying, line -> channel.end(line, failure, tidying));
    } catch (Failure untidy) {
      LOG.warn("Writer {} has left tables for fbcp clean: {}", channel.name(), untidy.getMessage());
    } finally {
      writers.leave(this);
    }
  }

  /** Takes no more rows, and starts to commit those that it has. */
  public void beginClosing() {
    backlog.close();
  }

  /** Throws if a row or an offset is not committed when the time is up, but only once. */
  public void close(Duration limit) {
    end(limit);
    if (!ended.getAndSet(true)) {
      checkAllCommitted();
    }
  }

  /** The same as the warehouse closes, after which the writer's owner is still told. */
  public void closeForWarehouse(Duration limit) {
    end(limit);
    if (!ended.get()) {
      checkAllCommitted();
    }
  }

  private void checkAllCommitted() {
    if (backlog.owesAnything()) {
      throw Objects.requireNonNullElseGet(backlog.failure(), Batcher::stopped);
    }
  }

  private void end(Duration limit) {
    checkMayWait();
    beginClosing();
    if (!hasEnded(limit)) {
      tidying.cancel();
      stop();
    }
  }

  public void abort() {
    ended.set(true);
    stop();
    writers.heard(this);
  }

  private void stop() {
    sending.cancel();
    backlog.close();
    if (!Thread.currentThread().equals(sender) && !hasEnded(TIME_TO_TIDY)) {
      // Whatever it still waits for is not a server: a token, say, or the listener.
      tidying.cancel();
      sender.interrupt();
      hasEnded(TIME_TO_TIDY);
    }
  }

  /** An earlier interrupt is often why the caller closes, so only a further one ends the wait. */
  private boolean hasEnded(Duration limit) {
    long nanos = TimeUnit.NANOSECONDS.convert(limit);
    long start = System.nanoTime();
    boolean interrupted = Thread.interrupted();
    try {
      if (started.await(nanos, TimeUnit.NANOSECONDS)) {
        TimeUnit.NANOSECONDS.timedJoin(sender, nanos - (System.nanoTime() - start));
      }
    } catch (InterruptedException e) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    return started.getCount() == 0 && !sender.isAlive();
  }

  /**
   * For a failure on its way to a caller: what is committed, in sentences, if it is one that
   * stopped the writer.
   */
  public String report(Failure failure) {
    if (!failure.equals(backlog.failure()) && !sending.isCancelled()) {
      return "";
    }
    writers.heard(this);
    // Until the sender has given up, its commit may be anywhere.
    boolean inDoubt = backlog.failure() == null || commits.inDoubt();
    String rows = Wording.count(backlog.uncommittedRows(), "row");
    return (inDoubt
                ? "Of the last %s written, some may be committed and the rest are not."
                : "Not committed: the last %s written.")
            .formatted(rows)
        + " Open the writer again and go on from its committed offset"
        + commits.offset().map(offset -> ", last seen as " + Wording.quote(offset)).orElse("")
        + ".";
  }
}
