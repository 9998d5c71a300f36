package io.github.fbcp.internal.commit;

import static java.util.stream.Collectors.joining;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.batch.Tally;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.server.Engine;
import io.github.fbcp.internal.server.Query;
import io.github.fbcp.internal.server.Session;
import io.github.fbcp.internal.type.Sql;
import io.github.fbcp.internal.type.TableName;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The table that records loads. Loads only insert into it, so that they never conflict over it. */
public final class Ledger {
  public static final String SCHEMA = "fbcp";
  public static final TableName TABLE = new TableName(SCHEMA, "ledger");

  /** A condition: the row is one of those by which a job counts its rounds, and is of no load. */
  public static final String OF_A_ROUND = "target = '" + TABLE + "'";

  public static final int LONGEST_ID = 200;
  public static final int LONGEST_DETAIL = 2600;

  static final int FORMAT_VERSION = 1;

  private static final int ROWS_PER_INSERT = 500;

  /** Every column, with the kind of text left open. */
  private static final String COLUMNS =
      """
      format_version smallint NOT NULL, recorded datetime2(6) NOT NULL, claim_key char(32) NOT NULL,
      load_id %1$s(600) NOT NULL, run_id char(32) NOT NULL, target %1$s(1600) NOT NULL,
      target_object int NULL, event varchar(16) NOT NULL, step bigint NOT NULL,
      rows_read bigint NOT NULL, rows_rejected bigint NOT NULL, rows_added bigint NOT NULL,
      bytes_sent bigint NOT NULL, batches bigint NOT NULL, fingerprint varchar(100) NOT NULL,
      detail %2$s NOT NULL, rejects_path %2$s NOT NULL, rejects_bytes bigint NOT NULL\
      """;

  private static final String SELECTED =
      "format_version, target_object, event, step, rows_read, rows_rejected, bytes_sent, batches, fingerprint, detail, rejects_path, rejects_bytes";

  /**
   * An entry that has been read back.
   *
   * @param targetObject the id that the target had just after it was written
   */
  public record Recorded(Entry entry, int targetObject) {}

  private final Engine engine;
  private final Run run;

  public Ledger(Engine engine, Run run) {
    this.engine = engine;
    this.run = run;
  }

  /** Makes the ledger if it is missing. The loser of a race fails, and finds it on its next try. */
  String ensure() {
    String columns =
        engine.fabric()
            ? COLUMNS.formatted("varchar", "varchar(8000)")
            : COLUMNS.formatted("nvarchar", "nvarchar(max)");
    return """
        IF SCHEMA_ID(N'%s') IS NULL EXEC(N'CREATE SCHEMA %1$s');
        IF OBJECT_ID(%s) IS NULL CREATE TABLE %s (%s);
        """
        .formatted(SCHEMA, Sql.literal(TABLE.sql()), TABLE.sql(), columns);
  }

  /** Goes first in a batch that inserts. Fabric lets no one query mix the catalog with a table. */
  String variables() {
    return "DECLARE @now datetime2(6) = SYSUTCDATETIME(), @target int = OBJECT_ID("
        + Sql.literal(run.target().sql())
        + ")";
  }

  /** Takes how many rows the first entry's commit appended. */
  List<String> inserts(List<Entry> entries, long rowsAdded) {
    List<String> statements = new ArrayList<>();
    for (int from = 0; from < entries.size(); from += ROWS_PER_INSERT) {
      statements.add(
          IntStream.range(from, Math.min(entries.size(), from + ROWS_PER_INSERT))
              .mapToObj(i -> values(entries.get(i), i == 0 ? rowsAdded : 0))
              .collect(joining(",\n", "INSERT INTO " + TABLE.sql() + " VALUES ", "")));
    }
    return statements;
  }

  /** Records how a load ended, outside any commit, unless its end is recorded already. */
  public String insertOnce(Entry end) {
    return """
        %s;
        IF NOT EXISTS (SELECT 1 FROM %s WHERE claim_key = '%s' AND load_id = %s AND event IN ('FINISH', 'FAILURE'))
        %s\
        """
        .formatted(
            variables(),
            TABLE.sql(),
            run.claimKey(),
            engine.literal(run.loadId()),
            inserts(List.of(end), 0).get(0));
  }

  private String values(Entry entry, long rowsAdded) {
    Tally tally = entry.tally();
    return Stream.of(
            FORMAT_VERSION,
            "@now",
            engine.literal(run.claimKey()),
            engine.literal(run.loadId()),
            engine.literal(run.runId()),
            engine.literal(run.target().toString()),
            "@target",
            engine.literal(entry.event().name()),
            entry.step(),
            tally.rowsRead(),
            tally.rowsRejected(),
            rowsAdded,
            tally.bytes(),
            tally.batches(),
            engine.literal(entry.fingerprint()),
            engine.literal(entry.detail()),
            engine.literal(entry.rejects().path()),
            entry.rejects().bytes())
        .map(String::valueOf)
        .collect(joining(", ", "(", ")"));
  }

  /** The claim's last commit and the stagings since, and its files if they are wanted. */
  public Query<List<Recorded>> state(boolean withFiles) {
    String sql =
        """
        IF %1$s SELECT %2$s FROM %3$s WHERE format_version > %4$s OR (claim_key = '%5$s' AND (%6$s
          (event IN ('STAGED', 'COMMIT', 'FINISH') AND step >= (SELECT COALESCE(MAX(step), 0)
            FROM %3$s WHERE claim_key = '%5$s' AND event IN ('COMMIT', 'FINISH')))))
        ORDER BY step, event\
        """
            .formatted(
                exists(TABLE),
                SELECTED,
                TABLE.sql(),
                FORMAT_VERSION,
                run.claimKey(),
                withFiles ? "event = 'FILE' OR" : "");
    return Query.of(sql, Ledger::read, rows -> rows);
  }

  /**
   * Replaces the claim's commits up to that step by the last of them, so that a run which never
   * ends does not fill the ledger. That one takes over their rows_added.
   */
  String fold(long step) {
    String old =
        "claim_key = '%s' AND event = 'COMMIT' AND step <= %s".formatted(run.claimKey(), step);
    return Transaction.begin(engine)
        .then(
            "DECLARE @last bigint = (SELECT MAX(step) FROM %s WHERE %s)"
                .formatted(TABLE.sql(), old))
        .then(
            "UPDATE %s SET rows_added = (SELECT SUM(rows_added) FROM %1$s WHERE %s) WHERE %2$s AND step = @last"
                .formatted(TABLE.sql(), old))
        .then("DELETE FROM %s WHERE %s AND step < @last".formatted(TABLE.sql(), old))
        .committed();
  }

  /** Deletes the starts of earlier runs that came before every commit which the claim still has. */
  public String forgetStarts() {
    return """
        DELETE FROM %s WHERE claim_key = '%s' AND event = 'START' AND run_id <> '%s' AND recorded <
          (SELECT MIN(recorded) FROM %1$s WHERE claim_key = '%2$s' AND event = 'COMMIT')\
        """
        .formatted(TABLE.sql(), run.claimKey(), run.runId());
  }

  /** A condition: the table exists. */
  public static String exists(TableName table) {
    return "(OBJECT_ID(" + Sql.literal(table.sql()) + ") IS NOT NULL)";
  }

  public static boolean isThere(Session session, TableName table) {
    return session.number("SELECT CASE WHEN " + exists(table) + " THEN 1 ELSE 0 END") > 0;
  }

  /** A condition: no newer fbcp has written here, under rules that this one may not know. */
  String isKnownFormat() {
    return "NOT EXISTS (SELECT 1 FROM %s WHERE format_version > %s)"
        .formatted(TABLE.sql(), FORMAT_VERSION);
  }

  /** A condition: this run has recorded its start. */
  String hasStarted() {
    return recorded("event = 'START'");
  }

  /** A condition: this run has recorded the step. */
  String hasLanded(long step) {
    return recorded("step = " + step + " AND event IN ('STAGED', 'COMMIT', 'FINISH')");
  }

  /** A condition: another run has started since this one last recorded anything. */
  String rivalHasStarted() {
    return ofRival(
        "event = 'START' AND recorded > (SELECT MAX(recorded) FROM %s WHERE run_id = '%s')"
            .formatted(TABLE.sql(), run.runId()));
  }

  /** A condition: another run has committed after that step. */
  String rivalHasCommitted(long step) {
    return ofRival("event = 'COMMIT' AND step > " + step);
  }

  private String ofRival(String condition) {
    return "EXISTS (SELECT 1 FROM %s WHERE claim_key = '%s' AND run_id <> '%s' AND %s)"
        .formatted(TABLE.sql(), run.claimKey(), run.runId(), condition);
  }

  private String recorded(String condition) {
    return "EXISTS (SELECT 1 FROM %s WHERE claim_key = '%s' AND run_id = '%s' AND %s)"
        .formatted(TABLE.sql(), run.claimKey(), run.runId(), condition);
  }

  private static Recorded read(ResultSet row) throws SQLException {
    checkVersion(row.getInt(1));
    Tally tally =
        new Tally(row.getLong(5), row.getLong(6), row.getLong(7), row.getLong(8), 0, Map.of());
    Entry entry =
        new Entry(
            Entry.Event.valueOf(row.getString(3)),
            row.getLong(4),
            tally,
            row.getString(9),
            row.getString(10),
            new Entry.Journal(row.getString(11), row.getLong(12)));
    return new Recorded(entry, row.getInt(2));
  }

  public static void checkVersion(int version) {
    if (version > FORMAT_VERSION) {
      throw new Failure(
              ErrorCode.UNSUPPORTED,
              "the ledger has rows of format " + version + ", which a newer fbcp wrote")
          .advise("Upgrade fbcp.");
    }
  }

  /** An expression for the target's rows that no commit in the ledger accounts for. */
  public String unrecordedRows() {
    return "(SELECT COUNT_BIG(*) FROM %s) - (SELECT COALESCE(SUM(rows_added), 0) FROM %s WHERE target = %s)"
        .formatted(run.target().sql(), TABLE.sql(), engine.literal(run.target().toString()));
  }

  /** A condition: no other run has begun to load the target since this one did. */
  public String aloneAtTarget() {
    return noOtherStart(
        "recorded >= (SELECT MIN(recorded) FROM %s WHERE run_id = '%s')"
            .formatted(TABLE.sql(), run.runId()));
  }

  /** The same since a {@link ServerClock} time, for a run that may not have recorded its start. */
  public String aloneAtTargetSince(Session session, long millis) {
    return isThere(session, TABLE)
        ? noOtherStart(ServerClock.millis("recorded") + " >= " + millis)
        : "1 = 1";
  }

  private String noOtherStart(String when) {
    return "NOT EXISTS (SELECT 1 FROM %s WHERE target = %s AND run_id <> '%s' AND event = 'START' AND %s)"
        .formatted(TABLE.sql(), engine.literal(run.target().toString()), run.runId(), when);
  }
}
