package io.github.fbcp.local.engine.bind;

import io.github.fbcp.local.engine.bind.Bound.Rank;
import io.github.fbcp.local.engine.store.Duck;
import io.github.fbcp.local.engine.store.Encoding;
import io.github.fbcp.local.engine.store.Routine;
import io.github.fbcp.local.type.Collation;
import io.github.fbcp.local.type.Conversion;
import io.github.fbcp.local.type.Conversion.Mode;
import io.github.fbcp.local.type.Kind;
import io.github.fbcp.local.type.Numbers;
import io.github.fbcp.local.type.SqlError;
import io.github.fbcp.local.type.SqlType;
import io.github.fbcp.local.type.TypeRules;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Builds values from values: conversions, arithmetic and calls of Java routines. */
public final class Operations {
  /** A routine that gives NULL, without being called, when an argument is NULL. */
  interface Strict {
    @Nullable Object apply(Object[] arguments);
  }

  private final Duck duck;
  private final Collation defaultCollation;

  Operations(Duck duck, Collation defaultCollation) {
    this.duck = duck;
    this.defaultCollation = defaultCollation;
  }

  public Bound convert(Bound value, SqlType to, Mode mode) {
    return convert(value, to, mode, 0, false);
  }

  Bound convert(Bound value, SqlType to, Mode mode, int style, boolean lenient) {
    if (value.rank() == Rank.UNTYPED) {
      return Bound.constant(null, to);
    }
    Conversion conversion = new Conversion(value.type(), to, mode, style);
    if (!value.isConstant() && widens(value.type(), to)) {
      return value.withType(to).withSql(Encoding.cast(value.sql(), to));
    }
    return strict(
        to,
        List.of(value),
        arguments -> {
          try {
            return conversion.apply(arguments[0]);
          } catch (SqlError e) {
            if (lenient) {
              return null;
            }
            throw e;
          }
        });
  }

  Bound implicit(Bound value, SqlType to) {
    return convert(value, to, Mode.IMPLICIT);
  }

  /** The value if it is text, and otherwise its text. */
  Bound text(Bound value) {
    return value.kind().isText()
        ? value
        : implicit(
            value,
            SqlType.text(Kind.VARCHAR, value.type().isMax() ? SqlType.MAX : 64, defaultCollation));
  }

  Bound strict(SqlType type, List<Bound> arguments, Strict routine) {
    return call(
        type,
        arguments,
        values -> Arrays.asList(values).contains(null) ? null : routine.apply(values));
  }

  /** A routine's result: a constant if its arguments are, and otherwise a call for each row. */
  public Bound call(SqlType type, List<Bound> arguments, Routine routine) {
    Rank rank = strongest(arguments);
    if (arguments.stream().allMatch(Bound::isConstant)) {
      try {
        return Bound.constant(routine.apply(arguments.stream().map(Bound::value).toArray()), type)
            .withRank(rank)
            .withNullable(true);
      } catch (SqlError ignored) {
        // It may lie in a branch that no row takes, so it fails only when DuckDB asks for it.
      }
    }
    List<String> sql = arguments.stream().map(Bound::sql).toList();
    return Bound.of(
            duck.call(routine, sql, arguments.stream().map(Bound::type).toList(), type), type, true)
        .withRank(rank);
  }

  /** A value that is made anew for each row. */
  public Bound perRow(SqlType type, Supplier<@Nullable Object> maker) {
    Bound unpredictable = Bound.of("random()", SqlType.FLOAT, false);
    return call(type, List.of(unpredictable), unused -> maker.get());
  }

  /** The values in the one type where they meet. */
  List<Bound> unify(List<Bound> values) {
    SqlType common = commonType(values);
    return values.stream().map(value -> implicit(value, common)).toList();
  }

  /** SQL for each value, such that DuckDB compares them as T-SQL would. */
  List<String> keys(List<Bound> values) {
    SqlType common = commonType(values);
    return values.stream()
        .map(
            value ->
                (value.kind().hasLength() && value.kind().isText() && common.kind().isText()
                        ? value.withType(common)
                        : implicit(value, common))
                    .key())
        .toList();
  }

  Bound arithmetic(char operator, Bound left, Bound right) {
    SqlType common = commonType(List.of(left, right));
    if (operator == '+' && common.kind().hasLength()) {
      return concatenate(left, right, common);
    }
    if (!common.kind().isNumber() || (operator == '%' && common.kind().isFloat())) {
      throw invalidOperand(common, "the operator " + operator);
    }
    Bound a = operand(left, common);
    Bound b = operand(right, common);
    SqlType type = TypeRules.arithmetic(operator, a.type(), b.type());
    if (!(a.isConstant() && b.isConstant()) && isExactInDuck(operator, type)) {
      // DuckDB keeps a product as narrow as its operands, so the first gets the result's width.
      String first =
          type.kind().isInteger()
              ? a.sql()
              : Encoding.cast(a.sql(), SqlType.decimal(type.precision(), a.type().scale()));
      String sql = first + " " + operator + " " + b.sql();
      return Bound.of(
          Encoding.cast(type.kind() == Kind.INT ? "CAST(" + sql + " AS INTEGER)" : sql, type),
          type,
          true);
    }
    return strict(
        type, List.of(a, b), values -> Numbers.calculate(operator, values[0], values[1], type));
  }

  Bound negate(Bound value) {
    if (!value.kind().isNumber()) {
      throw invalidOperand(value.type(), "the minus operator");
    }
    SqlType type = value.kind() == Kind.TINYINT ? SqlType.of(Kind.SMALLINT) : value.type();
    return strict(type, List.of(value), values -> Numbers.calculate('*', values[0], -1L, type));
  }

  SqlType commonType(List<Bound> values) {
    SqlType common =
        values.stream()
            .filter(value -> value.rank() != Rank.UNTYPED)
            .map(Bound::type)
            .reduce(TypeRules::common)
            .orElse(SqlType.INT);
    return common.kind().isText()
        ? SqlType.text(common.kind(), common.length(), collation(values))
        : common;
  }

  /** The collation that prevails among the values that are text. */
  Collation collation(List<Bound> values) {
    List<Bound> texts = values.stream().filter(value -> value.kind().isText()).toList();
    Rank rank = strongest(texts);
    List<Collation> rivals =
        texts.stream()
            .filter(text -> text.rank() == rank)
            .map(text -> text.type().textCollation())
            .distinct()
            .toList();
    if (rivals.size() > 1 && rank != Rank.DEFAULT) {
      throw new SqlError(
          468,
          "Cannot resolve the collation conflict between \""
              + rivals.get(0).sqlName()
              + "\" and \""
              + rivals.get(1).sqlName()
              + "\".");
    }
    return rivals.size() == 1 ? rivals.get(0) : defaultCollation;
  }

  static Rank strongest(List<Bound> values) {
    return values.stream()
        .filter(value -> value.kind().isText())
        .map(Bound::rank)
        .max(Comparator.naturalOrder())
        .orElse(Rank.DEFAULT);
  }

  static SqlError invalidOperand(SqlType type, String operation) {
    return new SqlError(
        8117, "Operand data type " + type.kind().sqlName() + " is invalid for " + operation + ".");
  }

  private Bound operand(Bound value, SqlType common) {
    if (common.kind().isDecimalProper()
        && value.isConstant()
        && value.value() instanceof Long number
        && value.kind() == Kind.INT) {
      // Beside a decimal, an integer literal has just the digits that it needs.
      return implicit(
          value, new SqlType(common.kind(), 0, BigDecimal.valueOf(number).precision(), 0, null));
    }
    return value.kind().isNumber() && value.rank() != Rank.UNTYPED
        ? value
        : implicit(value, common);
  }

  private Bound concatenate(Bound left, Bound right, SqlType common) {
    SqlType type = TypeRules.built(common, left.type().length() + right.type().length());
    Conversion fit = new Conversion(type, type, Mode.EXPLICIT);
    return strict(
        type,
        List.of(implicit(left, type), implicit(right, type)),
        values ->
            fit.apply(
                values[0] instanceof byte[] a && values[1] instanceof byte[] b
                    ? ByteBuffer.allocate(a.length + b.length).put(a).put(b).array()
                    : (String) values[0] + values[1]));
  }

  /** Whether DuckDB, which is much faster than a routine, gives the same result or error. */
  private static boolean isExactInDuck(char operator, SqlType result) {
    Kind kind = result.kind();
    boolean unrounded = kind.isDecimalProper() && result.precision() < TypeRules.MAX_PRECISION;
    return operator != '/'
        && operator != '%'
        && (kind == Kind.INT || kind == Kind.BIGINT || unrounded);
  }

  /** Whether every value of one type is a value of the other, so that DuckDB can convert it. */
  private static boolean widens(SqlType from, SqlType to) {
    Kind source = from.kind();
    Kind target = to.kind();
    boolean longEnough = to.isMax() || (!from.isMax() && to.length() >= from.length());
    return from.equals(to)
        || switch (target) {
          case SMALLINT, INT, BIGINT ->
              source == Kind.BIT || (source.isInteger() && source.compareTo(target) < 0);
          case DECIMAL, NUMERIC ->
              TypeRules.isExact(from)
                  && to.scale() >= from.scale()
                  && TypeRules.wholeDigits(to) >= TypeRules.wholeDigits(from);
          case FLOAT -> source == Kind.REAL || source.isInteger();
          case TIME -> source == target && to.scale() >= from.scale();
          case DATETIME2 ->
              source.isTemporal()
                  && source != Kind.TIME
                  && source != Kind.DATETIMEOFFSET
                  && to.scale() >= from.scale();
          case NVARCHAR -> source.isText() && longEnough;
          case VARCHAR ->
              source.isText()
                  && !source.isUnicode()
                  && longEnough
                  && from.textCollation().codePage() == to.textCollation().codePage();
          case VARBINARY -> source.isBinary() && longEnough;
          default -> false;
        };
  }
}
