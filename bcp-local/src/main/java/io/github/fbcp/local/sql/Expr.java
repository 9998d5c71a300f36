package io.github.fbcp.local.sql;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression: a value or a condition. BETWEEN, IIF and simple CASE arrive spelled out. */
public sealed interface Expr {
  /** The operands, leaving out subqueries. */
  default List<Expr> operands() {
    return List.of();
  }

  record Null() implements Expr {}

  /** The keyword DEFAULT in a list of values. */
  record Default() implements Expr {}

  record Numeral(String digits) implements Expr {}

  record Text(String text, boolean unicode) implements Expr {}

  record Binary(String hex) implements Expr {}

  record Variable(String name) implements Expr {}

  record ColumnName(Name name) implements Expr {}

  /** All the columns of one table, or of every table when the name has no parts. */
  record Star(Name table) implements Expr {}

  record Negate(List<Expr> operands) implements Expr {}

  record Arithmetic(char operator, List<Expr> operands) implements Expr {}

  /** A call of a function, whose name is in upper case. */
  record Call(String function, List<Expr> operands, boolean distinct, @Nullable Window over)
      implements Expr {}

  record Window(List<Expr> partitionBy, List<Query.Order> orderBy) {}

  /** CAST and CONVERT; their TRY_ forms are lenient. */
  record Cast(List<Expr> operands, TypeName type, int style, boolean lenient) implements Expr {}

  record Collate(List<Expr> operands, String collation) implements Expr {}

  /** Its operands are conditions and their results in turn, and last the ELSE. */
  record Case(List<Expr> operands) implements Expr {}

  record Subquery(Query query) implements Expr {}

  record Compare(String operator, List<Expr> operands) implements Expr {}

  /** AND or OR of two or more conditions. */
  record Logical(String operator, List<Expr> operands) implements Expr {}

  record Not(List<Expr> operands) implements Expr {}

  record IsNull(List<Expr> operands) implements Expr {}

  /** Whether the first operand is among the others. */
  record In(List<Expr> operands) implements Expr {}

  record InQuery(List<Expr> operands, Query query) implements Expr {}

  /** The text, the pattern and perhaps an escape character. */
  record Like(List<Expr> operands) implements Expr {}

  record Exists(Query query) implements Expr {}
}
