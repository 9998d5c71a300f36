package io.github.fbcp.local.engine.bind;

import io.github.fbcp.local.sql.Expr;
import io.github.fbcp.local.type.Kind;
import io.github.fbcp.local.type.Numbers;
import io.github.fbcp.local.type.SqlError;
import io.github.fbcp.local.type.SqlType;
import io.github.fbcp.local.type.Texts;
import io.github.fbcp.local.type.TypeRules;
import java.util.List;
import java.util.stream.Collectors;

/** Binds conditions to boolean DuckDB SQL. */
record Conditions(Binder binder, Scope scope) {
  String bind(Expr condition) {
    List<Expr> operands = condition.operands();
    if (condition instanceof Expr.Logical logical) {
      return operands.stream()
          .map(operand -> binder.condition(operand, scope))
          .collect(Collectors.joining(" " + logical.operator() + " ", "(", ")"));
    }
    if (condition instanceof Expr.Not) {
      String sql = binder.condition(operands.get(0), scope);
      return isSettled(sql) ? String.valueOf(!Boolean.parseBoolean(sql)) : "(NOT " + sql + ")";
    }
    if (condition instanceof Expr.Exists exists) {
      return "EXISTS ("
          + new Queries(binder).bindNested(exists.query(), scope.countingDiscarded()).sql()
          + ")";
    }
    List<Bound> values = binder.values(operands, scope);
    if (condition instanceof Expr.Compare compare) {
      return compare(values.get(0), compare.operator(), values.get(1));
    }
    if (condition instanceof Expr.IsNull) {
      Bound value = values.get(0);
      return value.isConstant()
          ? String.valueOf(value.value() == null)
          : "(" + value.sql() + " IS NULL)";
    }
    if (condition instanceof Expr.In) {
      List<String> keys = binder.operations().keys(values);
      return "(" + keys.get(0) + " IN (" + String.join(", ", keys.subList(1, keys.size())) + "))";
    }
    if (condition instanceof Expr.InQuery in) {
      Relation relation = binder.singleColumn(in.query(), scope);
      String alias = binder.sources().newAlias();
      List<String> keys =
          binder.operations().keys(List.of(values.get(0), relation.fieldsOf(alias).get(0).value()));
      return "("
          + keys.get(0)
          + " IN (SELECT "
          + keys.get(1)
          + " FROM "
          + relation.as(alias)
          + "))";
    }
    if (condition instanceof Expr.Like) {
      return like(values.stream().map(binder.operations()::text).toList());
    }
    throw new SqlError(
        4145,
        15,
        1,
        "An expression of non-boolean type specified in a context where a condition is expected.");
  }

  /** Whether a condition needs no query. Clients ask for @@TRANCOUNT before every statement. */
  static boolean isSettled(String sql) {
    return sql.equals("true") || sql.equals("false");
  }

  String compare(Bound left, String operator, Bound right) {
    if (left.kind() == Kind.INT
        && right.kind() == Kind.INT
        && left.value() instanceof Long x
        && right.value() instanceof Long y
        && (operator.equals("=") || operator.equals(">"))) {
      return String.valueOf(operator.equals("=") ? x.equals(y) : x > y);
    }
    SqlType a = left.type();
    SqlType b = right.type();
    int digits =
        Math.max(TypeRules.wholeDigits(a), TypeRules.wholeDigits(b))
            + Math.max(a.scale(), b.scale());
    if (TypeRules.isExact(a) && TypeRules.isExact(b) && digits > TypeRules.MAX_PRECISION) {
      // No decimal type holds both.
      Bound order =
          binder
              .operations()
              .strict(
                  SqlType.INT,
                  List.of(left, right),
                  values -> (long) Numbers.exact(values[0]).compareTo(Numbers.exact(values[1])));
      return "(" + order.sql() + " " + operator + " 0)";
    }
    List<String> keys = binder.operations().keys(List.of(left, right));
    return "(" + keys.get(0) + " " + operator + " " + keys.get(1) + ")";
  }

  private String like(List<Bound> texts) {
    boolean ignoreCase = binder.operations().collation(texts).ignoresCase();
    boolean unicode = texts.stream().anyMatch(text -> text.kind().isUnicode());
    Bound matches =
        binder
            .operations()
            .strict(
                SqlType.BIT,
                texts,
                values -> {
                  LikePattern pattern =
                      new LikePattern(
                          (String) values[1],
                          values.length > 2 ? (String) values[2] : "",
                          ignoreCase);
                  String text = (String) values[0];
                  return pattern.matches(text)
                      || (!unicode && pattern.matches(Texts.withoutTrailingBlanks(text)));
                });
    return "(" + matches.sql() + " = 1)";
  }
}
