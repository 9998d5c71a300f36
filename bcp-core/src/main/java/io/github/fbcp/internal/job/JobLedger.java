package io.github.fbcp.internal.job;

import io.github.fbcp.internal.batch.Tally;
import io.github.fbcp.internal.commit.Entry;
import io.github.fbcp.internal.commit.Ledger;
import io.github.fbcp.internal.commit.LedgerCommitter;
import io.github.fbcp.internal.commit.Run;
import io.github.fbcp.internal.commit.Transaction;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.server.Engine;
import io.github.fbcp.internal.server.Errand;
import io.github.fbcp.internal.server.Query;
import io.github.fbcp.internal.type.Sql;
import io.github.fbcp.internal.type.TableName;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongFunction;

/** Reads where a job stands, and records what its loads do not. Many threads may use it. */
final class JobLedger {
  private static final String LAST_COMMITS =
      """
      IF %s SELECT l.claim_key, format_version, target, target_object, l.step, detail,
        DATEDIFF_BIG(second, recorded, SYSUTCDATETIME()) FROM %s l
      JOIN (SELECT claim_key, MAX(step) AS step FROM %2$s WHERE event = 'FINISH' AND step > 0 AND %s
        GROUP BY claim_key) m ON m.claim_key = l.claim_key AND m.step = l.step
      WHERE event = 'FINISH'\
      """;

  /**
   * Where the job stands.
   *
   * @param closedRound the last round in which every table was copied
   */
  record State(long closedRound, Map<String, Standing> byClaim) {}

  private final JobName name;
  private final Errand errand;
  private final Engine engine;

  JobLedger(JobName name, Errand errand) {
    this.name = name;
    this.errand = errand;
    engine = errand.get(Engine::of);
  }

  Engine engine() {
    return engine;
  }

  /** A condition that holds for the job's rows, and for those of a job whose name goes on. */
  static String mayBelongTo(JobName name) {
    return "LEFT(load_id, %s) = %s"
        .formatted(name.idPrefix().length(), Sql.literal(name.idPrefix()));
  }

  /** Every table's last commit, in one round trip. */
  synchronized State read() {
    Set<String> tables = new HashSet<>();
    Query<?> catalog =
        Query.of(
            "SELECT SCHEMA_NAME(schema_id), name, object_id FROM sys.objects WHERE type IN ('U', 'V')",
            row ->
                tables.add(
                    identity(new TableName(row.getString(1), row.getString(2)), row.getInt(3))),
            rows -> rows);
    Query<List<Optional<Standing>>> commits =
        Query.of(
            LAST_COMMITS.formatted(
                Ledger.exists(Ledger.TABLE), Ledger.TABLE.sql(), mayBelongTo(name)),
            row -> standing(row, tables),
            rows -> rows);
    errand.run(session -> session.ask(0, List.of(catalog, commits)));
    Map<String, Standing> byClaim = new HashMap<>();
    commits.answer().stream()
        .flatMap(Optional::stream)
        .forEach(standing -> byClaim.put(name.claimKey(standing.table().toString()), standing));
    Standing round = byClaim.remove(name.claimKey(Ledger.TABLE.toString()));
    return new State(round == null ? 0 : round.step(), byClaim);
  }

  private Optional<Standing> standing(ResultSet row, Set<String> tables) throws SQLException {
    Ledger.checkVersion(row.getInt(2));
    if (!row.getString(1).equals(name.claimKey(row.getString(3)))) {
      return Optional.empty();
    }
    TableName table = TableName.parse(row.getString(3));
    return Optional.of(
        new Standing(
            table,
            row.getInt(4),
            row.getLong(5),
            Position.parse(row.getString(6)),
            !tables.contains(identity(table, row.getInt(4))),
            Duration.ofSeconds(row.getLong(7))));
  }

  /** A claim ignores case, but a database may have both dbo.orders and dbo.Orders. */
  synchronized Standing standingOf(TableName target, State state) {
    Standing last = state.byClaim().get(name.claimKey(target.toString()));
    if (last == null) {
      return Standing.none(target);
    }
    String find = "SELECT COALESCE(OBJECT_ID(" + Sql.literal(target.sql()) + "), 0)";
    return last.table().equals(target)
            || errand.get(session -> session.number(find)) == last.objectId()
        ? last
        : last.passedTo(target);
  }

  private static String identity(TableName table, int objectId) {
    return objectId + " " + table.toString().toLowerCase(Locale.ROOT);
  }

  /** The run under which the job keeps its lease and its rounds. Its target is the ledger. */
  Run ownRun(String id) {
    return name.run(id, Ledger.TABLE);
  }

  void closeRound(String id, long round) {
    record(ownRun(id), finish(round, Position.NONE));
  }

  /** Records that a table's load had nothing to commit. */
  void recordIdle(String id, TableName table, Position position) {
    record(name.run(id, table), finish(0, position));
  }

  /** Records a failure, unless the table's load got far enough to do so. */
  void recordFailure(String id, TableName table, Failure failure) {
    record(name.run(id, table), Entry.of(failure));
  }

  private synchronized void record(Run run, Entry entry) {
    String statements = new Ledger(engine, run).insertOnce(entry);
    errand.run(session -> session.execute(statements));
  }

  /** Commits a position with no rows. It shuts out a load of the table that is still alive. */
  synchronized void commit(String id, TableName table, LongFunction<Position> atStep) {
    errand.run(
        session -> {
          Run run = name.run(id, table);
          LedgerCommitter committer = new LedgerCommitter(engine, run);
          Query<List<Ledger.Recorded>> last =
              new Ledger(engine, run).state(false).after(committer.opening(false, true));
          LedgerCommitter.start(session, List.of(last));
          long step = 1 + last.answer().stream().mapToLong(r -> r.entry().step()).max().orElse(0);
          committer.commit(
              session, Transaction.begin(engine), List.of(finish(step, atStep.apply(step))), 0, 0);
        });
  }

  /** How many rows a table has, if it is there. */
  synchronized long count(TableName table) {
    return errand.get(
        session ->
            session.number(
                "IF %s SELECT COUNT_BIG(*) FROM %s ELSE SELECT 0"
                    .formatted(Ledger.exists(table), table.sql())));
  }

  private static Entry finish(long step, Position position) {
    return new Entry(
        Entry.Event.FINISH, step, Tally.NONE, "", position.format(), Entry.Journal.NONE);
  }
}
