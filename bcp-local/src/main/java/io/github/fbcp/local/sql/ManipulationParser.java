package io.github.fbcp.local.sql;

import io.github.fbcp.local.sql.Token.Form;
import io.github.fbcp.local.type.SqlError;
import java.util.ArrayList;
import java.util.List;

/** Parses SELECT, INSERT, INSERT BULK, UPDATE and DELETE, with any WITH before them. */
record ManipulationParser(Tokens in, QueryParser queries, DefinitionParser definitions) {
  private static final int MAX_INSERTED_ROWS = 1000;

  boolean atStatement() {
    return in.at("WITH")
        || in.at("SELECT")
        || in.at("INSERT")
        || in.at("UPDATE")
        || in.at("DELETE");
  }

  Statement statement() {
    List<Query.Cte> with = queries.with();
    if (in.accept("INSERT", "BULK")) {
      return insertBulk();
    }
    if (in.accept("INSERT")) {
      return insert(with);
    }
    if (in.accept("UPDATE")) {
      Query.Named table = target();
      in.expect("SET");
      return change(with, table, in.commaList(this::assignment));
    }
    if (in.accept("DELETE")) {
      in.accept("FROM");
      return change(with, target(), List.of());
    }
    return new Statement.Select(queries.query(with));
  }

  private Query.Named target() {
    in.refuse("TOP");
    return new Query.Named(in.name(), null, queries.hints());
  }

  private Statement change(
      List<Query.Cte> with, Query.Named table, List<Statement.Assignment> assignments) {
    in.refuse("OUTPUT");
    return new Statement.Change(with, table, assignments, queries.from(), queries.where());
  }

  private Statement.Assignment assignment() {
    Name column = in.name();
    return new Statement.Assignment(
        column.last(), queries.expressions().assigned(new Expr.ColumnName(column)));
  }

  private Statement insert(List<Query.Cte> with) {
    in.accept("INTO");
    Query.Named table = target();
    List<String> columns = in.optionalNames();
    in.refuse("OUTPUT", "EXEC", "EXECUTE");
    if (in.accept("DEFAULT", "VALUES")) {
      return new Statement.Insert(table, columns, List.of(List.of()), null);
    }
    if (!in.accept("VALUES")) {
      return new Statement.Insert(table, columns, List.of(), queries.query(with));
    }
    List<List<Expr>> rows = queries.rows();
    if (rows.size() > MAX_INSERTED_ROWS) {
      throw new SqlError(
          10738,
          15,
          1,
          "The number of row value expressions in the INSERT statement exceeds the maximum allowed number of 1000 row values.");
    }
    return new Statement.Insert(table, columns, rows, null);
  }

  private Statement insertBulk() {
    Name table = in.name();
    List<Statement.ColumnSpec> columns = in.parenthesized(definitions::elements).columns();
    List<String> order = new ArrayList<>();
    List<String> hints =
        in.accept("WITH") ? in.parenthesizedList(() -> bulkHint(order)) : List.of();
    return new Statement.InsertBulk(table, columns, hints, order);
  }

  private String bulkHint(List<String> order) {
    String hint = in.next(Form.WORD).upperCase();
    if (hint.equals("ORDER")) {
      order.addAll(in.parenthesizedList(in::sortedColumn));
    } else if (in.accept("=")) {
      in.next(Form.NUMBER);
    }
    return hint;
  }
}
