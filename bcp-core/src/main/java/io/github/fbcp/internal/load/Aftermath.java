package io.github.fbcp.internal.load;

import static java.util.Objects.requireNonNull;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.LoadResult;
import io.github.fbcp.Mode;
import io.github.fbcp.internal.batch.Tally;
import io.github.fbcp.internal.commit.Entry;
import io.github.fbcp.internal.commit.LedgerCommitter;
import io.github.fbcp.internal.commit.WorkTable;
import io.github.fbcp.internal.convert.Losses;
import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.server.Retries;
import io.github.fbcp.internal.server.Sessions;
import io.github.fbcp.internal.source.Notices;
import io.github.fbcp.internal.source.StoredPart;
import io.github.fbcp.internal.type.TableName;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Finds out what the table holds once a load has stopped, tidies up, and puts it into words. */
final class Aftermath {
  /** Tidying is worth a few tries and no more. It never changes a load's outcome. */
  private static final int TIDYING_RETRIES = 3;

  private final Plan plan;
  private final String id;
  private final Sessions sessions;
  private final Retries retries;
  private final Notices notices;
  private final long started = System.nanoTime();
  private TableName table;
  private List<String> sourceNotices = List.of();
  private Optional<Path> rejectsFile = Optional.empty();

  Aftermath(Plan plan, String id, Sessions sessions, Retries retries, Notices notices) {
    this.plan = plan;
    this.id = id;
    this.sessions = sessions;
    this.retries = retries;
    this.notices = notices;
    table = plan.table();
  }

  Ending conclude(@Nullable Preparation load, @Nullable Failure failure) {
    if (load == null) {
      return new Ending(
          result(LoadResult.Status.FAILED, Tally.NONE), failure, "Nothing was loaded.", false);
    }
    table = load.target.name();
    Job job = load.job();
    sourceNotices = job == null ? List.of() : job.feed().notices();
    // An interrupt is what cancelled the load. It must not also cut the tidying short.
    boolean interrupted = Thread.interrupted();
    try (Rejects rejects = load.rejects) {
      if (failure != null) {
        sessions.dropAll();
        settle(load, failure);
      }
      if (failure != null && (job == null || !job.commits().committed().finished())) {
        return failed(load, failure);
      }
      return new Ending(job == null ? nothingToDo(load) : succeeded(load, job), null, "", false);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private void settle(Preparation load, Failure failure) {
    Job job = load.job();
    Way way = load.way();
    if (job == null
        || way == null
        || (load.ledger == null && !way.mayHaveLeftRows() && !job.commits().inDoubt())) {
      return;
    }
    boolean worthWaiting = job.commits().inDoubt() && failure.code() != ErrorCode.CANCELLED;
    tryTo(
        Math.max(TIDYING_RETRIES, worthWaiting ? plan.safety().retries() : 0),
        () -> {
          job.commits().settle(sessions.main());
          if (way.mayHaveLeftRows()) {
            way.checkRolledBack(sessions.main(), failure);
          }
        });
  }

  private LoadResult nothingToDo(Preparation load) {
    Checkpoint before = load.committedBefore;
    notices.add(
        before.finished()
            ? "An earlier run with this id loaded the source's "
                + Wording.count(before.tally().rows(), "row")
                + "."
            : "There are no new files.");
    // A run that was killed just after its commit has left its rejects in a journal.
    if (before.rejects().bytes() > 0
        && !plan.safety().dryRun()
        && Files.exists(Path.of(before.rejects().path()))) {
      writeRejects(
          load,
          () -> load.rejects.inherit(before.rejects()) ? before.rejects() : Entry.Journal.NONE,
          true);
    }
    release(load, null, List.of());
    return result(LoadResult.Status.ALREADY_LOADED, Tally.NONE);
  }

  private LoadResult succeeded(Preparation load, Job job) {
    Way way = load.way();
    if (way == null) {
      writeRejects(load, load.rejects::sync, false);
      load.rejects.delete(false);
      if (plan.writing().mode() == Mode.MERGE) {
        notices.add("A dry run does not look for repeated keys.");
      }
      return result(LoadResult.Status.CHECKED, job.feed().tally());
    }
    Checkpoint committed = job.commits().committed();
    writeRejects(load, committed::rejects, true);
    load.target.announce(notices);
    if (!tryTo(TIDYING_RETRIES, () -> way.finish(sessions))) {
      notices.add(
          "The identity column could not be reseeded. Run DBCC CHECKIDENT on " + table + ".");
    }
    release(load, null, List.of());
    return result(LoadResult.Status.COMMITTED, committed.tally());
  }

  private Ending failed(Preparation load, Failure cause) {
    Job job = load.job();
    Way way = load.way();
    boolean superseded = job != null && job.commits().superseded();
    Failure failure =
        superseded
            ? new Failure(
                ErrorCode.SUPERSEDED, "another run, or fbcp clean, has taken this load over", cause)
            : cause;
    Checkpoint committed = job == null ? load.committedBefore : job.commits().committed();
    boolean strays = way != null && way.mayHaveLeftRows();
    boolean inDoubt = job != null && job.commits().inDoubt();
    LoadResult.Status status =
        inDoubt || strays
            ? LoadResult.Status.UNKNOWN
            : job != null && job.commits().changedTarget()
                ? LoadResult.Status.PARTIAL
                : LoadResult.Status.FAILED;
    boolean staged =
        job != null && plan.recordsStaging() && !job.commits().safe().staged().isEmpty();
    boolean finishable =
        load.ledger != null
            && !superseded
            && !strays
            && StoredPart.all(plan.parts())
            && (status != LoadResult.Status.FAILED || staged)
            && failure.code() != ErrorCode.SOURCE_CHANGED
            && failure.code() != ErrorCode.TARGET_CHANGED;

    if (!superseded && (status != LoadResult.Status.FAILED || failure.concernsOneRow())) {
      writeRejects(
          load,
          status == LoadResult.Status.PARTIAL ? committed::rejects : load.rejects::sync,
          false);
    }
    if (load.ledger == null || (status == LoadResult.Status.FAILED && !staged)) {
      load.rejects.delete(false);
    }
    String state = state(status, committed, inDoubt, finishable);
    if (status == LoadResult.Status.FAILED && !superseded && !undo(load)) {
      state += " The table or columns made for this load could not be dropped again.";
    }
    // While a commit is in doubt, its claim and work tables are left for the next run to settle.
    if (!inDoubt) {
      release(load, failure, staged ? requireNonNull(job).commits().safe().staged() : List.of());
    }
    state += rejectsFile.map(file -> " The rejected rows are in " + file + ".").orElse("");
    return new Ending(
        result(status, status == LoadResult.Status.FAILED ? Tally.NONE : committed.tally()),
        failure,
        state,
        finishable);
  }

  private String state(
      LoadResult.Status status, Checkpoint committed, boolean inDoubt, boolean finishable) {
    Tally tally = committed.tally();
    String sure =
        tally.rowsRead() == 0
            ? ""
            : "Of the source's first "
                + Wording.count(tally.rowsRead(), "row")
                + ", "
                + String.format(Locale.ROOT, "%,d", tally.rows())
                + " are committed. ";
    String again = "Running the load again with --id " + id;
    if (status == LoadResult.Status.FAILED) {
      return committed.finished() || sure.isEmpty()
          ? "Nothing was loaded."
          : sure + "This run added none.";
    } else if (status == LoadResult.Status.PARTIAL) {
      return sure
          + (finishable
              ? again + " adds the rest, as long as the source is unchanged."
              : "The rest are not, by this run.");
    } else if (inDoubt && finishable) {
      return sure
          + "Whether the last commit landed is not known. "
          + again
          + " finds out, and adds only what is missing.";
    }
    return sure
        + (inDoubt
            ? "Whether the last commit landed is not known."
            : "The table's row count does not show that the failed attempt was rolled back.")
        + " Look in the table before loading again.";
  }

  private boolean undo(Preparation load) {
    String alone = load.ledger == null ? "1 = 1" : load.ledger.aloneAtTarget();
    return !load.target.madeAnything()
        || tryTo(TIDYING_RETRIES, () -> load.target.undo(sessions.main(), alone));
  }

  /** Drops the claim and the work tables. Earlier runs' go only when the load is finished. */
  private void release(Preparation load, @Nullable Failure failure, List<WorkTable> kept) {
    LedgerCommitter ledger = load.ledger;
    Set<TableName> tables = new HashSet<>(load.workTables.allBut(kept));
    tables.addAll(failure == null ? load.leftovers : List.of());
    if (ledger != null
        && !tryTo(TIDYING_RETRIES, () -> ledger.end(sessions.main(), tables, failure))) {
      notices.add(
          "This load's tables in the schema fbcp could not be dropped. fbcp clean will drop them.");
    }
  }

  private void writeRejects(Preparation load, Supplier<Entry.Journal> upTo, boolean finished) {
    try {
      rejectsFile = load.rejects.publish(upTo.get());
      if (finished) {
        load.rejects.delete(true);
      }
    } catch (Failure failure) {
      notices.add(failure.getMessage());
    }
  }

  private boolean tryTo(int mostRetries, Runnable work) {
    try {
      new Retries(sessions, mostRetries, new Cancellation()).run(fault -> work.run());
      return true;
    } catch (Failure failure) {
      LoggerFactory.getLogger(Aftermath.class).warn("After a load: {}", failure.getMessage());
      return false;
    }
  }

  private LoadResult result(LoadResult.Status status, Tally tally) {
    return new LoadResult(
        status,
        id,
        table.toString(),
        "bulk",
        tally.rowsRead(),
        tally.rows(),
        tally.rowsRejected(),
        tally.batches(),
        tally.bytes(),
        Duration.ofNanos(System.nanoTime() - started),
        retries.count(),
        rejectsFile,
        tally.losses(Losses.Kind.ROUNDED),
        tally.losses(Losses.Kind.TRUNCATED),
        Stream.concat(sourceNotices.stream(), notices.list().stream()).toList());
  }
}
