package io.github.fbcp.local.engine.write;

import io.github.fbcp.local.engine.bind.Binder;
import io.github.fbcp.local.engine.bind.Bound;
import io.github.fbcp.local.engine.bind.Scope;
import io.github.fbcp.local.engine.store.Contents;
import io.github.fbcp.local.engine.store.Counters;
import io.github.fbcp.local.engine.store.Duck;
import io.github.fbcp.local.engine.store.Encoding;
import io.github.fbcp.local.engine.store.Locks.Mode;
import io.github.fbcp.local.engine.store.Part;
import io.github.fbcp.local.engine.store.PartIds;
import io.github.fbcp.local.engine.store.PartWriter;
import io.github.fbcp.local.engine.store.Parts;
import io.github.fbcp.local.engine.store.Storage;
import io.github.fbcp.local.engine.store.Table;
import io.github.fbcp.local.engine.store.TableColumn;
import io.github.fbcp.local.engine.store.Transaction;
import io.github.fbcp.local.sql.Expr;
import io.github.fbcp.local.sql.Parser;
import io.github.fbcp.local.sql.Query;
import io.github.fbcp.local.type.Conversion;
import io.github.fbcp.local.type.SqlError;
import io.github.fbcp.local.type.SqlType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A locked table that a statement writes to, and the rules that its rows must keep. */
record Target(Binder binder, Table table) {
  /** Locks a table for new rows. Where keys are enforced, writers take turns. */
  static Target forInsert(Query.Named name, Binder binder) {
    Table table = binder.sources().open(name, Mode.WRITE);
    return new Target(
        binder, table.enforcedKeys().isEmpty() ? table : binder.sources().open(name, Mode.ROWS));
  }

  /** The columns that a statement lists, each of which must be one that can be written. */
  List<TableColumn> columns(List<String> names) {
    Map<String, TableColumn> unused = new HashMap<>();
    table.columns().forEach(column -> unused.put(binder.dialect().fold(column.name()), column));
    List<TableColumn> columns = new ArrayList<>();
    for (String name : names) {
      TableColumn column = unused.remove(binder.dialect().fold(name));
      if (column == null) {
        throw table.column(name, binder.dialect()).isPresent()
            ? new SqlError(
                264,
                "The column name '"
                    + name
                    + "' is specified more than once in the SET clause or column list of an INSERT.")
            : new SqlError(207, "Invalid column name '" + name + "'.");
      }
      if (column.isComputed()) {
        throw new SqlError(
            271, "The column \"" + name + "\" cannot be modified because it is a computed column.");
      }
      columns.add(column);
    }
    return columns;
  }

  /** The values of a column that a statement leaves out. */
  Supplier<@Nullable Object> filler(TableColumn column) {
    Counters counters = binder.counters();
    if (column.isIdentity()) {
      return () -> counters.nextIdentity(table, column);
    }
    if (column.isRowVersion()) {
      Transaction writer = transaction();
      return () -> counters.nextRowVersion(writer);
    }
    Expr expression = defaultOf(column);
    if (callsFunction(expression)) {
      return () ->
          new Binder(binder.environment())
              .evaluate(expression, column.type(), Conversion.Mode.STORE);
    }
    Object constant = binder.evaluate(expression, column.type(), Conversion.Mode.STORE);
    return () -> constant;
  }

  /** The same values, for each row of a query. */
  Bound fillerSql(TableColumn column) {
    if (column.isIdentity() || column.isRowVersion()) {
      return binder.operations().perRow(column.type(), filler(column));
    }
    return stored(binder.value(defaultOf(column), Scope.EMPTY.inner(List.of())), column);
  }

  Bound stored(Bound value, TableColumn column) {
    return binder.operations().convert(value, column.type(), Conversion.Mode.STORE);
  }

  /** A select list with a value for each stored column, under its physical name. */
  String selectList(Function<TableColumn, Bound> value) {
    return table.storedColumns().stream()
        .map(column -> value.apply(column).sql() + " AS " + column.physicalName())
        .collect(Collectors.joining(", "));
  }

  /** Makes a part of a query's rows, which have the stored columns under their physical names. */
  Part newPart(String query, long discarded) {
    try (PartWriter writer = transaction().newPart(table)) {
      writer.addAll(query);
      return writer.finish(discarded);
    }
  }

  void checkNulls(Part part) {
    List<TableColumn> required =
        table.storedColumns().stream().filter(column -> !column.isNullable()).toList();
    if (!required.isEmpty() && part.rows() > 0) {
      String first =
          required.stream()
              .map(
                  column ->
                      " WHEN count(" + column.physicalName() + ") < count(*) THEN " + column.id())
              .collect(Collectors.joining());
      if (duck()
              .value(
                  "SELECT CAST(CASE"
                      + first
                      + " END AS BIGINT) FROM ("
                      + scan(Parts.of(part).ids())
                      + ")",
                  SqlType.INT)
          instanceof Long id) {
        throw nullRefused(table.column(id.intValue()));
      }
    }
  }

  /** Checks the enforced keys as they would be with one more part, less some others. */
  void checkKeys(Parts removed, Part added) {
    for (Table.Key key : table.enforcedKeys()) {
      if (hasDuplicates(key, parts().minus(removed).plus(Parts.of(added)))) {
        throw new SqlError(
            2627,
            14,
            1,
            "Violation of "
                + (key.primary() ? "PRIMARY" : "UNIQUE")
                + " KEY constraint '"
                + key.name()
                + "'. Cannot insert duplicate key in object '"
                + table
                + "'.");
      }
    }
  }

  boolean hasDuplicates(Table.Key key, Parts parts) {
    String keys =
        key.columns().stream()
            .map(table::column)
            .map(column -> Encoding.key(column.physicalName(), column.type()))
            .collect(Collectors.joining(", "));
    return duck()
            .count(
                "(SELECT 1 FROM ("
                    + scan(parts.ids())
                    + ") GROUP BY "
                    + keys
                    + " HAVING count(*) > 1 LIMIT 1)")
        > 0;
  }

  /** Makes new identity values pass those in some parts. */
  void passIdentities(Parts parts) {
    table
        .identity()
        .ifPresent(
            column -> {
              String extreme =
                  (column.increment() > 0 ? "max(" : "min(") + column.physicalName() + ")";
              if (duck()
                      .value(
                          "SELECT CAST(" + extreme + " AS BIGINT) FROM (" + scan(parts.ids()) + ")",
                          SqlType.BIGINT)
                  instanceof Long value) {
                binder.counters().passIdentity(table, column, value);
              }
            });
  }

  /** Admits a part that has values for the listed columns, adds it, and returns its rows. */
  long insert(List<TableColumn> listed, Part part) {
    admit(part, listed);
    append(Contents.Write.INSERT, part);
    return part.total();
  }

  /** Adds a part to the table, and its rows to any change tables. */
  void append(Contents.Write write, Part part) {
    if (part.total() > 0) {
      transaction().write(table, write, Parts.NONE, Parts.of(part));
      new Capturing(this).inserted(part);
    }
  }

  /** Checks new rows against the keys. SQL Server notes their identities; Fabric needs a reseed. */
  void admit(Part part, List<TableColumn> listed) {
    checkKeys(Parts.NONE, part);
    if (!binder.dialect().isFabric() && listed.stream().anyMatch(TableColumn::isIdentity)) {
      passIdentities(Parts.of(part));
    }
  }

  SqlError nullRefused(TableColumn column) {
    return new SqlError(
        515,
        16,
        2,
        "Cannot insert the value NULL into column '"
            + column.name()
            + "', table '"
            + fullName()
            + "'; column does not allow nulls.");
  }

  String fullName() {
    return binder.dialect().database() + "." + table;
  }

  Parts parts() {
    return transaction().view().contents(table).parts();
  }

  String scan(PartIds parts) {
    return Storage.scan(table, parts, 0);
  }

  Transaction transaction() {
    return binder.transaction();
  }

  Duck duck() {
    return binder.duck();
  }

  private static Expr defaultOf(TableColumn column) {
    return column.expression() == null ? new Expr.Null() : Parser.value(column.expression());
  }

  private static boolean callsFunction(Expr expression) {
    return expression instanceof Expr.Call
        || expression.operands().stream().anyMatch(Target::callsFunction);
  }
}
