package io.github.fbcp;

import io.github.fbcp.internal.convert.DatePattern;
import io.github.fbcp.internal.convert.DecimalMark;
import io.github.fbcp.internal.infer.TableOptions;
import io.github.fbcp.internal.mapping.ColumnOptions;
import io.github.fbcp.internal.mapping.ValueOptions;
import io.github.fbcp.internal.plan.Shape;
import io.github.fbcp.internal.type.SqlType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The options that decide which columns and values a source's rows become, which a {@link Load} and
 * a {@link TableWriter} share. Columns that an option names are the table's, unless it says
 * otherwise.
 *
 * @param <S> what the calls are chained on
 */
public abstract class Shaping<S extends Shaping<S>> {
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

  Shaping() {}

  abstract S self();

  /** Fills a column from the source column of that name, or at a position such as {@code #3}. */
  public S map(String column, String sourceColumn) {
    mapped.put(column, sourceColumn);
    return self();
  }

  /**
   * Fills a column with one value, or with {@code @file}, {@code @modified} or {@code @load-id}.
   * Double an {@code @} that starts a plain value.
   */
  public S set(String column, String value) {
    constants.put(column, value);
    return self();
  }

  /** Leaves out the source column of that name or position. */
  public S ignore(String sourceColumn) {
    ignored.add(sourceColumn);
    return self();
  }

  /** What to do about source columns that the table lacks. The default is to fail. */
  public S extraColumns(ExtraColumns choice) {
    extraColumns = choice;
    return self();
  }

  /** What to do about columns that the source lacks. The default is to fail. */
  public S missingColumns(MissingColumns choice) {
    missingColumns = choice;
    return self();
  }

  /** Loads this text as NULL, unless it is in quotes and bound for a text column. */
  public S nullText(String text) {
    nullWords.add(text);
    return self();
  }

  /** Rounds surplus digits in every column, half away from zero. */
  public S round() {
    return round(ValueOptions.EVERY_COLUMN);
  }

  /** The same for one column. */
  public S round(String column) {
    rounded.add(column);
    return self();
  }

  /** Cuts surplus fractions of seconds, and times of day bound for dates. It cuts no text. */
  public S truncate() {
    return truncate(ValueOptions.EVERY_COLUMN);
  }

  /** The same for one column, where it also cuts text that is too long. */
  public S truncate(String column) {
    truncated.add(column);
    return self();
  }

  /** Settles {@code 03/04/2024} where a column's own values do not. */
  public S dateOrder(DateOrder order) {
    dateOrder = order;
    return self();
  }

  /**
   * Reads a column by a pattern of {@code DateTimeFormatter}, or as {@code epoch-days}, {@code
   * epoch-seconds} or {@code epoch-millis}.
   */
  public S dateFormat(String column, String pattern) {
    dateFormats.put(column, pattern);
    return self();
  }

  /** Settles {@code 1,234} where a column's own values do not. Takes a point or a comma. */
  public S decimalMark(char mark) {
    decimalMark = mark;
    return self();
  }

  /** Makes the table if it is missing, with types that hold the source's values unchanged. */
  public S create() {
    create = true;
    return self();
  }

  /** Makes every new column text. */
  public S allVarchar() {
    allVarchar = true;
    return self();
  }

  /** The length of every new text column, or -1 for {@code max}. By default it is measured. */
  public S varcharLength(int length) {
    varcharLength = length;
    return self();
  }

  /** Clusters a new Fabric table by this column, and by up to three more. */
  public S clusterBy(String column) {
    clusterBy.add(column);
    return self();
  }

  Shape shape() {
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
