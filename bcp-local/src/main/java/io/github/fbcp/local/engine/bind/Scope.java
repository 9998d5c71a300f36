package io.github.fbcp.local.engine.bind;

import io.github.fbcp.local.engine.store.Dialect;
import io.github.fbcp.local.sql.Expr;
import io.github.fbcp.local.sql.Name;
import io.github.fbcp.local.sql.Query;
import io.github.fbcp.local.type.SqlError;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The names that an expression can use.
 *
 * @param outer the scope of the enclosing query
 * @param groups the GROUP BY list, possibly empty, where aggregates are allowed; otherwise null
 * @param countsDiscarded whether tables show the rows that were only counted, as rows of NULLs
 */
public record Scope(
    @Nullable Scope outer,
    List<Source> sources,
    List<Query.Cte> ctes,
    @Nullable List<Group> groups,
    boolean countsDiscarded) {
  public static final Scope EMPTY = new Scope(null, List.of(), List.of(), null, false);

  /**
   * An entry of a FROM clause.
   *
   * @param name what the statement calls it
   * @param alias what DuckDB calls it
   */
  public record Source(Query.From entry, String name, String alias, List<Field> fields) {
    Source nullable() {
      return new Source(
          entry,
          name,
          alias,
          fields.stream().map(field -> field.withValue(field.value().withNullable(true))).toList());
    }
  }

  /** An entry of GROUP BY. */
  public record Group(Expr expression, Bound value) {
    /** One of the group's values, which may differ in case or in trailing blanks. */
    Bound representative() {
      return value.withSql("first(" + value.sql() + ")");
    }
  }

  public Scope withCtes(List<Query.Cte> more) {
    return new Scope(
        outer,
        sources,
        Stream.concat(ctes.stream(), more.stream()).toList(),
        groups,
        countsDiscarded);
  }

  public Scope countingDiscarded() {
    return new Scope(outer, sources, ctes, groups, true);
  }

  /** The scope of a query within this one. */
  public Scope inner(List<Source> innerSources) {
    return new Scope(this, innerSources, ctes, null, countsDiscarded);
  }

  Scope grouped(@Nullable List<Group> by) {
    return new Scope(outer, sources, ctes, by, countsDiscarded);
  }

  Field column(Name name, Dialect dialect) {
    List<Field> found =
        fields(name.fromEnd(1), dialect)
            .filter(field -> dialect.same(field.name(), name.last()))
            .toList();
    if (found.size() > 1) {
      throw new SqlError(209, "Ambiguous column name '" + name.last() + "'.");
    }
    if (found.size() == 1) {
      return visible(found.get(0));
    }
    boolean qualified = name.parts().size() > 1;
    if (outer != null && !(qualified && fields(name.fromEnd(1), dialect).findAny().isPresent())) {
      return outer.column(name, dialect);
    }
    throw qualified && outer == null
        ? new SqlError(4104, "The multi-part identifier \"" + name + "\" could not be bound.")
        : new SqlError(207, "Invalid column name '" + name.last() + "'.");
  }

  List<Field> star(Name table, Dialect dialect) {
    List<Field> all = fields(table.last(), dialect).map(this::visible).toList();
    if (all.isEmpty()) {
      throw table.parts().isEmpty()
          ? new SqlError(263, "Must specify table to select from.")
          : new SqlError(
              107,
              15,
              1,
              "The column prefix '"
                  + table
                  + "' does not match with a table name or alias name used in the query.");
    }
    return all;
  }

  private Stream<Field> fields(String table, Dialect dialect) {
    return sources.stream()
        .filter(source -> table.isEmpty() || dialect.same(source.name, table))
        .flatMap(source -> source.fields.stream());
  }

  private Field visible(Field field) {
    if (groups == null) {
      return field;
    }
    return groups.stream()
        .filter(group -> group.value.equals(field.value()))
        .map(group -> field.withValue(group.representative()))
        .findFirst()
        .orElseThrow(
            () ->
                new SqlError(
                    8120,
                    "Column '"
                        + field.name()
                        + "' is invalid in the select list because it is not contained in either an aggregate function or the GROUP BY clause."));
  }
}
