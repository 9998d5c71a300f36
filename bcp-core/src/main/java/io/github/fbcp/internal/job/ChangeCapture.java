package io.github.fbcp.internal.job;

import static java.util.stream.Collectors.joining;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.commit.Merge;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.mapping.Names;
import io.github.fbcp.internal.source.jdbc.Inquiry;
import io.github.fbcp.internal.source.jdbc.Selection;
import io.github.fbcp.internal.type.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Follows SQL Server's change data capture: a snapshot, and then each key's last change. */
public final class ChangeCapture extends Increment {
  private static final String NEXT = "next";
  private static final String NO_LSN = Sql.binary(new byte[10]);
  private static final int OUT_OF_RANGE = 313;

  /** The row before an update counts as deleted, so that an update of the key leaves no trace. */
  private static final String LAST_CHANGES =
      """
      SELECT %s, CAST(CASE WHEN q.[__$operation] IN (1, 3) THEN 1 ELSE 0 END AS bit) AS %s
      FROM (SELECT q.*, ROW_NUMBER() OVER (PARTITION BY %s
        ORDER BY q.[__$start_lsn] DESC, q.[__$seqval] DESC, q.[__$operation] DESC) AS [fbcp rank]
        FROM %s) q
      WHERE q.[fbcp rank] = 1\
      """;

  /**
   * What can be read. Both ends are part of it.
   *
   * @param after the first LSN that is yet to come
   */
  private record Range(String min, String max, String after) {}

  private final @Nullable String instance;

  /** Takes null for the capture instance that SQL Server names after the table. */
  public ChangeCapture(@Nullable String instance) {
    this.instance = instance;
  }

  @Override
  String way() {
    return "cdc";
  }

  @Override
  boolean deletes() {
    return true;
  }

  @Override
  Reading next(Subject subject, Map<String, String> marks) {
    Inquiry inquiry = subject.inquiry();
    Selection table = subject.part().selection();
    if (!inquiry.isSqlServer() || !table.isTable()) {
      throw new Failure(ErrorCode.UNSUPPORTED, "cdc needs a table in SQL Server or Azure SQL");
    } else if (subject.key().isEmpty()) {
      throw Failure.usage("cdc needs a key, and the source has no primary key").use("key");
    }
    String name = instanceOf(inquiry, table);
    refuseComputed(subject, inquiry.nameAsText(table));
    // Read before the snapshot, so a change may be applied twice but is never passed over.
    Range range = range(inquiry, name);
    String from = marks.get(NEXT);
    // A new instance starts ahead of what has been captured.
    String next = range.after.compareTo(range.min) > 0 ? range.after : range.min;
    Map<String, String> after = Map.of(NEXT, next, Position.SHOWN, range.max);
    if (from == null) {
      return new Reading(null, after);
    }
    checkRetained(from, range);
    if (from.compareTo(next) > 0) {
      throw lost("the source's log is behind the position " + from + ", as after a restore");
    } else if (from.compareTo(range.max) > 0) {
      return new Reading(nothing(inquiry.source(table)), after);
    }
    String changes =
        "cdc.%s(%s, %s, N'all update old') q"
            .formatted(Sql.name("fn_cdc_get_all_changes_" + name), from, range.max);
    return new Reading(
        lastChanges(subject, changes),
        after,
        null,
        // The cleanup may have overtaken the reading, which then lacks rows and does not say so.
        () -> {
          try (Inquiry again = new Inquiry(subject.part().database())) {
            checkRetained(from, range(again, name));
          }
        });
  }

  private String instanceOf(Inquiry inquiry, Selection table) {
    List<String> found =
        inquiry.rows(
            "SELECT SCHEMA_NAME(schema_id) + N'_' + name FROM sys.tables WHERE is_tracked_by_cdc = 1 AND object_id = OBJECT_ID(%s)"
                .formatted(inquiry.nameAsText(table)),
            row -> row.getString(1));
    if (found.isEmpty()) {
      throw new Failure(
              ErrorCode.SOURCE_UNREADABLE, "there is no such table whose changes are captured")
          .advise("Enable the capture with sys.sp_cdc_enable_db and sys.sp_cdc_enable_table.");
    }
    return Objects.requireNonNullElse(instance, found.get(0));
  }

  private static void refuseComputed(Subject subject, String table) {
    String query =
        "SELECT name FROM sys.columns WHERE is_computed = 1 AND object_id = OBJECT_ID(%s)";
    for (String column : subject.inquiry().rows(query.formatted(table), row -> row.getString(1))) {
      if (subject.choices().targetOf(column).isPresent()) {
        throw new Failure(ErrorCode.UNSUPPORTED, "it is computed, so its changes arrive as NULL")
            .inColumn(column)
            .use("ignore to leave it out");
      }
    }
  }

  private static Range range(Inquiry inquiry, String instance) {
    Range range =
        inquiry.row(
            "SELECT sys.fn_cdc_get_min_lsn(%s), m, sys.fn_cdc_increment_lsn(m) FROM (SELECT sys.fn_cdc_get_max_lsn() AS m) r"
                .formatted(Sql.literal(instance)),
            row -> new Range(lsn(row, 1), lsn(row, 2), lsn(row, 3)));
    if (range.min.equals(NO_LSN)) {
      throw new Failure(
              ErrorCode.SOURCE_UNREADABLE,
              "the capture instance "
                  + Wording.quote(instance)
                  + " does not exist, has not started, or is not open to this login")
          .use("capture-instance if it has another name");
    }
    return range;
  }

  private static String lsn(ResultSet row, int column) throws SQLException {
    byte[] lsn = row.getBytes(column);
    return lsn == null ? NO_LSN : Sql.binary(lsn);
  }

  private static void checkRetained(String from, Range range) {
    if (from.compareTo(range.min) < 0) {
      throw passed();
    }
  }

  private static Failure passed() {
    return lost("the source's retention has passed this table's position, so changes may be lost");
  }

  /** Explains the error with which SQL Server refuses a range that it no longer has. */
  @Override
  Failure explain(Failure failure) {
    boolean refused =
        failure.code() == ErrorCode.SOURCE_UNREADABLE
            && failure.getCause() instanceof SQLException cause
            && cause.getErrorCode() == OUT_OF_RANGE;
    return refused ? passed() : failure;
  }

  private static String nothing(String source) {
    return "SELECT q.*, CAST(0 AS bit) AS %s FROM %s WHERE 1 = 0"
        .formatted(Sql.name(Merge.DELETED), source);
  }

  private static String lastChanges(Subject subject, String changes) {
    List<Inquiry.Field> captured =
        subject.inquiry().fields(changes).stream()
            .filter(field -> !field.name().startsWith("__$"))
            .toList();
    Names constants = new Names(List.copyOf(subject.choices().columns().constants().keySet()));
    return LAST_CHANGES.formatted(
        captured.stream().map(Inquiry.Field::sql).collect(joining(", ")),
        Sql.name(Merge.DELETED),
        subject.key().stream()
            .filter(column -> constants.matches(column).isEmpty())
            .map(column -> field(captured, subject.choices().sourceOf(column), "key").sql())
            .collect(joining(", ")),
        changes);
  }
}
