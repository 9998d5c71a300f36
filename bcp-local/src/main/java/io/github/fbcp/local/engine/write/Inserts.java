package io.github.fbcp.local.engine.write;

import io.github.fbcp.local.engine.bind.Binder;
import io.github.fbcp.local.engine.bind.Bound;
import io.github.fbcp.local.engine.bind.Field;
import io.github.fbcp.local.engine.bind.Relation;
import io.github.fbcp.local.engine.bind.Scope;
import io.github.fbcp.local.engine.store.Part;
import io.github.fbcp.local.engine.store.Table;
import io.github.fbcp.local.engine.store.TableColumn;
import io.github.fbcp.local.sql.Expr;
import io.github.fbcp.local.sql.Query;
import io.github.fbcp.local.sql.Statement;
import io.github.fbcp.local.type.Conversion;
import io.github.fbcp.local.type.SqlError;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs INSERT, from values or from a query. */
public record Inserts(Binder binder) {
  /** Returns the count of new rows. Only the given table takes explicit identity values. */
  public long insert(Statement.Insert insert, long identityInsertTable) {
    // The query comes first, so that its lock hints are taken before the insert's own lock.
    Query query = insert.query();
    Relation relation = query == null ? null : binder.query(query, Scope.EMPTY);
    Target target = Target.forInsert(insert.table(), binder);
    List<TableColumn> columns = columns(insert, target, target.table().id() == identityInsertTable);
    return query == null || relation == null
        ? insertValues(target, columns, insert.rows())
        : insertQuery(target, columns, query, relation);
  }

  long insertQuery(Target target, List<TableColumn> columns, Query query, Relation relation) {
    checkCount(relation.fields().size(), columns);
    String alias = binder.sources().newAlias();
    List<Field> fields = relation.fieldsOf(alias);
    Map<Integer, Bound> given = new HashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      given.put(columns.get(i).id(), target.stored(fields.get(i).value(), columns.get(i)));
    }
    String values =
        target.selectList(
            column ->
                given.containsKey(column.id()) ? given.get(column.id()) : target.fillerSql(column));
    Part part = target.newPart("SELECT " + values + " FROM " + relation.as(alias), 0);
    target.checkNulls(part);
    if (binder.sources().metDiscarded()) {
      long all =
          target.duck().count(binder.query(query, Scope.EMPTY.countingDiscarded()).as(alias));
      part = new Part(part.id(), part.rows(), Math.max(0, all - part.rows()));
    }
    return target.insert(columns, part);
  }

  private long insertValues(Target target, List<TableColumn> columns, List<List<Expr>> rows) {
    List<@Nullable Object[]> values = new ArrayList<>();
    for (List<Expr> row : rows) {
      checkCount(row.size(), columns);
      values.add(
          IntStream.range(0, row.size())
              .mapToObj(i -> value(row.get(i), columns.get(i), target))
              .toArray());
    }
    try (RowWriter writer = new RowWriter(target, columns)) {
      values.forEach(writer::add);
      return target.insert(columns, writer.finish(0));
    }
  }

  private @Nullable Object value(Expr expression, TableColumn column, Target target) {
    if (expression instanceof Expr.Default) {
      return RowWriter.DEFAULT;
    }
    Bound bound = binder.evaluate(expression);
    Object value = bound.value();
    if (value != null && column.isRowVersion()) {
      throw explicitRowVersion();
    }
    return value == null
        ? null
        : RowWriter.convert(
            value,
            new Conversion(bound.type(), column.type(), Conversion.Mode.STORE),
            column,
            target);
  }

  private List<TableColumn> columns(
      Statement.Insert insert, Target target, boolean identityInsert) {
    Table table = target.table();
    boolean unlisted = insert.columns().isEmpty() && !insert.rows().equals(List.of(List.of()));
    List<TableColumn> columns =
        unlisted
            ? table.storedColumns().stream().filter(column -> !column.isIdentity()).toList()
            : target.columns(insert.columns());
    checkIdentity(target, columns, identityInsert, !unlisted);
    if (insert.query() != null && columns.stream().anyMatch(TableColumn::isRowVersion)) {
      throw explicitRowVersion();
    }
    return columns;
  }

  /** A statement gives identity values exactly when IDENTITY_INSERT is on. */
  static void checkIdentity(
      Target target, List<TableColumn> columns, boolean identityInsert, boolean listed) {
    Table table = target.table();
    boolean explicit = columns.stream().anyMatch(TableColumn::isIdentity);
    if (explicit && !identityInsert) {
      throw new SqlError(
          target.binder().dialect().isFabric() ? 24813 : 544,
          "Cannot insert explicit value for identity column in table '"
              + table.name()
              + "' when IDENTITY_INSERT is set to OFF.");
    }
    if (identityInsert && !explicit) {
      throw new SqlError(
          listed ? 545 : 8101,
          "With IDENTITY_INSERT ON, a column list must name the identity column of table '"
              + table.name()
              + "'.");
    }
  }

  private static SqlError explicitRowVersion() {
    return new SqlError(273, "Cannot insert an explicit value into a timestamp column.");
  }

  private static void checkCount(int values, List<TableColumn> columns) {
    if (values != columns.size()) {
      throw new SqlError(
          213, "Column name or number of supplied values does not match table definition.");
    }
  }
}
