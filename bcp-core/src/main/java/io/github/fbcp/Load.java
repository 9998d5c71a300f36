package io.github.fbcp;

import io.github.fbcp.internal.convert.DatePattern;
import io.github.fbcp.internal.convert.DecimalMark;
import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.infer.TableOptions;
import io.github.fbcp.internal.load.Coordinator;
import io.github.fbcp.internal.load.Destination;
import io.github.fbcp.internal.load.Ending;
import io.github.fbcp.internal.load.Plan;
import io.github.fbcp.internal.load.Previewer;
import io.github.fbcp.internal.load.Shape;
import io.github.fbcp.internal.mapping.ColumnOptions;
import io.github.fbcp.internal.mapping.ValueOptions;
import io.github.fbcp.internal.type.SqlType;
import io.github.fbcp.internal.type.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One load, described by chained calls and then {@linkplain #run run}. By default it appends, all
 * or nothing, and refuses any value that would not arrive exactly.
 *
 * <p>Columns that an option names are the table's, unless it says otherwise.
 */
public final class Load {
  /** The size of a batch unless another is given: 400 MB. */
  public static final long DEFAULT_BATCH_BYTES = 400_000_000;

  private final @Nullable Destination destination;
  private final Source source;
  private final Cancellation cancellation = new Cancellation();
  private String table = "";

  private final Map<String, String> mapped = new LinkedHashMap<>();
  private final Map<String, String> constants = new LinkedHashMap<>();
  private final List<String> ignored = new ArrayList<>();
  private ExtraColumns extraColumns = ExtraColumns.FAIL;
  private MissingColumns missingColumns = MissingColumns.FAIL;

  private final List<String> nullWords = new ArrayList<>();
  private final Set<String> rounded = new HashSet<>();
  private final Set<String> truncated = new HashSet<>();
  private final Map<String, String> dateFormats = new HashMap<>();
  private @Nullable DateOrder dateOrder;
  private @Nullable Character decimalMark;

  private boolean create;
  private boolean allVarchar;
  private int varcharLength = SqlType.UNKNOWN;
  private final List<String> clusterBy = new ArrayList<>();

  private long batchBytes = DEFAULT_BATCH_BYTES;
  private Consumer<Progress> listener = progress -> {};

  Load(@Nullable Destination destination, Source source) {
    this.destination = destination;
    this.source = source;
  }

  /** A load that can only be {@linkplain #preview previewed}. */
  public static Load withoutWarehouse(Source source) {
    return new Load(null, source);
  }

  /** The target: {@code table} or {@code schema.table}, with brackets where a part needs them. */
  public Load into(String table) {
    this.table = table;
    return this;
  }

  /** Fills a column from the source column of that name, or at a position such as {@code #3}. */
  public Load map(String column, String sourceColumn) {
    mapped.put(column, sourceColumn);
    return this;
  }

  /**
   * Fills a column with one value, or with {@code @file}, {@code @modified} or {@code @load-id}.
   * Double an {@code @} that starts a plain value.
   */
  public Load set(String column, String value) {
    constants.put(column, value);
    return this;
  }

  /** Leaves out the source column of that name or position. */
  public Load ignore(String sourceColumn) {
    ignored.add(sourceColumn);
    return this;
  }

  public Load extraColumns(ExtraColumns choice) {
    extraColumns = choice;
    return this;
  }

  public Load missingColumns(MissingColumns choice) {
    missingColumns = choice;
    return this;
  }

  /** Loads this text as NULL, unless it is in quotes and bound for a text column. */
  public Load nullText(String text) {
    nullWords.add(text);
    return this;
  }

  /** Rounds surplus digits in every column, half away from zero. */
  public Load round() {
    return round(ValueOptions.EVERY_COLUMN);
  }

  public Load round(String column) {
    rounded.add(column);
    return this;
  }

  /** Cuts surplus fractions of seconds, and times of day bound for dates. It cuts no text. */
  public Load truncate() {
    return truncate(ValueOptions.EVERY_COLUMN);
  }

  /** The same for one column, where it also cuts text that is too long. */
  public Load truncate(String column) {
    truncated.add(column);
    return this;
  }

  /** Settles {@code 03/04/2024} where a column's own values do not. */
  public Load dateOrder(DateOrder order) {
    dateOrder = order;
    return this;
  }

  /**
   * Reads a column by a pattern of {@link DateTimeFormatter}, or as {@code epoch-days}, {@code
   * epoch-seconds} or {@code epoch-millis}.
   */
  public Load dateFormat(String column, String pattern) {
    dateFormats.put(column, pattern);
    return this;
  }

  /** Settles {@code 1,234} where a column's own values do not. Takes a point or a comma. */
  public Load decimalMark(char mark) {
    decimalMark = mark;
    return this;
  }

  /** Makes the table if it is missing, with types that hold the source's values unchanged. */
  public Load create() {
    create = true;
    return this;
  }

  /** Makes every new column text. */
  public Load allVarchar() {
    allVarchar = true;
    return this;
  }

  /** The length of every new text column, or -1 for {@code max}. By default it is measured. */
  public Load varcharLength(int length) {
    varcharLength = length;
    return this;
  }

  /** Clusters a new Fabric table by this column, and by up to three more. */
  public Load clusterBy(String column) {
    clusterBy.add(column);
    return this;
  }

  /** How many bytes of encoded rows go in one batch. Memory does not depend on it. */
  public Load batchSize(long bytes) {
    batchBytes = bytes;
    return this;
  }

  /** Is told how far the load has come, often and from any thread. */
  public Load onProgress(Consumer<Progress> listener) {
    this.listener = listener;
    return this;
  }

  /**
   * Runs the load and returns once it is committed.
   *
   * @throws FbcpException if it is not, saying why and what the table holds
   */
  public LoadResult run() {
    if (destination == null) {
      throw new IllegalStateException("This load has no warehouse. Start with Warehouse.load.");
    }
    Plan plan = FbcpException.translating(this::plan);
    Ending ending = new Coordinator(plan, destination, cancellation, listener).run();
    if (ending.failure() != null) {
      throw new FbcpException(ending.failure(), ending.state(), ending.result());
    }
    return ending.result();
  }

  /** Shows that many rows, and the table that {@link #create} would make on Fabric. */
  public Preview preview(int rows) {
    return FbcpException.translating(
        () -> Previewer.preview(table, shape(), source.parts(), rows, cancellation));
  }

  /** Stops a running load from another thread, unless it is already committing. */
  public void cancel() {
    cancellation.cancel();
  }

  private Plan plan() {
    if (table.isEmpty()) {
      throw Failure.usage("the load names no table").use("--table");
    }
    return new Plan(TableName.parse(table), shape(), batchBytes, source.parts());
  }

  private Shape shape() {
    Map<String, DatePattern> patterns = new HashMap<>();
    dateFormats.forEach((column, pattern) -> patterns.put(column, new DatePattern(pattern)));
    return new Shape(
        new ColumnOptions(
            new LinkedHashMap<>(mapped),
            new LinkedHashMap<>(constants),
            List.copyOf(ignored),
            extraColumns,
            missingColumns),
        new ValueOptions(
            List.copyOf(nullWords),
            Set.copyOf(rounded),
            Set.copyOf(truncated),
            patterns,
            dateOrder,
            decimalMark == null ? null : DecimalMark.of(decimalMark)),
        new TableOptions(create, allVarchar, varcharLength, List.copyOf(clusterBy)));
  }
}
