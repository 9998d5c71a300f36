package io.github.fbcp.internal.route;

import com.microsoft.sqlserver.jdbc.SQLServerBulkCopy;
import com.microsoft.sqlserver.jdbc.SQLServerBulkCopyOptions;
import com.microsoft.sqlserver.jdbc.SQLServerSortOrder;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.source.Expected;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.TableName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What SQL Server is told about a bulk copy.
 *
 * @param flags those of {@link #FLAGS} that are on
 * @param rowsPerBatch 0 if it is not said
 * @param order the columns by which the rows are sorted
 */
public record Hints(Set<String> flags, int rowsPerBatch, List<SortKey> order) {
  /** Rows are treated as an INSERT would treat them, which is none of the driver's defaults. */
  public static final Hints AS_INSERT =
      new Hints(Set.of("KEEP_NULLS", "CHECK_CONSTRAINTS", "FIRE_TRIGGERS"), 0, List.of());

  private static final String FLAGS = "KEEP_NULLS|CHECK_CONSTRAINTS|FIRE_TRIGGERS|TABLOCK";
  private static final String NAME = "\\[(?:[^\\]]|]])++]|[^\\s,()\\[]++";
  private static final Pattern HINT =
      Pattern.compile(
          "(?i)\\s*+(?:("
              + FLAGS
              + ")|(ROWS|KILOBYTES)_PER_BATCH\\s*+=\\s*+(\\d{1,18})"
              + "|ORDER\\s*+\\(((?:"
              + NAME
              + "|[\\s,])++)\\))\\s*+(?:,|$)");
  private static final Pattern KEY = Pattern.compile("(?i)(" + NAME + ")(?:\\s++(ASC|DESC)\\b)?");

  /** A column of an ORDER hint. */
  public record SortKey(String column, boolean descending) {}

  /** Reads the value of bcp's {@code -h}. */
  public static Hints parse(String text) {
    Set<String> flags = new HashSet<>();
    long rows = 0;
    List<SortKey> order = new ArrayList<>();
    Matcher hint = HINT.matcher(text);
    for (int at = 0; !text.substring(at).isBlank(); at = hint.end()) {
      if (!hint.region(at, text.length()).lookingAt()) {
        throw Failure.usage(Wording.quote(text.substring(at).strip()) + " is not a hint")
            .use(
                "TABLOCK, ORDER(column DESC, ...), CHECK_CONSTRAINTS, FIRE_TRIGGERS, ROWS_PER_BATCH=n or KILOBYTES_PER_BATCH=n, with commas between");
      } else if (hint.group(1) != null) {
        flags.add(hint.group(1).toUpperCase(Locale.ROOT));
      } else if (hint.group(4) != null) {
        KEY.matcher(hint.group(4)).results().map(Hints::sortKey).forEach(order::add);
      } else if (hint.group(2).equalsIgnoreCase("ROWS")) {
        rows = Long.parseLong(hint.group(3));
      }
    }
    return new Hints(
        Set.copyOf(flags), (int) Math.min(rows, Integer.MAX_VALUE), List.copyOf(order));
  }

  private static SortKey sortKey(MatchResult key) {
    return new SortKey(
        TableName.parse(key.group(1)).table(), "DESC".equalsIgnoreCase(key.group(2)));
  }

  void applyTo(SQLServerBulkCopy copy, List<Column> columns) throws SQLException {
    SQLServerBulkCopyOptions options = new SQLServerBulkCopyOptions();
    options.setKeepNulls(flags.contains("KEEP_NULLS"));
    options.setCheckConstraints(flags.contains("CHECK_CONSTRAINTS"));
    options.setFireTriggers(flags.contains("FIRE_TRIGGERS"));
    options.setTableLock(flags.contains("TABLOCK"));
    options.setBatchSize(rowsPerBatch);
    options.setKeepIdentity(true);
    options.setBulkCopyTimeout(0);
    copy.setBulkCopyOptions(options);
    for (SortKey key : order) {
      Column column = Expected.namesake(key.column(), columns);
      if (column == null) {
        // As an identity column without -E. The later keys mean nothing without this one.
        return;
      }
      copy.addColumnOrderHint(
          column.name(),
          key.descending() ? SQLServerSortOrder.DESCENDING : SQLServerSortOrder.ASCENDING);
    }
  }
}
