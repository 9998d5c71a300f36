package io.github.fbcp.internal.export;

import static java.util.Objects.requireNonNull;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.source.SourceColumn;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.SqlType;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Describes a query's result as if it were a table. */
final class ResultColumns {
  private ResultColumns() {}

  static List<Column> of(ResultSetMetaData facts, List<SourceColumn> read) throws SQLException {
    List<Column> columns = new ArrayList<>();
    Set<String> taken = new HashSet<>();
    for (int i = 0; i < read.size(); i++) {
      // A layout file is a table's script, in which no two columns share a name.
      String name = read.get(i).name();
      while (!taken.add(name.toLowerCase(Locale.ROOT))) {
        name += "_" + (i + 1);
      }
      String typeName = facts.getColumnTypeName(i + 1).toLowerCase(Locale.ROOT);
      boolean clr = typeName.equals("udt");
      Column column =
          new Column(
              name,
              clr
                  ? SqlType.sized(SqlType.Kind.VARBINARY, SqlType.MAX)
                  : requireNonNull(read.get(i).type()),
              facts.isNullable(i + 1) != ResultSetMetaData.columnNoNulls,
              Column.Origin.NONE,
              Column.Collation.NONE,
              clr ? "varbinary" : typeName);
      requireKnownType(column);
      columns.add(column);
    }
    return columns;
  }

  static void requireKnownType(Column column) {
    if (!column.hasKnownType()) {
      throw new Failure(
              ErrorCode.UNSUPPORTED, "values of type " + column.typeName() + " cannot be exported")
          .inColumn(column.name())
          .use("queryout with a CAST to another type");
    }
  }
}
