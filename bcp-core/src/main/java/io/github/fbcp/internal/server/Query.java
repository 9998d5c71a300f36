package io.github.fbcp.internal.server;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** A SELECT that can {@linkplain Session#ask share a round trip}, and then holds its answer. */
public final class Query<R> {
  private final String sql;
  private final List<?> rows;
  private final Session.RowMapper<?> collector;
  private final Supplier<R> answer;

  private Query(String sql, List<?> rows, Session.RowMapper<?> collector, Supplier<R> answer) {
    this.sql = sql;
    this.rows = rows;
    this.collector = collector;
    this.answer = answer;
  }

  public static <T, R> Query<R> of(
      String sql, Session.RowMapper<T> mapper, Function<List<T>, R> answer) {
    List<T> rows = new ArrayList<>();
    return new Query<>(sql, rows, row -> rows.add(mapper.map(row)), () -> answer.apply(rows));
  }

  /** The same query with statements before it, which must select nothing. Both hold the answer. */
  public Query<R> after(String statements) {
    return new Query<>(statements + sql, rows, collector, answer);
  }

  /** The answer to the rows that came last, or to none. */
  public R answer() {
    return answer.get();
  }

  String sql() {
    return sql;
  }

  Session.RowMapper<?> collector() {
    return collector;
  }

  void forget() {
    rows.clear();
  }
}
