package io.github.fbcp.internal.upkeep;

import io.github.fbcp.internal.commit.Ledger;
import io.github.fbcp.internal.server.Session;
import io.github.fbcp.internal.type.Sql;
import io.github.fbcp.internal.type.TableName;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The tables in the schema fbcp whose names are exactly those that loads give. No other is ours.
 */
record OwnTables(boolean hasLedger, List<Own> tables) {
  private static final Pattern NAME =
      Pattern.compile("(?:claim|target)_[0-9a-f]{32}|work_[0-9a-f]{32}_[0-9a-f]{12}");

  /** One of them, and how long ago it was made. */
  record Own(TableName name, Duration age) {
    boolean is(String kind) {
      return name.table().startsWith(kind + "_");
    }

    String key() {
      return name.table().split("_", -1)[1];
    }
  }

  static OwnTables read(Session session) {
    List<Own> all =
        session.query(
            // create_date is in the server's own zone, as GETDATE is.
            "SELECT name, create_date, GETDATE() FROM sys.tables WHERE schema_id = SCHEMA_ID("
                + Sql.literal(Ledger.SCHEMA)
                + ") ORDER BY name",
            row ->
                new Own(
                    new TableName(Ledger.SCHEMA, row.getString(1)),
                    between(
                        row.getObject(2, LocalDateTime.class),
                        row.getObject(3, LocalDateTime.class))));
    return new OwnTables(
        all.stream().anyMatch(table -> table.name.equals(Ledger.TABLE)),
        all.stream().filter(table -> NAME.matcher(table.name.table()).matches()).toList());
  }

  /** How long ago something was, or zero if it was not yet. */
  static Duration between(LocalDateTime then, LocalDateTime now) {
    return then.isBefore(now) ? Duration.between(then, now) : Duration.ZERO;
  }

  List<Own> of(String kind) {
    return tables.stream().filter(table -> table.is(kind)).toList();
  }

  boolean hasClaim(String key) {
    return of("claim").stream().anyMatch(claim -> claim.key().equals(key));
  }
}
