package io.github.fbcp.local.sql;

import io.github.fbcp.local.sql.Token.Form;
import io.github.fbcp.local.type.SqlError;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Parses queries and their clauses. */
final class QueryParser {
  private final Tokens in;
  private final ExpressionParser expressions;

  QueryParser(Tokens in) {
    this.in = in;
    this.expressions = new ExpressionParser(in, this);
  }

  ExpressionParser expressions() {
    return expressions;
  }

  Query query() {
    return in.nested(() -> query(List.of()));
  }

  Query query(List<Query.Cte> with) {
    List<Query.Select> branches = new ArrayList<>(List.of(select()));
    boolean distinct = in.at("UNION") && !in.at("UNION", "ALL");
    while (in.accept("UNION")) {
      if (in.accept("ALL") == distinct) {
        throw SqlError.unsupported("UNION and UNION ALL in one query");
      }
      branches.add(select());
    }
    List<Query.Order> orderBy = orderBy();
    Expr offset = !orderBy.isEmpty() && in.accept("OFFSET") ? rowCount() : null;
    Expr fetch = null;
    if (offset != null && (in.accept("FETCH", "NEXT") || in.accept("FETCH", "FIRST"))) {
      fetch = rowCount();
      in.expect("ONLY");
    }
    in.refuse("EXCEPT", "INTERSECT", "FOR", "OPTION", "LIMIT");
    return new Query(with, branches, distinct, orderBy, offset, fetch);
  }

  List<Query.Cte> with() {
    return in.accept("WITH") ? in.commaList(this::cte) : List.of();
  }

  List<Query.Order> orderBy() {
    return in.accept("ORDER", "BY")
        ? in.commaList(
            () -> new Query.Order(expressions.value(), !in.accept("ASC") && in.accept("DESC")))
        : List.of();
  }

  Query.@Nullable From from() {
    return in.accept("FROM") ? products(joins(source())) : null;
  }

  @Nullable Expr where() {
    return in.accept("WHERE") ? expressions.condition() : null;
  }

  List<String> hints() {
    return in.at("WITH", "(") && in.accept("WITH")
        ? in.parenthesizedList(() -> in.next(Form.WORD).upperCase())
        : List.of();
  }

  List<List<Expr>> rows() {
    return in.commaList(() -> in.parenthesizedList(expressions::value));
  }

  private Query.Cte cte() {
    String name = in.identifier();
    List<String> columns = in.optionalNames();
    in.expect("AS");
    return new Query.Cte(name, columns, in.parenthesized(this::query));
  }

  private Expr rowCount() {
    Expr count = expressions.value();
    in.expect(in.at("ROW") ? "ROW" : "ROWS");
    return count;
  }

  private Query.Select select() {
    in.expect("SELECT");
    boolean distinct = !in.accept("ALL") && in.accept("DISTINCT");
    Expr top = null;
    if (in.accept("TOP")) {
      top =
          in.at("(")
              ? in.parenthesized(expressions::value)
              : new Expr.Numeral(in.next(Form.NUMBER).text());
      in.refuse("PERCENT", "WITH");
    }
    List<Query.Item> items = in.commaList(this::item);
    Name into = in.accept("INTO") ? in.name() : null;
    Query.From from = from();
    Expr where = where();
    List<Expr> groupBy = in.accept("GROUP", "BY") ? in.commaList(expressions::value) : List.of();
    Expr having = in.accept("HAVING") ? expressions.condition() : null;
    return new Query.Select(distinct, top, items, into, from, where, groupBy, having);
  }

  private Query.Item item() {
    if (in.accept("*")) {
      return new Query.Item(new Expr.Star(new Name(List.of())), null, null);
    }
    if (in.peek(1).is("=")) {
      boolean variable = in.peek().form() == Form.VARIABLE;
      String name = variable ? in.next().text() : in.identifier();
      in.expect("=");
      return new Query.Item(expressions.value(), variable ? null : name, variable ? name : null);
    }
    return new Query.Item(expressions.value(), alias(), null);
  }

  private @Nullable String alias() {
    boolean announced = in.accept("AS");
    if (in.peek().form() == Form.STRING) {
      return in.next().text();
    }
    return announced || in.atIdentifier() ? in.identifier() : null;
  }

  private Query.From products(Query.From left) {
    return in.accept(",")
        ? in.nested(() -> products(new Query.Join("CROSS", left, joins(source()), null)))
        : left;
  }

  private Query.From joins(Query.From left) {
    if (in.peek(1).is("APPLY")) {
      throw SqlError.unsupported("APPLY");
    }
    in.refuse("PIVOT", "UNPIVOT", "TABLESAMPLE");
    for (String kind : List.of("INNER", "LEFT", "RIGHT", "FULL", "CROSS")) {
      if (in.accept("JOIN") || in.accept(kind, "JOIN") || in.accept(kind, "OUTER", "JOIN")) {
        Query.From right = source();
        Expr on = kind.equals("CROSS") ? null : joinCondition();
        return in.nested(() -> joins(new Query.Join(kind, left, right, on)));
      }
    }
    return left;
  }

  private Expr joinCondition() {
    in.expect("ON");
    return expressions.condition();
  }

  private Query.From source() {
    if (in.at("(")) {
      Query query = in.parenthesized(() -> in.accept("VALUES") ? Query.ofRows(rows()) : query());
      String alias = alias();
      if (alias == null) {
        throw in.syntaxError();
      }
      return new Query.Derived(query, alias, in.optionalNames());
    }
    Name name = in.name();
    if (in.at("(") && name.fromEnd(1).equalsIgnoreCase("cdc")) {
      List<Expr> arguments = in.parenthesizedList(expressions::value);
      return new Query.Call(name, arguments, Objects.requireNonNullElse(alias(), name.last()));
    } else if (in.at("(")) {
      throw SqlError.unsupported("the table function " + name);
    }
    return new Query.Named(name, alias(), hints());
  }
}
