package io.github.fbcp.internal.source.jdbc;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.server.Catalog;
import io.github.fbcp.internal.server.Session.RowMapper;
import io.github.fbcp.internal.type.Sql;
import io.github.fbcp.internal.type.SqlType;
import io.github.fbcp.internal.type.TableName;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Small questions to a source, about its tables and how far their rows have come. */
public final class Inquiry implements AutoCloseable {
  private static final String POSTGRES_TABLES =
      """
      SELECT n.nspname, c.relname FROM pg_catalog.pg_class c
      JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
      WHERE c.relkind IN ('r', 'p') AND NOT c.relispartition
        AND n.nspname !~ '^pg_' AND n.nspname <> 'information_schema'\
      """;
  private static final String SQL_SERVER_TABLES =
      "SELECT SCHEMA_NAME(schema_id), name FROM sys.tables WHERE is_ms_shipped = 0";
  private static final String POSTGRES_KEY =
      """
      SELECT a.attname FROM pg_catalog.pg_index i
      JOIN pg_catalog.pg_attribute a ON a.attrelid = i.indrelid AND a.attnum = ANY (i.indkey)
      WHERE i.indisprimary AND i.indrelid = %s::regclass\
      """;

  /**
   * A column of the source.
   *
   * @param sql its name in a query over {@link #source}
   * @param typeName the database's own name for the type, in lower case
   */
  public record Field(String name, String sql, String typeName, @Nullable SqlType type) {}

  private final SourceSessions sessions;
  private final Faults faults;
  private final SourceSession session;

  public Inquiry(Database database) {
    faults = new Faults(database::withoutSecrets);
    sessions = new SourceSessions(database, faults);
    try {
      session = faults.guard(sessions::take);
    } catch (Failure failure) {
      sessions.close();
      throw failure;
    }
  }

  /** Whether it is PostgreSQL itself, and not a server that only speaks its protocol. */
  public boolean isPostgres() {
    return faults.guard(session::canCopy);
  }

  public boolean isSqlServer() {
    return session.dialect == Dialect.SQL_SERVER;
  }

  /** What follows FROM to read the selection, under the alias {@code q}. */
  public String source(Selection selection) {
    return faults.guard(() -> selection.source(session));
  }

  /** A table's name, as a literal of text. */
  public String nameAsText(Selection table) {
    String name = faults.guard(() -> table.quotedName(session));
    return isSqlServer()
        ? Sql.literal(name)
        : "E'" + name.replace("\\", "\\\\").replace("'", "''") + "'";
  }

  /** A table's name as {@link #tables} would give it, in the login's schema if it names none. */
  public TableName fullName(Selection table) {
    return faults.guard(
        () -> {
          List<String> parts = table.nameParts(session);
          int last = parts.size() - 1;
          return new TableName(last > 0 ? parts.get(last - 1) : ownSchema(), parts.get(last));
        });
  }

  private String ownSchema() throws SQLException {
    return Objects.toString(
        session.dialect.isLikeMySql() ? catalog() : session.connection.getSchema(), "");
  }

  /**
   * Tells these rows from others, however a name is quoted and by whatever address it is reached.
   */
  public String identity(Selection selection) {
    return faults.guard(this::ownCatalog)
        + " "
        + (selection.isTable()
            ? fullName(selection).toString().toLowerCase(Locale.ROOT)
            : selection.text());
  }

  private String ownCatalog() throws SQLException {
    return Objects.toString(catalog(), "").toLowerCase(Locale.ROOT);
  }

  /** The columns of what follows FROM. */
  public List<Field> fields(String source) {
    return faults.guard(
        () -> {
          List<Field> fields = new ArrayList<>();
          for (ResultColumn column : session.columnsOf(source)) {
            String sql = "q." + session.quote(column.label());
            fields.add(new Field(column.label(), sql, column.typeName(), column.type()));
          }
          return fields;
        });
  }

  /** Runs a query that gives one row, and reads it. */
  public <T> T row(String sql, RowMapper<T> mapper) {
    return rows(sql, mapper).get(0);
  }

  public <T> List<T> rows(String sql, RowMapper<T> mapper) {
    return faults.guard(
        () -> {
          ResultSet rows = session.query(sql, List.of());
          session.sizeFetches(rows, List.of());
          return all(rows, mapper);
        });
  }

  private static <T> List<T> all(ResultSet rows, RowMapper<T> mapper) throws SQLException {
    try (rows) {
      List<T> mapped = new ArrayList<>();
      while (rows.next()) {
        mapped.add(mapper.map(rows));
      }
      return mapped;
    }
  }

  /** The users' tables. A partition is left out, since its rows come with its parent's. */
  public List<TableName> tables() {
    if (isPostgres() || isSqlServer()) {
      return rows(
          isSqlServer() ? SQL_SERVER_TABLES : POSTGRES_TABLES,
          row -> new TableName(row.getString(1), row.getString(2)));
    }
    // MySQL's schemas are what JDBC calls catalogs.
    String schema = session.dialect.isLikeMySql() ? "TABLE_CAT" : "TABLE_SCHEM";
    String[] kinds = {"TABLE", "BASE TABLE"};
    return faults.guard(
        () ->
            all(
                session.connection.getMetaData().getTables(catalog(), null, "%", kinds),
                row ->
                    new TableName(
                        Objects.toString(row.getString(schema), ""), row.getString("TABLE_NAME"))));
  }

  private @Nullable String catalog() throws SQLException {
    return session.connection.getCatalog();
  }

  /** The columns of a table's primary key. A query, a view and a heap have none. */
  public List<String> primaryKey(Selection selection) {
    if (!selection.isTable()) {
      return List.of();
    } else if (isPostgres() || isSqlServer()) {
      String query = isSqlServer() ? Catalog.PRIMARY_KEY : POSTGRES_KEY;
      return rows(query.formatted(nameAsText(selection)), row -> row.getString(1));
    }
    return faults.guard(
        () -> {
          List<String> parts = selection.nameParts(session);
          String schema =
              parts.size() > 1 ? parts.get(parts.size() - 2) : session.connection.getSchema();
          String catalog = session.dialect.isLikeMySql() && schema != null ? schema : catalog();
          return all(
              session
                  .connection
                  .getMetaData()
                  .getPrimaryKeys(catalog, schema, parts.get(parts.size() - 1)),
              row -> row.getString("COLUMN_NAME"));
        });
  }

  /** Ends a question that is under way, from any thread. */
  public void abandon() {
    sessions.close();
  }

  @Override
  public void close() {
    sessions.release(session);
    sessions.close();
  }
}
