package io.github.fbcp.local.engine.bind;

import io.github.fbcp.local.engine.store.Encoding;
import io.github.fbcp.local.sql.Expr;
import io.github.fbcp.local.type.Kind;
import io.github.fbcp.local.type.Numbers;
import io.github.fbcp.local.type.SqlError;
import io.github.fbcp.local.type.SqlType;
import io.github.fbcp.local.type.TypeRules;
import java.util.List;
import java.util.Set;

/** Binds a call of an aggregate or of a window function. */
record Aggregates(Binder binder, Expr.Call call, Scope scope) {
  private static final Set<String> AGGREGATES =
      Set.of("COUNT", "COUNT_BIG", "SUM", "AVG", "MIN", "MAX");
  private static final Set<String> RANKINGS = Set.of("ROW_NUMBER", "RANK", "DENSE_RANK");

  static boolean handles(Expr.Call call) {
    return AGGREGATES.contains(call.function()) || call.over() != null || call.distinct();
  }

  /** Whether an expression makes its query a grouped one. */
  static boolean occurIn(Expr expression) {
    return (expression instanceof Expr.Call call
            && call.over() == null
            && AGGREGATES.contains(call.function()))
        || expression.operands().stream().anyMatch(Aggregates::occurIn);
  }

  Bound bind() {
    String function = call.function();
    if (RANKINGS.contains(function) && call.operands().isEmpty()) {
      if (call.over() == null || call.over().orderBy().isEmpty()) {
        throw new SqlError(
            4112, 15, 1, "The function '" + function + "' must have an OVER clause with ORDER BY.");
      }
      return Bound.of(function + "()" + window(), SqlType.BIGINT, true);
    }
    if (!AGGREGATES.contains(function)) {
      throw SqlError.unsupported(function + " with OVER or DISTINCT");
    }
    if (call.operands().size() != 1) {
      throw new SqlError(174, 15, 1, "The " + function + " function requires 1 argument(s).");
    }
    if (call.over() == null && scope.groups() == null) {
      throw new SqlError(
          147,
          15,
          1,
          "An aggregate may appear only in a select list, HAVING or ORDER BY, and not within another.");
    }
    SqlType countType = function.equals("COUNT") ? SqlType.INT : SqlType.BIGINT;
    if (function.startsWith("COUNT") && call.operands().get(0) instanceof Expr.Star) {
      return Bound.of(aggregate("count", "*"), countType, true);
    }
    Bound value =
        binder.value(call.operands().get(0), call.over() == null ? scope.grouped(null) : scope);
    return switch (function) {
      case "MIN", "MAX" -> extreme(value);
      case "SUM" -> sum(value);
      case "AVG" -> average(value);
      default -> count(value, countType);
    };
  }

  private Bound count(Bound value, SqlType type) {
    return Bound.of(aggregate("count", call.distinct() ? value.key() : value.sql()), type, true);
  }

  private Bound extreme(Bound value) {
    if (value.kind() == Kind.BIT) {
      throw Operations.invalidOperand(value.type(), call.function());
    }
    String sql =
        value.kind().isText()
            ? aggregate("arg_" + call.function(), value.sql() + ", " + value.key())
            : aggregate(call.function(), value.sql());
    return value.withSql(sql).withNullable(true);
  }

  private Bound sum(Bound value) {
    SqlType type =
        switch (value.kind()) {
          case TINYINT, SMALLINT, INT -> SqlType.INT;
          case BIGINT -> SqlType.BIGINT;
          case SMALLMONEY, MONEY -> SqlType.of(Kind.MONEY);
          case DECIMAL, NUMERIC -> widest(value.type().scale());
          case REAL, FLOAT -> SqlType.FLOAT;
          default -> throw Operations.invalidOperand(value.type(), call.function());
        };
    SqlType wide = type.kind().isFloat() ? type : widest(type.scale());
    Bound sum = Bound.of(Encoding.cast(aggregate("sum", value.sql()), wide), wide, true);
    return binder.operations().strict(type, List.of(sum), values -> Numbers.fit(values[0], type));
  }

  private Bound average(Bound value) {
    Bound sum = sum(value);
    SqlType type =
        sum.kind().isDecimalProper() ? widest(Math.max(6, sum.type().scale())) : sum.type();
    return binder
        .operations()
        .strict(
            type,
            List.of(sum, count(value, SqlType.BIGINT)),
            values -> Numbers.calculate('/', values[0], values[1], type));
  }

  private String aggregate(String function, String arguments) {
    return function + "(" + (call.distinct() ? "DISTINCT " : "") + arguments + ")" + window();
  }

  private String window() {
    Expr.Window over = call.over();
    if (over == null) {
      return "";
    }
    List<String> partitions =
        binder.values(over.partitionBy(), scope).stream().map(Bound::key).toList();
    return " OVER ("
        + Queries.clause("PARTITION BY", partitions)
        + Queries.orderBy(over.orderBy(), value -> binder.value(value, scope))
        + ")";
  }

  private static SqlType widest(int scale) {
    return SqlType.decimal(TypeRules.MAX_PRECISION, scale);
  }
}
