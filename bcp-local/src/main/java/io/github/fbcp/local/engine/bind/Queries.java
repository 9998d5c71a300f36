package io.github.fbcp.local.engine.bind;

import io.github.fbcp.local.engine.bind.Bound.Rank;
import io.github.fbcp.local.sql.Expr;
import io.github.fbcp.local.sql.Query;
import io.github.fbcp.local.type.Conversion;
import io.github.fbcp.local.type.SqlError;
import io.github.fbcp.local.type.SqlType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Binds queries: their select lists, groups, unions and order. */
record Queries(Binder binder) {
  Relation bind(Query query, Scope outer) {
    Scope scope = outer.withCtes(query.with());
    if (query.branches().size() > 1) {
      return union(query, scope);
    }
    Query.Select select = query.branches().get(0);
    Expr limit = select.top() == null ? query.fetch() : select.top();
    return select(select, query.orderBy(), limit(limit, query.offset()), scope);
  }

  Relation bindNested(Query query, Scope outer) {
    Query.Select first = query.branches().get(0);
    if (!query.orderBy().isEmpty() && query.offset() == null && first.top() == null) {
      throw new SqlError(
          1033,
          15,
          1,
          "The ORDER BY clause is invalid in derived tables, subqueries, and common table expressions, unless TOP or OFFSET is also specified.");
    }
    if (first.into() != null || first.items().stream().anyMatch(item -> item.variable() != null)) {
      throw new SqlError(
          102, 15, 1, "Incorrect syntax: a subquery cannot have INTO or assign variables.");
    }
    return binder.nested(() -> bind(query, outer));
  }

  static String clause(String keyword, List<String> entries) {
    return entries.isEmpty() ? "" : " " + keyword + " " + String.join(", ", entries);
  }

  static String orderBy(List<Query.Order> orders, Function<Expr, Bound> resolver) {
    return clause(
        "ORDER BY",
        orders.stream()
            .map(
                order ->
                    resolver.apply(order.value()).key()
                        + (order.descending() ? " DESC NULLS LAST" : " NULLS FIRST"))
            .toList());
  }

  private Relation select(
      Query.Select select, List<Query.Order> orders, String limit, Scope outer) {
    boolean grouped =
        !select.groupBy().isEmpty()
            || select.having() != null
            || select.items().stream().map(Query.Item::value).anyMatch(Aggregates::occurIn);
    Scope around = grouped ? outer.countingDiscarded() : outer;
    Sources.Clause from = binder.sources().from(select.from(), around);
    Scope rows = around.inner(from.sources());
    List<Scope.Group> groups =
        select.groupBy().stream().map(by -> new Scope.Group(by, binder.value(by, rows))).toList();
    Scope scope = grouped ? rows.grouped(groups) : rows;

    List<Field> fields = new ArrayList<>();
    Map<Expr, Bound> selected = new HashMap<>();
    for (Query.Item item : select.items()) {
      fields.addAll(fields(item, scope));
      if (!orders.isEmpty()) {
        selected.put(item.value(), fields.get(fields.size() - 1).value());
      }
    }
    String rest =
        from.sql()
            + (select.where() == null ? "" : " WHERE " + binder.condition(select.where(), rows))
            + clause("GROUP BY", groups.stream().map(group -> group.value().key()).toList())
            + (select.having() == null ? "" : " HAVING " + binder.condition(select.having(), scope))
            + orderBy(
                orders,
                order ->
                    output(order, fields)
                        .or(() -> Optional.ofNullable(selected.get(order)))
                        .orElseGet(() -> sortable(binder.value(order, scope), select, fields)))
            + limit;
    boolean constant =
        rest.isEmpty() && fields.stream().allMatch(field -> field.value().isConstant());
    return new Relation(selectList(fields, select.distinct()) + rest, fields, constant);
  }

  private List<Field> fields(Query.Item item, Scope scope) {
    if (item.value() instanceof Expr.Star star) {
      return scope.star(star.table(), binder.dialect());
    }
    if (item.value() instanceof Expr.ColumnName column) {
      Field field = scope.column(column.name(), binder.dialect());
      return List.of(
          new Field(
              Objects.requireNonNullElse(item.alias(), column.name().last()),
              field.value(),
              field.origin()));
    }
    return List.of(
        new Field(
            Objects.requireNonNullElse(item.alias(), ""), binder.value(item.value(), scope), null));
  }

  private Relation union(Query query, Scope scope) {
    List<Relation> branches =
        query.branches().stream()
            .map(branch -> select(branch, List.of(), limit(branch.top(), null), scope))
            .toList();
    List<Field> first = branches.get(0).fields();
    if (branches.stream().anyMatch(branch -> branch.fields().size() != first.size())) {
      throw new SqlError(
          205,
          "All queries combined using a UNION operator must have an equal number of expressions in their target lists.");
    }
    String alias = binder.sources().newAlias();
    List<Field> fields = new ArrayList<>();
    for (int i = 0; i < first.size(); i++) {
      int index = i;
      List<Bound> values =
          branches.stream().map(branch -> branch.fields().get(index).value()).toList();
      boolean untyped = values.stream().allMatch(value -> value.rank() == Rank.UNTYPED);
      Bound value =
          Bound.of(
              alias + "." + Relation.output(i),
              binder.operations().commonType(values),
              values.stream().anyMatch(Bound::nullable));
      fields.add(
          new Field(
              first.get(i).name(),
              value.withRank(untyped ? Rank.UNTYPED : Operations.strongest(values)),
              null));
    }
    String all =
        branches.stream()
            .map(branch -> converted(branch, fields))
            .collect(Collectors.joining(" UNION ALL "));
    String order =
        orderBy(
            query.orderBy(),
            value ->
                output(value, fields)
                    .orElseThrow(
                        () ->
                            new SqlError(
                                104,
                                "ORDER BY items must appear in the select list if the statement contains a UNION operator.")));
    return new Relation(
        selectList(fields, query.distinct())
            + " FROM ("
            + all
            + ") AS "
            + alias
            + order
            + limit(query.fetch(), query.offset()),
        fields,
        false);
  }

  /** A branch of a union, in the union's types. */
  private String converted(Relation branch, List<Field> union) {
    String alias = binder.sources().newAlias();
    List<Field> fields =
        new ArrayList<>(branch.constant() ? branch.fields() : branch.fieldsOf(alias));
    for (int i = 0; i < fields.size(); i++) {
      fields.set(
          i,
          fields
              .get(i)
              .withValue(
                  binder
                      .operations()
                      .implicit(fields.get(i).value(), union.get(i).value().type())));
    }
    return selectList(fields, false) + (branch.constant() ? "" : " FROM " + branch.as(alias));
  }

  /** The entry of the select list that ORDER BY means by a position or a bare name. */
  private Optional<Bound> output(Expr order, List<Field> fields) {
    if (order instanceof Expr.Numeral numeral) {
      if (Types.numeral(numeral.digits()).value() instanceof Long position
          && position >= 1
          && position <= fields.size()) {
        return Optional.of(fields.get(position.intValue() - 1).value());
      }
      throw new SqlError(
          108,
          "The ORDER BY position number "
              + numeral.digits()
              + " is out of range of the number of items in the select list.");
    }
    return order instanceof Expr.ColumnName column && column.name().parts().size() == 1
        ? fields.stream()
            .filter(field -> binder.dialect().same(field.name(), column.name().last()))
            .map(Field::value)
            .findFirst()
        : Optional.empty();
  }

  private static Bound sortable(Bound value, Query.Select select, List<Field> fields) {
    if (select.distinct() && fields.stream().noneMatch(field -> field.value().equals(value))) {
      throw new SqlError(
          145,
          15,
          1,
          "ORDER BY items must appear in the select list if SELECT DISTINCT is specified.");
    }
    return value;
  }

  private String limit(@Nullable Expr count, @Nullable Expr offset) {
    return (count == null ? "" : " LIMIT " + rowCount(count))
        + (offset == null ? "" : " OFFSET " + rowCount(offset));
  }

  private long rowCount(Expr expression) {
    if (binder.evaluate(expression, SqlType.BIGINT, Conversion.Mode.IMPLICIT) instanceof Long count
        && count >= 0) {
      // DuckDB refuses a limit near the largest bigint.
      return Math.min(count, 1L << 60);
    }
    throw new SqlError(1014, 15, 1, "A TOP, OFFSET or FETCH clause contains an invalid value.");
  }

  private static String selectList(List<Field> fields, boolean distinct) {
    String keys =
        distinct
            ? fields.stream()
                .map(field -> field.value().key())
                .collect(Collectors.joining(", ", "DISTINCT ON (", ") "))
            : "";
    return IntStream.range(0, fields.size())
        .mapToObj(i -> fields.get(i).value().sql() + " AS " + Relation.output(i))
        .collect(Collectors.joining(", ", "SELECT " + keys, ""));
  }
}
