package io.github.fbcp.local.sql;

import io.github.fbcp.local.sql.Token.Form;
import io.github.fbcp.local.type.SqlError;
import io.github.fbcp.local.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;

/** Parses values and conditions. */
final class ExpressionParser {
  private static final List<String> COMPARISONS = List.of("=", "<>", "!=", "<", "<=", ">", ">=");
  private static final Set<String> CASTS = Set.of("CAST", "TRY_CAST", "CONVERT", "TRY_CONVERT");

  private static final int MAX_REPEATED_TERMS = 200_000;

  private final Tokens in;
  private final QueryParser queries;
  private int terms;
  private int repeatedTerms;

  ExpressionParser(Tokens in, QueryParser queries) {
    this.in = in;
    this.queries = queries;
  }

  Expr condition() {
    return logical("OR", () -> logical("AND", this::negation));
  }

  Expr value() {
    return in.nested(() -> chain(product(), "+-", this::product));
  }

  Expr valueAfter(String word) {
    in.expect(word);
    return value();
  }

  /** The new value that =, += or -= gives to a column or a variable. */
  Expr assigned(Expr target) {
    if (in.at("+=") || in.at("-=")) {
      return new Expr.Arithmetic(in.next().text().charAt(0), List.of(target, value()));
    }
    return valueAfter("=");
  }

  TypeName type() {
    String name = in.accept("DOUBLE", "PRECISION") ? "float" : in.identifier();
    List<Integer> arguments =
        in.at("(")
            ? in.parenthesizedList(() -> in.accept("MAX") ? SqlType.MAX : smallNumber())
            : List.of();
    return new TypeName(name.toLowerCase(Locale.ROOT), arguments);
  }

  private int smallNumber() {
    if (in.at("-")) {
      throw in.syntaxError();
    }
    return (int) Math.min(Integer.MAX_VALUE, in.integer());
  }

  private Expr logical(String operator, Supplier<Expr> operand) {
    List<Expr> operands = new ArrayList<>();
    do {
      operands.add(operand.get());
    } while (in.accept(operator));
    return operands.size() == 1 ? operands.get(0) : new Expr.Logical(operator, operands);
  }

  private Expr negation() {
    if (in.accept("NOT")) {
      return notIf(true, in.nested(this::negation));
    }
    if (in.accept("EXISTS")) {
      return new Expr.Exists(in.parenthesized(queries::query));
    }
    int termsBefore = terms;
    Expr left = value();
    for (String operator : COMPARISONS) {
      if (in.accept(operator)) {
        in.refuse("ALL", "ANY", "SOME");
        return compare(operator, left, value());
      }
    }
    if (in.accept("IS")) {
      boolean not = in.accept("NOT");
      in.expect("NULL");
      return notIf(not, new Expr.IsNull(List.of(left)));
    }
    boolean not = in.accept("NOT");
    if (in.accept("BETWEEN")) {
      repeat(terms - termsBefore);
      Expr lower = compare(">=", left, value());
      in.expect("AND");
      return notIf(not, new Expr.Logical("AND", List.of(lower, compare("<=", left, value()))));
    }
    if (in.accept("LIKE")) {
      Expr pattern = value();
      return notIf(
          not,
          new Expr.Like(
              in.accept("ESCAPE") ? List.of(left, pattern, value()) : List.of(left, pattern)));
    }
    if (in.accept("IN")) {
      return notIf(not, membership(left));
    }
    if (not) {
      throw in.syntaxError();
    }
    return left;
  }

  private Expr membership(Expr value) {
    if (in.at("(", "SELECT")) {
      return new Expr.InQuery(List.of(value), in.parenthesized(queries::query));
    }
    List<Expr> operands = in.parenthesizedList(this::value);
    operands.add(0, value);
    return new Expr.In(operands);
  }

  private Expr product() {
    return chain(signed(), "*/%", this::signed);
  }

  /** Each operator deepens the tree, so each counts as a level of nesting. */
  private Expr chain(Expr left, String operators, Supplier<Expr> operand) {
    in.refuse("&", "|", "^");
    if (in.peek().form() != Form.SYMBOL
        || in.peek().text().length() != 1
        || !operators.contains(in.peek().text())) {
      return left;
    }
    char operator = in.next().text().charAt(0);
    return in.nested(
        () ->
            chain(new Expr.Arithmetic(operator, List.of(left, operand.get())), operators, operand));
  }

  private Expr signed() {
    if (in.accept("-")) {
      return new Expr.Negate(List.of(in.nested(this::signed)));
    }
    if (in.accept("+")) {
      return in.nested(this::signed);
    }
    terms++;
    Expr value = primary();
    return in.accept("COLLATE") ? new Expr.Collate(List.of(value), in.identifier()) : value;
  }

  private Expr primary() {
    return switch (in.peek().form()) {
      case NUMBER -> new Expr.Numeral(in.next().text());
      case STRING -> new Expr.Text(in.next().text(), false);
      case UNICODE_STRING -> new Expr.Text(in.next().text(), true);
      case BINARY -> new Expr.Binary(in.next().text());
      case VARIABLE -> new Expr.Variable(in.next().text());
      case SYMBOL, END ->
          in.at("(", "SELECT")
              ? new Expr.Subquery(in.parenthesized(queries::query))
              : in.parenthesized(this::condition);
      case WORD, QUOTED_NAME -> word();
    };
  }

  private Expr word() {
    if (in.accept("NULL")) {
      return new Expr.Null();
    }
    if (in.accept("DEFAULT")) {
      return new Expr.Default();
    }
    if (in.accept("CURRENT_TIMESTAMP")) {
      return new Expr.Call("GETDATE", List.of(), false, null);
    }
    if (in.accept("CASE")) {
      return choice();
    }
    if (in.peek().form() == Form.WORD
        && in.peek(1).is("(")
        && (in.atIdentifier() || in.at("LEFT") || in.at("RIGHT") || in.at("CONVERT"))) {
      String function = in.next().upperCase();
      return CASTS.contains(function) ? in.parenthesized(() -> cast(function)) : call(function);
    }
    Name name = in.name();
    if (in.at("(") && name.fromEnd(1).equalsIgnoreCase("sys")) {
      return call("SYS." + name.last().toUpperCase(Locale.ROOT));
    } else if (in.at("(")) {
      throw SqlError.unsupported("the function " + name);
    }
    return in.accept(".", "*") ? new Expr.Star(name) : new Expr.ColumnName(name);
  }

  private Expr choice() {
    int termsBefore = terms;
    Expr subject = in.at("WHEN") ? null : value();
    int subjectTerms = terms - termsBefore;
    List<Expr> operands = new ArrayList<>();
    do {
      in.expect("WHEN");
      repeat(operands.isEmpty() ? 0 : subjectTerms);
      operands.add(subject == null ? condition() : compare("=", subject, value()));
      in.expect("THEN");
      operands.add(value());
    } while (in.at("WHEN"));
    operands.add(in.accept("ELSE") ? value() : new Expr.Null());
    in.expect("END");
    return new Expr.Case(operands);
  }

  /** Accounts for an operand that is spelled out once more, which nesting could multiply. */
  private void repeat(int count) {
    terms += count;
    repeatedTerms += count;
    if (repeatedTerms > MAX_REPEATED_TERMS) {
      throw SqlError.tooComplex();
    }
  }

  private Expr cast(String function) {
    boolean lenient = function.startsWith("TRY_");
    if (function.endsWith("CAST")) {
      Expr value = value();
      in.expect("AS");
      return new Expr.Cast(List.of(value), type(), 0, lenient);
    }
    TypeName type = type();
    in.expect(",");
    return new Expr.Cast(List.of(value()), type, in.accept(",") ? smallNumber() : 0, lenient);
  }

  private Expr call(String function) {
    in.expect("(");
    boolean distinct = in.accept("DISTINCT");
    List<Expr> operands = new ArrayList<>();
    if (in.accept("*")) {
      operands.add(new Expr.Star(new Name(List.of())));
    } else if (!in.at(")")) {
      operands = in.commaList(this::condition);
    }
    in.expect(")");
    if (function.equals("IIF") && operands.size() == 3) {
      return new Expr.Case(operands);
    }
    if (function.matches("DATE(ADD|DIFF|DIFF_BIG|PART)")
        && !operands.isEmpty()
        && operands.get(0) instanceof Expr.ColumnName unit) {
      operands.set(0, new Expr.Text(unit.name().toString(), false));
    }
    return new Expr.Call(
        function, operands, distinct, in.accept("OVER") ? in.parenthesized(this::window) : null);
  }

  private Expr.Window window() {
    List<Expr> partitionBy = in.accept("PARTITION", "BY") ? in.commaList(this::value) : List.of();
    List<Query.Order> orderBy = queries.orderBy();
    in.refuse("ROWS", "RANGE");
    return new Expr.Window(partitionBy, orderBy);
  }

  private static Expr compare(String operator, Expr left, Expr right) {
    return new Expr.Compare(operator, List.of(left, right));
  }

  private static Expr notIf(boolean not, Expr condition) {
    return not ? new Expr.Not(List.of(condition)) : condition;
  }
}
