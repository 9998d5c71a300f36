package io.github.fbcp;

import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.job.ChangeCapture;
import io.github.fbcp.internal.job.Choices;
import io.github.fbcp.internal.job.Increment;
import io.github.fbcp.internal.job.Lookback;
import io.github.fbcp.internal.job.Task;
import io.github.fbcp.internal.job.Watermark;
import io.github.fbcp.internal.load.Destination;
import io.github.fbcp.internal.source.Part;
import io.github.fbcp.internal.source.StoredPart;
import io.github.fbcp.internal.source.jdbc.QueryPart;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a {@link CopyJob}: a source and its target. A {@code *} in the name of a {@link
 * JdbcSource#table} makes it stand for every table that matches.
 *
 * <p>Of a database, each run copies every row unless it is told how to find the new ones. Of files,
 * it copies those that are new.
 */
public final class Copy {
  private final Destination destination;
  private final Source source;
  private String into = "";
  private final List<String> excluded = new ArrayList<>();
  private @Nullable String watermark;
  private @Nullable Lookback lookback;
  private boolean cdc;
  private @Nullable String captureInstance;
  private boolean everyFile;
  private Consumer<Load> options = load -> {};
  private UnaryOperator<Failure> locate = failure -> failure;

  Copy(Destination destination, Source source) {
    this.destination = destination;
    this.source = source;
  }

  /** The target, in which {@code {schema}} and {@code {table}} stand for the source's. */
  public Copy into(String table) {
    into = table;
    return this;
  }

  /** Leaves these tables out of a wildcard. The name may have a {@code *} too. */
  public Copy exclude(String tables) {
    excluded.add(tables);
    return this;
  }

  /** Finds new rows by this column of the source: a number, date, timestamp or rowversion. */
  public Copy watermark(String column) {
    watermark = column;
    return this;
  }

  /** How far below its last watermark a run reads again. The default is two hours. */
  public Copy lookback(Duration time) {
    lookback = FbcpException.translating(() -> new Lookback(time, 0));
    return this;
  }

  /** The same for a column of numbers. The default is 10,000. */
  public Copy lookback(long amount) {
    lookback = FbcpException.translating(() -> new Lookback(null, amount));
    return this;
  }

  /** Follows SQL Server's change data capture, after a snapshot. */
  public Copy cdc() {
    cdc = true;
    return this;
  }

  /** The same, from a capture instance that does not have the default name. */
  public Copy cdc(String captureInstance) {
    this.captureInstance = captureInstance;
    return cdc();
  }

  /** Copies all the files in each run, as an overwrite does anyway. */
  public Copy everyFile() {
    everyFile = true;
    return this;
  }

  /**
   * Gives each of the entry's loads its options, such as its mode. It is called from any thread. A
   * full copy that is given no mode takes the place of the copy before it, and of no other rows.
   */
  public Copy options(Consumer<Load> options) {
    this.options = options;
    return this;
  }

  /** Where the entry was written, for the message that reports a mistake in it. */
  public Copy definedAt(String file, long line) {
    locate = failure -> failure.in(file).atLine(line);
    return this;
  }

  /** Checks all that needs no connection. */
  Task task(boolean dryRun) {
    try {
      Consumer<Load> chosen = dryRun ? options.andThen(Load::dryRun) : options;
      JobLoad sample = new JobLoad(load(chosen, reading(List.of())).into("sample"));
      Choices choices = sample.choices();
      QueryPart database = source instanceof JdbcSource jdbc ? jdbc.part() : null;
      if (database == null) {
        checkFiles();
      }
      Task task =
          new Task(
              database,
              into,
              List.copyOf(excluded),
              increment(),
              database == null && !everyFile && choices.mode() != Mode.OVERWRITE,
              choices,
              (target, rows, step, cancellation) -> {
                Load load = load(chosen, rows == null ? source : reading(List.of(rows)));
                try (Cancellation.Hook ignored = cancellation.onCancel(load::cancel)) {
                  return new JobLoad(load.into(target.toString())).run(step);
                }
              },
              locate);
      // An incremental append finds the rows that it has by the key.
      boolean keyIsOurs = watermark != null && task.mode() == Mode.APPEND;
      sample.check(task.mode(), keyIsOurs ? List.of() : choices.key());
      return task;
    } catch (Failure failure) {
      throw locate.apply(failure);
    }
  }

  void announce() {
    try {
      source.announce(destination::storage);
    } catch (Failure failure) {
      throw locate.apply(failure);
    }
  }

  /** Files that cannot be read fail only their own table, when its turn comes. */
  private void checkFiles() {
    try {
      if (!StoredPart.all(source.parts(into, true, destination::storage))) {
        throw Failure.usage("a job needs a source that can be read again, which a stream cannot");
      }
    } catch (Failure failure) {
      if (failure.code() == ErrorCode.USAGE) {
        throw failure;
      }
    }
  }

  private @Nullable Increment increment() {
    if (cdc && watermark != null) {
      throw Failure.usage("a table is copied by a watermark or by cdc, not by both");
    } else if (lookback != null && watermark == null) {
      throw Failure.usage("a lookback goes with a watermark column");
    }
    return cdc
        ? new ChangeCapture(captureInstance)
        : watermark == null ? null : new Watermark(watermark, lookback);
  }

  private Load load(Consumer<Load> chosen, Source rows) {
    Load load = new Load(destination, rows);
    chosen.accept(load);
    return load;
  }

  private static Source reading(List<Part> parts) {
    return new Source() {
      @Override
      List<? extends Part> parts() {
        return parts;
      }
    };
  }
}
