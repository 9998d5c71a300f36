package io.github.fbcp.internal.server;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.type.Sql;
import java.io.Serializable;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The kind of server at the other end.
 *
 * @param collation the database's
 */
public record Engine(boolean fabric, String collation, String defaultSchema)
    implements Serializable {
  static final int SYNAPSE_OR_FABRIC = 11;

  public static Engine of(Session session) {
    return of(session, true);
  }

  /** Also takes the endpoints whose tables are read-only. */
  public static Engine forReading(Session session) {
    return of(session, false);
  }

  private static Engine of(Session session, boolean writing) {
    return session.row(
        """
            SELECT CAST(SERVERPROPERTY('EngineEdition') AS int),
              CAST(DATABASEPROPERTYEX(DB_NAME(), 'Edition') AS varchar(128)),
              CAST(DATABASEPROPERTYEX(DB_NAME(), 'Collation') AS varchar(128)), SCHEMA_NAME()
            """,
        row -> of(writing, row.getInt(1), row.getString(2), row.getString(3), row.getString(4)));
  }

  private static Engine of(
      boolean writing,
      int engineEdition,
      @Nullable String edition,
      @Nullable String collation,
      @Nullable String schema) {
    if (writing && engineEdition == SYNAPSE_OR_FABRIC && !"DataWarehouse".equals(edition)) {
      String what =
          "LakeWarehouse".equals(edition)
              ? "a lakehouse's SQL analytics endpoint"
              : "a serverless SQL pool";
      throw new Failure(
              ErrorCode.UNSUPPORTED, "this database is " + what + ", whose tables are read-only")
          .use("-d to name a warehouse");
    }
    return new Engine(
        engineEdition == SYNAPSE_OR_FABRIC,
        Objects.requireNonNullElse(collation, ""),
        Objects.requireNonNullElse(schema, "dbo"));
  }

  /** Fabric has no nvarchar to put in a table, and its plain literals are UTF-8. */
  public String literal(String text) {
    return fabric ? Sql.narrowLiteral(text) : Sql.literal(text);
  }

  public boolean utf8() {
    return isUtf8(collation);
  }

  static boolean isUtf8(String collation) {
    return collation.toUpperCase(Locale.ROOT).endsWith("_UTF8");
  }
}
