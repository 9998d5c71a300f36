package io.github.fbcp;

import io.github.fbcp.internal.tables.Visit;
import io.github.fbcp.internal.type.Sql;
import io.github.fbcp.internal.type.TableName;
import java.util.List;

/** A warehouse's schemas. A name is taken as it is, unless it is in brackets or quotes. */
public final class Schemas {
  /** A schema, and how many tables it has. */
  public record Schema(String name, int tables) {}

  private static final String LIST =
      """
      SELECT s.name, COUNT(t.object_id) FROM sys.schemas s
      LEFT JOIN sys.tables t ON t.schema_id = s.schema_id
      WHERE s.name NOT IN ('sys', 'INFORMATION_SCHEMA', 'guest', 'queryinsights', '_rsc',
        'db_owner', 'db_accessadmin', 'db_securityadmin', 'db_ddladmin', 'db_backupoperator',
        'db_datareader', 'db_datawriter', 'db_denydatareader', 'db_denydatawriter')
      GROUP BY s.name ORDER BY s.name
      """;

  private final Chores chores;

  Schemas(Chores chores) {
    this.chores = chores;
  }

  /** By name, without the server's own. */
  public List<Schema> list() {
    return chores.run(
        visit -> visit.read(LIST, row -> new Schema(row.getString(1), row.getInt(2))));
  }

  /** Whether the database has that schema. */
  public boolean exists(String schema) {
    return chores.run(visit -> visit.hasSchema(TableName.parseSchema(schema)));
  }

  /** Returns false if the schema was there already. */
  public boolean create(String schema) {
    return chores.run(visit -> visit.createSchema(TableName.parseSchema(schema)));
  }

  /** Drops a schema, which must exist and be empty. */
  public void drop(String schema) {
    chores.perform(visit -> visit.change("DROP SCHEMA " + Sql.name(existing(visit, schema))));
  }

  static String existing(Visit visit, String schema) {
    String name = TableName.parseSchema(schema);
    if (!visit.hasSchema(name)) {
      throw visit.notFound("schema " + name);
    }
    return name;
  }

  /** Stops this object's calls from another thread, and refuses later ones. */
  public void cancel() {
    chores.cancellation().cancel();
  }
}
