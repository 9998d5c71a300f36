package io.github.fbcp.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.layout.CodePages;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.Sql;
import io.github.fbcp.internal.type.SqlType;
import io.github.fbcp.internal.type.Table;
import io.github.fbcp.internal.type.TableName;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads and changes the definitions of tables. */
public final class Catalog {
  /** The error for making what exists already. */
  public static final int NAME_TAKEN = 2714;

  /** Selects the columns of a primary key, given the table's name as a literal. */
  public static final String PRIMARY_KEY =
      """
        SELECT c.name FROM sys.indexes i
        JOIN sys.index_columns k ON k.object_id = i.object_id AND k.index_id = i.index_id
        JOIN sys.columns c ON c.object_id = k.object_id AND c.column_id = k.column_id
        WHERE i.object_id = OBJECT_ID(%s) AND i.is_primary_key = 1 ORDER BY k.key_ordinal
        """;

  private static final int CLR_TYPE = 240;
  private static final int ROWVERSION_TYPE = 189;

  /** By system type, so that alias types such as sysname resolve to what they stand for. */
  private static final String COLUMNS =
      """
      SELECT c.name, b.name, t.name, c.system_type_id, c.max_length, c.precision, c.scale,
        c.is_nullable, c.is_identity, c.is_computed, c.default_object_id, c.collation_name,
        %s, c.object_id
      FROM sys.columns c
      JOIN sys.types t ON t.user_type_id = c.user_type_id
      LEFT JOIN sys.types b ON b.user_type_id = c.system_type_id
      WHERE c.object_id = OBJECT_ID(%s) ORDER BY c.column_id
      """;

  private record Described(Column column, @Nullable String unsupportedType, int objectId) {}

  private final Session session;
  private final Engine engine;

  public Catalog(Session session, Engine engine) {
    this.session = session;
    this.engine = engine;
  }

  public Optional<Table> find(TableName name) {
    Query<Optional<Table>> lookup = lookup(name, engine);
    session.ask(0, List.of(lookup));
    return lookup.answer();
  }

  /** The same as a query, which can share a round trip. */
  public static Query<Optional<Table>> lookup(TableName name, Engine engine) {
    // Fabric drops a connection that asks for a collation's properties, and is always UTF-8.
    String codePage =
        engine.fabric() ? "0" : "CAST(COLLATIONPROPERTY(c.collation_name, 'CodePage') AS int)";
    return Query.of(
        COLUMNS.formatted(codePage, Sql.literal(name.sql())),
        Catalog::describe,
        found -> table(name, found, engine));
  }

  private static Optional<Table> table(TableName name, List<Described> found, Engine engine) {
    if (found.isEmpty()) {
      return Optional.empty();
    }
    Map<String, String> unsupported = new HashMap<>();
    for (Described each : found) {
      if (each.unsupportedType != null) {
        unsupported.put(each.column.name(), each.unsupportedType);
      }
    }
    return Optional.of(
        new Table(
            name,
            found.get(0).objectId,
            found.stream().map(Described::column).toList(),
            unsupported,
            engine.fabric()));
  }

  private static Described describe(ResultSet row) throws SQLException {
    String ownName = row.getString(3);
    int systemType = row.getInt(4);
    // These two borrow another type's system id.
    boolean borrowed = ownName.equals("vector") || ownName.equals("json");
    String typeName =
        systemType == CLR_TYPE
            ? "image"
            : borrowed ? ownName : Objects.toString(row.getString(2), ownName);
    int bytes = row.getInt(5);
    int size =
        switch (typeName) {
          case "decimal", "numeric" -> row.getInt(6);
          case "nchar", "nvarchar" -> bytes < 0 ? bytes : bytes / 2;
          default -> bytes;
        };
    Optional<SqlType> type = SqlType.named(typeName, size, row.getInt(7));
    Column.Origin origin =
        row.getBoolean(10) || systemType == ROWVERSION_TYPE
            ? Column.Origin.SERVER
            : row.getBoolean(9)
                ? Column.Origin.IDENTITY
                : row.getInt(11) != 0 ? Column.Origin.DEFAULT : Column.Origin.NONE;
    Column column =
        new Column(
            row.getString(1),
            type.orElse(SqlType.sized(SqlType.Kind.VARBINARY, SqlType.MAX)),
            row.getBoolean(8),
            origin,
            collation(row.getString(12), row.getInt(13)),
            systemType == CLR_TYPE ? "varbinary" : typeName);
    return new Described(column, type.isPresent() ? null : typeName, row.getInt(14));
  }

  private static Column.Collation collation(@Nullable String name, int codePage) {
    if (name == null) {
      return Column.Collation.NONE;
    }
    // A collation for nvarchar alone has no code page.
    boolean unicode = Engine.isUtf8(name) || codePage == 0;
    return new Column.Collation(name, unicode ? UTF_8 : CodePages.numbered(codePage));
  }

  /** The columns of the table's primary key, if it has one. */
  public List<String> primaryKey(TableName table) {
    return session.query(PRIMARY_KEY.formatted(Sql.literal(table.sql())), row -> row.getString(1));
  }

  /** Takes what is missing, such as "table dbo.t". */
  public static Failure notFound(String what, Engine engine) {
    return new Failure(
            ErrorCode.TABLE_NOT_FOUND, "there is no " + what + " that this login may see")
        .advise(
            engine.collation().contains("_BIN")
                ? "Names are case-sensitive in this database."
                : "");
  }

  /** Makes the schema if it is missing, and says whether it was. */
  public boolean createSchema(String schema) {
    String missing = "SCHEMA_ID(" + Sql.literal(schema) + ") IS NULL";
    return !session
        .query(
            "IF "
                + missing
                + " BEGIN EXEC("
                + Sql.literal("CREATE SCHEMA " + Sql.name(schema))
                + "); SELECT 1 END",
            row -> true)
        .isEmpty();
  }

  public void addColumns(TableName table, List<Column> columns) {
    session.execute(Ddl.addColumns(table, columns));
  }
}
