package io.github.fbcp.local.sql;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One SELECT, or the union of several.
 *
 * @param distinct whether the branches are joined by UNION, and not by UNION ALL
 */
public record Query(
    List<Cte> with,
    List<Select> branches,
    boolean distinct,
    List<Order> orderBy,
    @Nullable Expr offset,
    @Nullable Expr fetch) {

  /** The rows of a VALUES list. */
  static Query ofRows(List<List<Expr>> rows) {
    List<Select> branches = new ArrayList<>();
    for (List<Expr> row : rows) {
      List<Item> items = row.stream().map(value -> new Item(value, null, null)).toList();
      branches.add(new Select(false, null, items, null, null, null, List.of(), null));
    }
    return new Query(List.of(), branches, false, List.of(), null, null);
  }

  public record Cte(String name, List<String> columns, Query query) {}

  public record Select(
      boolean distinct,
      @Nullable Expr top,
      List<Item> items,
      @Nullable Name into,
      @Nullable From from,
      @Nullable Expr where,
      List<Expr> groupBy,
      @Nullable Expr having) {}

  /** An entry of the select list, which may assign to a variable. */
  public record Item(Expr value, @Nullable String alias, @Nullable String variable) {}

  public record Order(Expr value, boolean descending) {}

  /** What a FROM clause reads. */
  public sealed interface From {}

  /** A table, a catalog view or a CTE. Hints are in upper case. */
  public record Named(Name name, @Nullable String alias, List<String> hints) implements From {}

  /** A table function. */
  public record Call(Name name, List<Expr> arguments, String alias) implements From {}

  public record Derived(Query query, String alias, List<String> columns) implements From {}

  /** An INNER, LEFT, RIGHT, FULL or CROSS join. */
  public record Join(String kind, From left, From right, @Nullable Expr on) implements From {}
}
