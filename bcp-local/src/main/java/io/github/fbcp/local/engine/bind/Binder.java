package io.github.fbcp.local.engine.bind;

import io.github.fbcp.local.engine.bind.Bound.Rank;
import io.github.fbcp.local.engine.store.Counters;
import io.github.fbcp.local.engine.store.Dialect;
import io.github.fbcp.local.engine.store.Duck;
import io.github.fbcp.local.engine.store.Transaction;
import io.github.fbcp.local.sql.Expr;
import io.github.fbcp.local.sql.Query;
import io.github.fbcp.local.type.Collation;
import io.github.fbcp.local.type.Conversion.Mode;
import io.github.fbcp.local.type.SqlError;
import io.github.fbcp.local.type.SqlType;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Binds the expressions of one statement, and leads to its queries and tables. */
public final class Binder {
  /** A CTE is bound anew at each mention, which nesting could multiply. */
  private static final int MAX_NODES = 2_000_000;

  private static final int MAX_QUERY_DEPTH = 32;

  private final Environment environment;
  private final Operations operations;
  private final Sources sources;
  private int nodes;
  private int depth;

  public Binder(Environment environment) {
    this.environment = environment;
    this.operations = new Operations(environment.duck(), environment.dialect().collation());
    this.sources = new Sources(this);
  }

  public Operations operations() {
    return operations;
  }

  public Sources sources() {
    return sources;
  }

  public Relation query(Query query, Scope scope) {
    return new Queries(this).bind(query, scope);
  }

  /** DuckDB SQL for a condition. */
  public String condition(Expr condition, Scope scope) {
    return new Conditions(this, scope).bind(condition);
  }

  /** Computes an expression that belongs to no query. */
  public Bound evaluate(Expr expression) {
    return evaluate(value(expression, Scope.EMPTY));
  }

  /** Computes an expression that belongs to no query, as a value of the given type. */
  public @Nullable Object evaluate(Expr expression, SqlType type, Mode mode) {
    return evaluate(operations.convert(value(expression, Scope.EMPTY), type, mode)).value();
  }

  /** Computes a condition that belongs to no query. */
  public boolean holds(Expr condition) {
    String sql = condition(condition, Scope.EMPTY);
    return Conditions.isSettled(sql)
        ? Boolean.parseBoolean(sql)
        : environment.duck().value("SELECT 1::BIGINT WHERE " + sql, SqlType.INT) != null;
  }

  public Bound value(Expr expression, Scope scope) {
    if (++nodes > MAX_NODES) {
      throw SqlError.tooComplex();
    }
    for (Scope.Group group : Objects.requireNonNullElse(scope.groups(), List.<Scope.Group>of())) {
      if (group.expression().equals(expression)) {
        return group.representative();
      }
    }
    if (expression instanceof Expr.ColumnName column) {
      return scope.column(column.name(), dialect()).value();
    }
    if (expression instanceof Expr.Call call) {
      return Aggregates.handles(call)
          ? new Aggregates(this, call, scope).bind()
          : new Functions(this, call.function(), values(call.operands(), scope)).bind(scope);
    }
    if (expression instanceof Expr.Arithmetic arithmetic) {
      List<Bound> operands = values(arithmetic.operands(), scope);
      return operations.arithmetic(arithmetic.operator(), operands.get(0), operands.get(1));
    }
    if (expression instanceof Expr.Negate negate) {
      return operations.negate(value(negate.operands().get(0), scope));
    }
    if (expression instanceof Expr.Cast cast) {
      Bound value = value(cast.operands().get(0), scope);
      SqlType type = Types.resolve(cast.type(), operations.collation(List.of(value)), 30);
      return operations
          .convert(value, type, Mode.EXPLICIT, cast.style(), cast.lenient())
          .withNullable(true);
    }
    if (expression instanceof Expr.Collate collate) {
      return collate(value(collate.operands().get(0), scope), collate.collation());
    }
    if (expression instanceof Expr.Case choice) {
      return choice(choice.operands(), scope);
    }
    if (expression instanceof Expr.Subquery subquery) {
      Relation relation = singleColumn(subquery.query(), scope);
      return relation
          .fields()
          .get(0)
          .value()
          .withSql("(" + relation.sql() + ")")
          .withNullable(true);
    }
    return leaf(expression);
  }

  List<Bound> values(List<Expr> expressions, Scope scope) {
    return expressions.stream().map(expression -> value(expression, scope)).toList();
  }

  Relation singleColumn(Query query, Scope scope) {
    Relation relation = new Queries(this).bindNested(query, scope);
    if (relation.fields().size() != 1) {
      throw new SqlError(
          116,
          "Only one expression can be specified in the select list when the subquery is not introduced with EXISTS.");
    }
    return relation;
  }

  /** Binds a query within another. The parser cannot see how deep a chain of CTEs goes. */
  Relation nested(Supplier<Relation> query) {
    if (++depth > MAX_QUERY_DEPTH) {
      throw new SqlError(
          191,
          15,
          1,
          "Queries are nested too deeply. The limit is " + MAX_QUERY_DEPTH + " levels.");
    }
    Relation relation = query.get();
    depth--;
    return relation;
  }

  public Environment environment() {
    return environment;
  }

  public Transaction transaction() {
    return environment.transaction();
  }

  public Duck duck() {
    return environment.duck();
  }

  public Counters counters() {
    return environment.counters();
  }

  public boolean isOwner() {
    return environment.isOwner();
  }

  public Dialect dialect() {
    return environment.dialect();
  }

  private Bound evaluate(Bound value) {
    return value.isConstant()
        ? value
        : Bound.constant(
            environment.duck().value("SELECT " + value.sql(), value.type()), value.type());
  }

  private Bound leaf(Expr expression) {
    if (expression instanceof Expr.Numeral numeral) {
      return Types.numeral(numeral.digits());
    }
    if (expression instanceof Expr.Text text) {
      return Types.text(text.text(), text.unicode(), dialect().collation());
    }
    if (expression instanceof Expr.Binary binary) {
      return Types.binary(binary.hex());
    }
    if (expression instanceof Expr.Variable variable) {
      return environment.variable(variable.name());
    }
    if (expression instanceof Expr.Null) {
      return Bound.NULL;
    }
    throw new SqlError(
        102, 15, 1, "Incorrect syntax: a value is expected, not a condition, * or DEFAULT.");
  }

  private Bound collate(Bound value, String name) {
    Types.checkCollatable(value.kind());
    Collation collation =
        name.equalsIgnoreCase("DATABASE_DEFAULT")
            ? dialect().collation()
            : Types.collation(name, dialect());
    return operations
        .implicit(value, SqlType.text(value.kind(), value.type().length(), collation))
        .withRank(Rank.EXPLICIT);
  }

  private Bound choice(List<Expr> operands, Scope scope) {
    int branches = operands.size() / 2;
    List<Bound> results =
        operations.unify(
            IntStream.rangeClosed(0, branches)
                .mapToObj(i -> value(operands.get(Math.min(2 * i + 1, 2 * branches)), scope))
                .toList());
    StringBuilder sql = new StringBuilder("CASE");
    for (int i = 0; i < branches; i++) {
      sql.append(" WHEN ")
          .append(condition(operands.get(2 * i), scope))
          .append(" THEN ")
          .append(results.get(i).sql());
    }
    sql.append(" ELSE ").append(results.get(branches).sql()).append(" END");
    return Bound.of(
            sql.toString(), results.get(0).type(), results.stream().anyMatch(Bound::nullable))
        .withRank(Operations.strongest(results));
  }
}
