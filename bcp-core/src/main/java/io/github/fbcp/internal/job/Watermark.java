package io.github.fbcp.internal.job;

import io.github.fbcp.internal.source.Expected;
import io.github.fbcp.internal.source.jdbc.Inquiry;
import io.github.fbcp.internal.source.jdbc.Selection;
import io.github.fbcp.internal.type.Sql;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds new rows by a column that grows. A row may tie with the greatest value that was seen, or
 * commit late with a smaller one, so no run simply takes what lies above the last.
 */
public final class Watermark extends Increment {
  private static final String ROWVERSION = "rowversion";
  private static final String GREATEST = "greatest";
  private static final String FLOOR = "floor";
  private static final String HORIZON = "horizon";
  private static final String AWAITED = "awaited";
  private static final String AWAITED_GREATEST = "awaitedGreatest";

  /** The oldest transaction that is open, and the next id, which is past the snapshot's end. */
  private static final String TRANSACTIONS =
      """
      SELECT txid_snapshot_xmin(s), txid_snapshot_xmax(s) + age((txid_snapshot_xmax(s) % 4294967296)::text::xid)
      FROM txid_current_snapshot() s\
      """;

  private static final String HAS_ROW_VERSIONS =
      """
      SELECT relkind IN ('r', 'p', 'm') AND has_table_privilege(oid, 'SELECT')
      FROM pg_catalog.pg_class WHERE oid = %s::regclass\
      """;

  /** Ids further apart than this cannot be compared in 32 bits. */
  private static final long WIDEST_SPAN = Integer.MAX_VALUE / 2;

  private record Transactions(long oldestOpen, long next) {}

  private final String column;
  private final @Nullable Lookback lookback;

  public Watermark(String column, @Nullable Lookback lookback) {
    this.column = column;
    this.lookback = lookback;
  }

  @Override
  String way() {
    return "watermark " + Expected.looseName(column);
  }

  @Override
  boolean deletes() {
    return false;
  }

  @Override
  Reading next(Subject subject, Map<String, String> marks) {
    Inquiry inquiry = subject.inquiry();
    Selection selection = subject.part().selection();
    String source = inquiry.source(selection);
    Inquiry.Field field = field(inquiry.fields(source), column, "incremental");
    if (inquiry.isSqlServer() && field.typeName().equals("timestamp")) {
      return byRowVersion(inquiry, source, field, marks.get(ROWVERSION));
    }
    Scale scale = new Scale(inquiry, field, lookback);
    Map<String, String> next = new HashMap<>();
    String greatest = scale.greatest(source).orElse(marks.get(GREATEST));
    put(next, GREATEST, greatest);
    put(next, Position.SHOWN, greatest);
    String condition;
    if (lookback == null && hasRowVersions(inquiry, selection)) {
      Transactions now = transactions(inquiry);
      next.put(HORIZON, Long.toString(now.oldestOpen));
      condition = writtenSince(marks, now, source, field, scale, subject.key().isEmpty());
    } else {
      holdBack(marks, next, inquiry.isPostgres() ? transactions(inquiry) : null);
      String floor = marks.get(FLOOR);
      condition = floor == null ? null : scale.within(floor) + " OR " + field.sql() + " IS NULL";
    }
    String query = condition == null ? null : "SELECT * FROM " + source + " WHERE " + condition;
    return new Reading(query, next, field.name(), () -> {});
  }

  /** No open transaction has a row below the bound, so each range is whole when it is read. */
  private static Reading byRowVersion(
      Inquiry inquiry, String source, Inquiry.Field field, @Nullable String from) {
    String bound =
        inquiry.row("SELECT MIN_ACTIVE_ROWVERSION()", row -> Sql.binary(row.getBytes(1)));
    if (from != null && from.compareTo(bound) > 0) {
      throw lost("the source's rowversion has gone back, as after a restore");
    }
    String query = "SELECT * FROM " + source + " WHERE " + field.sql() + " < " + bound;
    return new Reading(
        from == null ? query : query + " AND " + field.sql() + " >= " + from,
        Map.of(ROWVERSION, bound, Position.SHOWN, bound));
  }

  private static boolean hasRowVersions(Inquiry inquiry, Selection selection) {
    return inquiry.isPostgres()
        && selection.isTable()
        && inquiry.row(
            HAS_ROW_VERSIONS.formatted(inquiry.nameAsText(selection)), row -> row.getBoolean(1));
  }

  private static Transactions transactions(Inquiry inquiry) {
    return inquiry.row(TRANSACTIONS, row -> new Transactions(row.getLong(1), row.getLong(2)));
  }

  /**
   * PostgreSQL stamps each row with the transaction that wrote it, and whatever the last run could
   * not see was written by the oldest one that was open then, or by a later one. Returns null if
   * the stamps cannot tell.
   */
  private static @Nullable String writtenSince(
      Map<String, String> marks,
      Transactions now,
      String source,
      Inquiry.Field field,
      Scale scale,
      boolean withTies) {
    long horizon = Long.parseLong(marks.getOrDefault(HORIZON, "-1"));
    if (horizon < 0 || horizon > now.next || now.next - horizon > WIDEST_SPAN) {
      return null;
    }
    String greatest = marks.get(GREATEST);
    // The column finds the rows of a foreign partition, which have no stamp.
    String written =
        "age(q.xmin) BETWEEN 0 AND age('%s'::xid)".formatted(horizon % (1L << 32))
            + (greatest == null ? "" : " OR " + scale.above(greatest));
    // With no key, rows that are alike are told apart by their number, so all must be read.
    return !withTies
        ? written
        : "%1$s IN (SELECT %1$s FROM %2$s WHERE %3$s) OR (%1$s IS NULL AND EXISTS (SELECT 1 FROM %2$s WHERE %1$s IS NULL AND (%3$s)))"
            .formatted(field.sql(), source, written);
  }

  /**
   * Sets the floor from which the next run looks back. A value becomes the floor only when every
   * transaction has ended that was open when it was seen, if the source can tell.
   */
  private static void holdBack(
      Map<String, String> marks, Map<String, String> next, @Nullable Transactions now) {
    long awaited = Long.parseLong(marks.getOrDefault(AWAITED, "0"));
    if (now == null || now.oldestOpen == now.next) {
      put(next, FLOOR, next.get(GREATEST));
    } else if (awaited <= now.oldestOpen || awaited > now.next) {
      put(next, FLOOR, marks.getOrDefault(AWAITED_GREATEST, marks.get(FLOOR)));
      put(next, AWAITED_GREATEST, next.get(GREATEST));
      next.put(AWAITED, Long.toString(now.next));
    } else {
      Stream.of(FLOOR, AWAITED, AWAITED_GREATEST).forEach(mark -> put(next, mark, marks.get(mark)));
    }
  }

  private static void put(Map<String, String> marks, String name, @Nullable String value) {
    if (value != null) {
      marks.put(name, value);
    }
  }
}
