package io.github.fbcp.internal.job;

import io.github.fbcp.Mode;
import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.load.Ending;
import io.github.fbcp.internal.plan.Series;
import io.github.fbcp.internal.source.Part;
import io.github.fbcp.internal.source.jdbc.QueryPart;
import io.github.fbcp.internal.type.TableName;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a job, which with a wildcard stands for many tables.
 *
 * @param database the table or query to read, or null for files
 * @param into the target, in which {schema} and {table} stand for the source's
 * @param increment what picks a database's new rows, or null if every run reads them all
 * @param locate says in a failure where the entry was written
 */
public record Task(
    @Nullable QueryPart database,
    String into,
    List<String> excluded,
    @Nullable Increment increment,
    boolean newFiles,
    Choices choices,
    Loader loader,
    UnaryOperator<Failure> locate) {

  /** Runs a load with the entry's options. */
  @FunctionalInterface
  public interface Loader {
    /** Takes null for the entry's own files. */
    Ending load(TableName target, @Nullable Part rows, Step step, Cancellation cancellation);
  }

  /** What the job has settled for one load. */
  public record Step(Series series, Mode mode, List<String> key, boolean newFiles) {}

  public Task {
    Mode mode = choices.mode();
    if (increment != null && database == null) {
      throw Failure.usage("incremental is for a database, and of files only new ones are copied");
    } else if (increment != null && mode == Mode.OVERWRITE) {
      throw Failure.usage("an incremental copy that overwrites would keep only the newest rows")
          .use("mode merge or append");
    } else if (increment != null && increment.deletes() && mode == Mode.APPEND) {
      throw Failure.usage("cdc updates and deletes rows, so its mode is merge");
    }
  }

  boolean isFull() {
    return increment == null && !newFiles;
  }

  /** The mode of a table's first load. */
  public Mode mode() {
    boolean deletes = increment != null && increment.deletes();
    return Objects.requireNonNullElse(choices.mode(), deletes ? Mode.MERGE : Mode.APPEND);
  }
}
