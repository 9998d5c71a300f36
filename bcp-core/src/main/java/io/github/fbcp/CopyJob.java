package io.github.fbcp;

import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.job.JobName;
import io.github.fbcp.internal.job.JobReset;
import io.github.fbcp.internal.job.JobRun;
import io.github.fbcp.internal.job.JobStatus;
import io.github.fbcp.internal.job.Outcome;
import io.github.fbcp.internal.job.Task;
import io.github.fbcp.internal.load.Destination;
import io.github.fbcp.internal.load.Ending;
import io.github.fbcp.internal.server.Errand;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Copies many tables, in full or by what is new, as often as it is run. Each table's position is
 * committed with its rows, so the job's name is all that a later run needs, on any machine.
 *
 * <pre>{@code
 * CopyJob job = warehouse.job("sales");
 * job.copy(Source.jdbc(url).table("public.*")).into("dbo.{table}").options(Load::create);
 * JobResult result = job.run();
 * }</pre>
 */
public final class CopyJob {
  /** How many tables are copied at once unless {@link #parallel} says otherwise. */
  public static final int DEFAULT_PARALLEL = 4;

  private static final Duration SHORTEST_LEASE = Duration.ofSeconds(1);

  private final Destination destination;
  private final JobName name;
  private final List<Copy> copies = new ArrayList<>();
  private final Cancellation cancellation = new Cancellation();
  private int parallel = DEFAULT_PARALLEL;
  private Duration lease = Duration.ofSeconds(15);
  private String home = "";
  private boolean dryRun;
  private Consumer<CopyResult> listener = table -> {};

  CopyJob(Destination destination, String name) {
    this.destination = destination;
    this.name = FbcpException.translating(() -> new JobName(name));
  }

  /** Adds an entry, for the caller to describe. */
  public Copy copy(Source source) {
    Copy copy = new Copy(destination, source);
    copies.add(copy);
    return copy;
  }

  /** How many tables are copied at a time. */
  public CopyJob parallel(int tables) {
    parallel = FbcpException.translating(() -> JobRun.checkedParallel(tables));
    return this;
  }

  /** How long a run may be silent before another takes the job over. The default is 15 s. */
  public CopyJob lease(Duration time) {
    if (time.compareTo(SHORTEST_LEASE) < 0) {
      throw new FbcpException(Failure.usage("a lease is at least one second"));
    }
    lease = time;
    return this;
  }

  /** Knows the files in this folder by their paths from it, so that the folder may move. */
  public CopyJob home(Path folder) {
    String path = folder.toAbsolutePath().normalize().toString();
    home = path.endsWith(File.separator) ? path : path + File.separator;
    return this;
  }

  /** Checks the rows that a run would copy, and changes nothing in the database. */
  public CopyJob dryRun() {
    dryRun = true;
    return this;
  }

  /** Is told of each table when it has ended, by one thread at a time. */
  public CopyJob onTable(Consumer<CopyResult> listener) {
    this.listener = listener;
    return this;
  }

  /** Throws the first mistake that can be found with no connection. Every run begins with this. */
  public void check() {
    FbcpException.translating(this::tasks);
  }

  private List<Task> tasks() {
    copies.forEach(Copy::announce);
    List<Task> tasks = copies.stream().map(copy -> copy.task(dryRun)).toList();
    JobRun.check(tasks);
    return tasks;
  }

  /**
   * Copies every table. After a run that failed, it leaves out the full copies that were made. One
   * table's failure does not stop the others, and is in the result.
   *
   * @throws FbcpException if no table could begin, as when another run of the job is under way
   */
  public JobResult run() {
    return run(false);
  }

  /** The same, but it makes every full copy, whatever became of the last run. */
  public JobResult runAfresh() {
    return run(true);
  }

  private JobResult run(boolean afresh) {
    long started = System.nanoTime();
    return cancellable(
        running -> {
          JobRun run =
              new JobRun(
                  name,
                  new JobRun.Settings(parallel, lease, home, afresh),
                  destination.connector(),
                  running,
                  outcome -> listener.accept(result(outcome)));
          List<CopyResult> tables = run.run(tasks()).stream().map(CopyJob::result).toList();
          return new JobResult(run.id(), tables, Duration.ofNanos(System.nanoTime() - started));
        });
  }

  private static CopyResult result(Outcome outcome) {
    Optional<Ending> load = Optional.ofNullable(outcome.load());
    return new CopyResult(
        outcome.source(),
        outcome.table(),
        outcome.state(),
        outcome.rowsWritten(),
        outcome.position(),
        load.map(Ending::result),
        Optional.ofNullable(outcome.failure()).map(failure -> error(failure, outcome)));
  }

  private static FbcpException error(Failure failure, Outcome outcome) {
    Ending load = outcome.load();
    if (load == null) {
      return new FbcpException(failure, "Nothing was loaded.");
    }
    String state =
        outcome.state() == CopyState.UNKNOWN
            ? "Whether the rows were committed is not known. The next run finds out."
            : load.state();
    return new FbcpException(new Ending(load.result(), failure, state, false));
  }

  /** That many of each table's last runs, by table and the latest first. It creates nothing. */
  public List<PastCopy> status(int runsEach) {
    return cancellable(
        running -> {
          try (Errand errand = new Errand(destination.connector(), running)) {
            return JobStatus.read(name, errand, runsEach);
          }
        });
  }

  /**
   * Starts tables over, and returns their names. The next run copies everything, and replaces their
   * rows in the same commit.
   *
   * @param tables targets, or none for all that the job has copied
   * @param force whether to do so even if a table has more rows than the job has put there
   */
  public List<String> reset(List<String> tables, boolean force) {
    return cancellable(
        running -> JobReset.run(name, lease, destination.connector(), running, tables, force));
  }

  /** Stops the job for good, from another thread. Tables that are not committed are rolled back. */
  public void cancel() {
    cancellation.cancel();
  }

  private <T> T cancellable(Function<Cancellation, T> work) {
    Cancellation running = new Cancellation();
    try (Cancellation.Hook cancelled = cancellation.onCancel(running::cancel);
        Cancellation.Hook closed = destination.closing().onCancel(running::cancel)) {
      return FbcpException.translating(() -> work.apply(running));
    }
  }
}
