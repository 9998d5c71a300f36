package io.github.fbcp.internal.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.github.fbcp.internal.server.Catalog;
import io.github.fbcp.internal.server.Engine;
import io.github.fbcp.internal.server.Session;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.Sql;
import io.github.fbcp.internal.type.SqlType;
import io.github.fbcp.internal.type.Table;
import io.github.fbcp.internal.type.TableName;
import java.util.List;

/** The table or query whose rows are exported. */
public sealed interface Origin {
  /**
   * A statement to run.
   *
   * @param columns of its result, or none if only the result can tell
   */
  record Selection(String sql, List<Column> columns) {}

  Selection select(Session session);

  /** A user's query, of which the first result counts. */
  record OfQuery(String sql) implements Origin {
    @Override
    public Selection select(Session session) {
      return new Selection(sql, List.of());
    }
  }

  /** Every column of a table or view. */
  record OfTable(TableName name) implements Origin {
    @Override
    public Selection select(Session session) {
      Engine engine = Engine.forReading(session);
      TableName full = name.orInSchema(engine.defaultSchema());
      Table table =
          new Catalog(session, engine)
              .find(full)
              .orElseThrow(() -> Catalog.notFound("table or view " + full, engine));
      List<Column> columns = table.columns();
      columns.forEach(ResultColumns::requireKnownType);
      String list = columns.stream().map(OfTable::expression).collect(joining(", "));
      return new Selection("SELECT " + list + " FROM " + full.sql(), columns);
    }

    /** The server converts what the driver could change unnoticed. */
    private static String expression(Column column) {
      String name = Sql.name(column.name());
      SqlType type = column.type();
      if (type.kind() == SqlType.Kind.DATETIMEOFFSET) {
        // The driver has no ten days of October 1582. This is also how bcp spells the type.
        return "CONVERT(varchar(34), " + name + ", 121)";
      }
      boolean longInCodePage = type.isMax() && !column.collation().charset().equals(UTF_8);
      return longInCodePage && !type.isWideText() ? "CAST(" + name + " AS nvarchar(max))" : name;
    }
  }
}
