package io.github.fbcp.local.engine.bind;

import io.github.fbcp.local.engine.bind.Operations.Strict;
import io.github.fbcp.local.type.Kind;
import io.github.fbcp.local.type.Numbers;
import io.github.fbcp.local.type.SqlError;
import io.github.fbcp.local.type.SqlType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Binds a call of a scalar function. Each family of functions passes on what it does not know. */
record Functions(Binder binder, String name, List<Bound> arguments) {
  Bound bind(Scope scope) {
    return switch (name) {
      case "ISNULL" -> {
        Bound value = arity(2, 2).get(0);
        yield value.rank() == Bound.Rank.UNTYPED
            ? get(1)
            : coalesce(List.of(value, operations().implicit(get(1), value.type())));
      }
      case "COALESCE" -> coalesce(operations().unify(arity(2, Integer.MAX_VALUE).arguments));
      case "NULLIF" -> {
        String equal = new Conditions(binder, scope).compare(arity(2, 2).get(0), "=", get(1));
        yield get(0)
            .withSql("CASE WHEN " + equal + " THEN NULL ELSE " + get(0).sql() + " END")
            .withNullable(true);
      }
      case "ABS" -> numeric(arity(1, 1).number().type(), BigDecimal::abs);
      case "FLOOR" -> whole(RoundingMode.FLOOR);
      case "CEILING" -> whole(RoundingMode.CEILING);
      case "ROUND" -> round();
      case "NEWID" -> {
        SqlType guid = SqlType.of(Kind.UNIQUEIDENTIFIER);
        arity(0, 0);
        yield scope.outer() == null
            ? Bound.constant(UUID.randomUUID(), guid)
            : operations().perRow(guid, UUID::randomUUID);
      }
      default -> new TextFunctions(this).bind();
    };
  }

  Functions arity(int least, int most) {
    if (arguments.size() < least || arguments.size() > most) {
      throw new SqlError(
          174,
          15,
          1,
          "The "
              + name
              + " function requires "
              + least
              + (least == most ? "" : " or more")
              + " argument(s).");
    }
    return this;
  }

  Bound get(int index) {
    return arguments.get(index);
  }

  Bound text(int index) {
    return operations().text(get(index));
  }

  Bound integer(int index) {
    return operations().implicit(get(index), SqlType.BIGINT);
  }

  /** An argument that must be constant text, in lower case. */
  String keyword(int index) {
    if (get(index).value() instanceof String text) {
      return text.toLowerCase(Locale.ROOT);
    }
    throw SqlError.unsupported(name + " without constant text as argument " + (index + 1));
  }

  Bound strict(SqlType type, Strict routine, Bound... values) {
    return operations().strict(type, List.of(values), routine);
  }

  Operations operations() {
    return binder.operations();
  }

  private static Bound coalesce(List<Bound> values) {
    String sql =
        values.stream().map(Bound::sql).collect(Collectors.joining(", ", "coalesce(", ")"));
    return Bound.of(sql, values.get(0).type(), values.stream().allMatch(Bound::nullable))
        .withRank(Operations.strongest(values));
  }

  private Bound number() {
    if (get(0).kind().isNumber() && get(0).kind() != Kind.REAL) {
      return get(0);
    }
    return operations().implicit(get(0), SqlType.FLOAT);
  }

  private Bound numeric(SqlType type, UnaryOperator<BigDecimal> function) {
    return strict(
        type, values -> Numbers.fit(function.apply(Numbers.exact(values[0])), type), number());
  }

  private Bound whole(RoundingMode direction) {
    SqlType type = arity(1, 1).number().type();
    return numeric(
        type.kind().isDecimalProper() ? SqlType.decimal(type.precision(), 0) : type,
        value -> value.setScale(0, direction));
  }

  private Bound round() {
    SqlType type = arity(2, 3).number().type();
    return strict(
        type,
        values -> {
          int digits = (int) Math.max(-400, Math.min(400, (Long) values[1]));
          RoundingMode mode = (Long) values[2] == 0 ? RoundingMode.HALF_UP : RoundingMode.DOWN;
          return Numbers.fit(Numbers.exact(values[0]).setScale(digits, mode), type);
        },
        number(),
        integer(1),
        arguments.size() == 3 ? integer(2) : Bound.constant(0L, SqlType.INT));
  }
}
