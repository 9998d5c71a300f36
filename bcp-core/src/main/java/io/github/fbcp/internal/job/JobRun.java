package io.github.fbcp.internal.job;

import io.github.fbcp.CopyState;
import io.github.fbcp.ErrorCode;
import io.github.fbcp.Mode;
import io.github.fbcp.internal.commit.Lease;
import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.server.Connector;
import io.github.fbcp.internal.server.Errand;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One run of a job. Runs are counted in rounds: a round ends when a run has copied every table, and
 * until then a further run leaves out the full copies that the round has had.
 */
public final class JobRun {
  private static final Logger LOG = LoggerFactory.getLogger(JobRun.class);

  private static final int MOST_PARALLEL = 64;

  /** After this long, a full copy that cannot double rows is due again, whatever else fails. */
  private static final Duration FRESH_FOR = Duration.ofHours(12);

  /**
   * How a job runs.
   *
   * @param home the start of the paths that the ledger keeps without it
   * @param afresh whether to begin a new round even if the last one is unfinished
   */
  public record Settings(int parallel, Duration lease, String home, boolean afresh) {}

  private final JobName name;
  private final Settings settings;
  private final Connector connector;
  private final Cancellation cancellation;
  private final Consumer<Outcome> listener;
  private final String id;

  public JobRun(
      JobName name,
      Settings settings,
      Connector connector,
      Cancellation cancellation,
      Consumer<Outcome> listener) {
    this.name = name;
    this.settings = settings;
    this.connector = connector;
    this.cancellation = cancellation;
    this.listener = listener;
    id = name.newId();
  }

  public static int checkedParallel(int tables) {
    if (tables < 1 || tables > MOST_PARALLEL) {
      throw Failure.usage("the number of tables at a time is from 1 to " + MOST_PARALLEL);
    }
    return tables;
  }

  /** Finds the mistakes that need no connection. */
  public static void check(List<Task> tasks) {
    Wildcards.check(tasks);
  }

  public String id() {
    return id;
  }

  public List<Outcome> run(List<Task> tasks) {
    try (Errand errand = new Errand(connector, cancellation)) {
      JobLedger ledger = new JobLedger(name, errand);
      Wildcards.Expansion expansion = Wildcards.expand(tasks, ledger.engine().defaultSchema());
      if (tasks.stream().allMatch(task -> task.choices().dryRun())) {
        return copyAll(ledger, expansion, () -> false);
      }
      Lease lease = new Lease(ledger.engine(), ledger.ownRun(id));
      try (Exclusion alone = new Exclusion(lease, settings.lease(), connector, cancellation)) {
        return copyAll(ledger, expansion, alone::lost);
      }
    }
  }

  private List<Outcome> copyAll(
      JobLedger ledger, Wildcards.Expansion expansion, BooleanSupplier takenOver) {
    JobLedger.State state = ledger.read();
    long begun =
        state.byClaim().values().stream().mapToLong(s -> s.position().round()).max().orElse(0);
    long round =
        begun > state.closedRound() && !settings.afresh()
            ? begun
            : Math.max(begun, state.closedRound()) + 1;
    TableRun.Context context = new TableRun.Context(name, id, round, settings.home(), cancellation);
    expansion.failures().forEach(this::tell);
    List<Outcome> outcomes = new ArrayList<>(expansion.failures());
    outcomes.addAll(
        inParallel(
            expansion.tables(),
            copy -> {
              Standing standing = ledger.standingOf(copy.target(), state);
              return tell(explained(copy(ledger, context, copy, standing), takenOver));
            }));
    // A round in which nothing was committed stays open, so a quiet poll adds no row for it.
    boolean used =
        begun > state.closedRound()
            || outcomes.stream().anyMatch(outcome -> outcome.state() == CopyState.COPIED);
    if (used
        && outcomes.stream().allMatch(outcome -> outcome.failure() == null)
        && expansion.tables().stream().anyMatch(copy -> !copy.task().choices().dryRun())) {
      quietly(() -> ledger.closeRound(id, round));
    }
    return outcomes;
  }

  private Outcome copy(
      JobLedger ledger, TableRun.Context context, TableCopy copy, Standing standing) {
    if (isDone(copy.task(), standing, context.round())) {
      String table = copy.target().toString();
      return new Outcome(copy.source(), table, CopyState.SKIPPED, 0, Optional.empty(), null, null);
    }
    Outcome outcome = new TableRun(context, copy, standing).run();
    Failure failure = outcome.failure();
    if (copy.task().choices().dryRun() || cancellation.isCancelled()) {
      return outcome;
    } else if (failure != null && outcome.state() == CopyState.FAILED) {
      quietly(() -> ledger.recordFailure(id, copy.target(), failure));
    } else if (outcome.state() == CopyState.UP_TO_DATE) {
      quietly(() -> ledger.recordIdle(id, copy.target(), Position.NONE));
    }
    return outcome;
  }

  private static boolean isDone(Task task, Standing standing, long round) {
    return task.isFull()
        && standing.current().round() == round
        && (task.choices().mode() == Mode.APPEND || standing.age().compareTo(FRESH_FOR) < 0);
  }

  private static Outcome explained(Outcome outcome, BooleanSupplier takenOver) {
    return outcome.state() == CopyState.FAILED && takenOver.getAsBoolean()
        ? Outcome.failed(
            outcome.source(),
            outcome.table(),
            new Failure(
                ErrorCode.SUPERSEDED,
                "this run was out of touch for so long that another has taken the job over"))
        : outcome;
  }

  private synchronized Outcome tell(Outcome outcome) {
    listener.accept(outcome);
    return outcome;
  }

  /** What is committed stays so, whether or not the job's own notes can be written. */
  private static void quietly(Runnable recording) {
    try {
      recording.run();
    } catch (Failure failure) {
      LOG.warn("Writing to the ledger: {}", failure.getMessage());
    }
  }

  private List<Outcome> inParallel(List<TableCopy> tables, Function<TableCopy, Outcome> work) {
    ExecutorService threads =
        Executors.newFixedThreadPool(settings.parallel(), task -> new Thread(task, "fbcp-job"));
    List<CompletableFuture<Outcome>> outcomes =
        tables.stream()
            .map(table -> CompletableFuture.supplyAsync(() -> work.apply(table), threads))
            .toList();
    threads.shutdown();
    CompletableFuture<Void> all =
        CompletableFuture.allOf(outcomes.toArray(CompletableFuture[]::new));
    try {
      all.get();
    } catch (InterruptedException e) {
      cancellation.cancel();
      Thread.currentThread().interrupt();
    } catch (ExecutionException e) {
      throw Failure.of(Objects.requireNonNullElse(e.getCause(), e));
    }
    return outcomes.stream().map(CompletableFuture::join).toList();
  }
}
