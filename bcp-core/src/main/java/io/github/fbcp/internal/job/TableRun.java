package io.github.fbcp.internal.job;

import static java.util.Objects.requireNonNull;

import io.github.fbcp.CopyState;
import io.github.fbcp.ErrorCode;
import io.github.fbcp.Mode;
import io.github.fbcp.internal.commit.Overlap;
import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.load.Ending;
import io.github.fbcp.internal.mapping.Binding;
import io.github.fbcp.internal.plan.Series;
import io.github.fbcp.internal.server.Session;
import io.github.fbcp.internal.source.Expected;
import io.github.fbcp.internal.source.Part;
import io.github.fbcp.internal.source.jdbc.Inquiry;
import io.github.fbcp.internal.source.jdbc.QueryPart;
import io.github.fbcp.internal.type.Digests;
import io.github.fbcp.internal.type.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One table's part in one run: settles what to read and how it goes in, and runs that load. */
final class TableRun implements Series {
  private static final String CONSTANT = "set.";
  private static final String VARIES = "varies";

  /** What the tables of one run share. */
  record Context(JobName name, String id, long round, String home, Cancellation cancellation) {}

  private final Context run;
  private final TableCopy copy;
  private final Task task;
  private final Standing standing;
  private final Position before;

  private String way;
  private Increment.Reading reading = Increment.Reading.ALL;
  private List<String> key;
  private final Map<String, String> marks = new HashMap<>();
  private volatile Position committed = Position.NONE;

  TableRun(Context run, TableCopy copy, Standing standing) {
    this.run = run;
    this.copy = copy;
    this.standing = standing;
    task = copy.task();
    before = standing.current();
    key = task.choices().key();
    way = task.newFiles() ? "files" : "full";
  }

  Outcome run() {
    Increment increment = task.increment();
    UnaryOperator<Failure> explain = increment == null ? failure -> failure : increment::explain;
    Ending ending;
    try {
      run.cancellation().check();
      Part rows = settle();
      Mode mode = mirrors() && hasCopied() ? Mode.OVERWRITE : task.mode();
      List<String> mergeKey =
          mode == Mode.MERGE || task.isFull() || task.newFiles() ? key : List.of();
      ending =
          task.loader()
              .load(
                  copy.target(),
                  rows,
                  new Task.Step(this, mode, mergeKey, task.newFiles()),
                  run.cancellation());
    } catch (RuntimeException e) {
      Failure failure = run.cancellation().isCancelled() ? Failure.cancelled() : Failure.of(e);
      return Outcome.failed(copy.source(), copy.target().toString(), explain.apply(failure));
    }
    CopyState state =
        switch (ending.result().status()) {
          case COMMITTED -> CopyState.COPIED;
          case ALREADY_LOADED -> CopyState.UP_TO_DATE;
          case CHECKED -> CopyState.CHECKED;
          case FAILED -> CopyState.FAILED;
          case PARTIAL, UNKNOWN -> CopyState.UNKNOWN;
        };
    boolean copied = state == CopyState.COPIED;
    return new Outcome(
        copy.source(),
        copy.target().toString(),
        state,
        copied ? committed.written() : 0,
        (copied ? committed : before).shown(),
        ending,
        ending.failure() == null ? null : explain.apply(ending.failure()));
  }

  /** Asks the source what is new, and returns the rows to read, or null for files. */
  private @Nullable Part settle() {
    QueryPart part = copy.part();
    Increment increment = task.increment();
    if (part != null && (increment != null || (task.mode() == Mode.MERGE && key.isEmpty()))) {
      try (Inquiry inquiry = new Inquiry(part.database());
          Cancellation.Hook ignored = run.cancellation().onCancel(inquiry::abandon)) {
        key = task.choices().keyOr(() -> inquiry.primaryKey(part.selection()));
        if (increment != null) {
          way = Digests.of(increment.way(), inquiry.identity(part.selection())).substring(0, 12);
          reading =
              increment.next(
                  new Increment.Subject(inquiry, part, task.choices(), key),
                  goesOn() ? before.marks() : Map.of());
        }
      }
    }
    marks.putAll(reading.marks());
    marks.put(Position.WAY, way);
    String watermark = reading.watermark();
    if (task.mode() == Mode.APPEND && watermark != null) {
      watermarkInTarget(watermark);
      markConstants();
    } else if (!task.isFull() && hasCopied() && !goesOn()) {
      refuseToStartOver();
    }
    String query = reading.query();
    return part == null || query == null ? part : part.reading(part.selection().narrowedTo(query));
  }

  /** Only a merge that never deletes can read everything again and leave the table right. */
  private void refuseToStartOver() {
    String why = "the table was copied in another way or from another source, so ";
    Increment increment = task.increment();
    if (task.mode() == Mode.APPEND) {
      throw Increment.lost(why + "its rows would be doubled");
    } else if (increment != null && increment.deletes()) {
      throw Increment.lost(why + "rows that have been deleted since would stay");
    }
  }

  private String watermarkInTarget(String watermark) {
    return task.choices()
        .targetOf(watermark)
        .orElseThrow(
            () ->
                Failure.usage("an append finds the rows that it has by this column, so it needs it")
                    .inColumn(watermark)
                    .use("mode merge to do without it"));
  }

  /**
   * A value that is set may tell one job's rows from another's, or one run's from the next. Only
   * one that has never changed counts when rows are compared.
   */
  private void markConstants() {
    task.choices()
        .columns()
        .constants()
        .forEach(
            (column, value) -> {
              String digest = Digests.of(run.name().text(), value).substring(0, 6);
              boolean steady =
                  !value.equals(Binding.LOAD_ID)
                      && (!hasCopied() || digest.equals(before.marks().get(markOf(column))));
              marks.put(markOf(column), steady ? digest : VARIES);
            });
  }

  private static String markOf(String column) {
    return CONSTANT + Digests.of(Expected.looseName(column)).substring(0, 6);
  }

  /** Whether the table holds rows of an earlier run, which are to stay. */
  private boolean hasCopied() {
    return !before.marks().isEmpty() && !before.isReset();
  }

  private boolean goesOn() {
    return way.equals(before.marks().get(Position.WAY));
  }

  /** A full copy with no mode takes the place of the copy before it, and of no other rows. */
  private boolean mirrors() {
    return task.isFull() && task.choices().mode() == null;
  }

  /** A table that was made anew may have been given the old one's rows. */
  private boolean mayBeDoubled() {
    boolean appendsEachTime = task.isFull() && !mirrors();
    return standing.stale() && !before.isReset() && task.mode() == Mode.APPEND && !appendsEachTime;
  }

  @Override
  public String loadId() {
    return run.id();
  }

  @Override
  public String claimKey() {
    return run.name().claimKey(copy.target().toString());
  }

  @Override
  public long step() {
    return standing.step();
  }

  @Override
  public void checkTarget(@Nullable Table found) {
    if (task.increment() != null
        && goesOn()
        && (found == null || found.objectId() != standing.objectId())) {
      throw new Failure(ErrorCode.TARGET_CHANGED, "the table was dropped during this run")
          .advise("The next run copies it afresh.");
    }
  }

  @Override
  public long filesSince() {
    return before.filesSince();
  }

  @Override
  public String place(String identity) {
    return identity.startsWith(run.home()) ? identity.substring(run.home().length()) : identity;
  }

  @Override
  public boolean replaces() {
    return before.isReset() || mayBeDoubled();
  }

  @Override
  public @Nullable Overlap overlap() {
    String watermark = reading.watermark();
    if (watermark == null || task.mode() != Mode.APPEND || !hasCopied()) {
      return null;
    }
    Map<Boolean, List<String>> varies =
        task.choices().columns().constants().keySet().stream()
            .collect(Collectors.partitioningBy(name -> VARIES.equals(marks.get(markOf(name)))));
    return new Overlap(
        watermarkInTarget(watermark),
        key,
        requireNonNull(varies.get(false)),
        requireNonNull(varies.get(true)));
  }

  @Override
  public boolean deletes() {
    return task.increment() != null && task.increment().deletes() && goesOn();
  }

  @Override
  public void checkBeforePublishing(Session session) {
    reading.check().run();
    if ((mirrors() && hasCopied()) || mayBeDoubled()) {
      long others = session.count(copy.target(), 0) - before.rows();
      if (others > 0) {
        Failure failure =
            new Failure(ErrorCode.TARGET_CHANGED, JobReset.foreignRows(copy.target(), others));
        throw (mirrors() ? failure.use("mode overwrite, append or merge") : failure)
            .use("fbcp job reset --yes to have them replaced");
      }
    }
  }

  @Override
  public String position(long rowsWritten) {
    boolean afresh = replaces() || mirrors() || task.mode() == Mode.OVERWRITE;
    long rows = rowsWritten + (afresh ? 0 : before.rows());
    committed =
        new Position(run.round(), rowsWritten, rows, before.filesSince(), Map.copyOf(marks));
    return committed.format();
  }
}
