package io.github.fbcp.internal.upkeep;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.github.fbcp.internal.commit.Ledger;
import io.github.fbcp.internal.server.Session;
import io.github.fbcp.internal.type.Sql;
import io.github.fbcp.internal.upkeep.OwnTables.Own;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * What is in the schema fbcp at one moment. The clock is read first, then the tables, the claims
 * and the ledger, so that whatever a live run does meanwhile makes it look more alive.
 *
 * @param now the server's time in UTC
 */
record Stocktaking(LocalDateTime now, OwnTables own, List<Remains> remains) {
  private static final String RUNS =
      """
      SELECT claim_key, run_id, load_id, target, MAX(recorded) AS active,
        MAX(CASE WHEN event IN ('FINISH', 'FAILURE') THEN 1 ELSE 0 END)
      FROM %s WHERE %s GROUP BY claim_key, run_id, load_id, target ORDER BY active
      """;

  private static final String STAGINGS =
      """
      SELECT s.claim_key, s.detail FROM %s s JOIN (
        SELECT claim_key, MAX(CASE WHEN event IN ('COMMIT', 'FINISH') THEN step ELSE 0 END) AS step
        FROM %1$s WHERE %s GROUP BY claim_key) c ON c.claim_key = s.claim_key
      WHERE s.event = 'STAGED' AND s.step > c.step
      """;

  static Stocktaking take(Session session) {
    LocalDateTime now =
        session.row("SELECT SYSUTCDATETIME()", row -> row.getObject(1, LocalDateTime.class));
    OwnTables own = OwnTables.read(session);
    String ledger = Ledger.TABLE.sql();
    if (own.hasLedger()) {
      Ledger.checkVersion((int) session.number("SELECT MAX(format_version) FROM " + ledger));
    }
    Map<String, List<Own>> tables =
        own.tables().stream()
            .filter(table -> !table.is("target"))
            .collect(groupingBy(Own::key, TreeMap::new, Collectors.toList()));
    Map<String, List<Remains.Holder>> holders =
        byKey(
            session,
            own.of("claim").stream().map(Stocktaking::selectHolder).collect(joining()),
            row -> new Remains.Holder(row.getString(2), row.getLong(3)));
    boolean recorded = own.hasLedger() && !tables.isEmpty();
    String theirs = among("claim_key", tables.keySet());
    Map<String, List<Remains.PastRun>> runs =
        byKey(
            session,
            recorded ? RUNS.formatted(ledger, theirs) : "",
            row ->
                new Remains.PastRun(
                    row.getString(2),
                    row.getString(3),
                    row.getString(4),
                    OwnTables.between(row.getObject(5, LocalDateTime.class), now),
                    row.getBoolean(6)));
    Map<String, List<String>> stagings =
        byKey(session, recorded ? STAGINGS.formatted(ledger, theirs) : "", row -> row.getString(2));
    List<Remains> remains = new ArrayList<>();
    tables.forEach(
        (key, ofKey) ->
            remains.add(
                new Remains(
                    key,
                    ofKey,
                    holders.getOrDefault(key, List.of()).stream().findAny(),
                    runs.getOrDefault(key, List.of()),
                    stagings.getOrDefault(key, List.of()))));
    return new Stocktaking(now, own, remains);
  }

  private static String selectHolder(Own claim) {
    return "IF OBJECT_ID(%s) IS NOT NULL SELECT '%s', owner, turn FROM %s;\n"
        .formatted(Sql.literal(claim.name().sql()), claim.key(), claim.name().sql());
  }

  /** Groups the rows by their first column. No statements give no rows. */
  private static <T> Map<String, List<T>> byKey(
      Session session, String sql, Session.RowMapper<T> mapper) {
    Map<String, List<T>> groups = new HashMap<>();
    if (!sql.isEmpty()) {
      session.query(
          sql,
          row ->
              groups
                  .computeIfAbsent(row.getString(1), key -> new ArrayList<>())
                  .add(mapper.map(row)));
    }
    return groups;
  }

  /** A condition: the column holds one of these texts. */
  static String among(String column, Collection<String> texts) {
    return texts.isEmpty()
        ? "1 = 0"
        : texts.stream().map(Sql::literal).collect(joining(", ", column + " IN (", ")"));
  }

  /** An expression for that long before {@link #now}, to the ledger's precision. */
  String ago(Duration time) {
    LocalDateTime earliest = LocalDateTime.of(1, 1, 1, 0, 0);
    LocalDateTime then =
        time.compareTo(Duration.between(earliest, now)) < 0 ? now.minus(time) : earliest;
    return "CAST('"
        + DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(then.truncatedTo(ChronoUnit.MICROS))
        + "' AS datetime2(6))";
  }
}
