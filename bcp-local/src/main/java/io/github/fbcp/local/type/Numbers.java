package io.github.fbcp.local.type;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;

/** Conversions and arithmetic of bits and numbers. */
public final class Numbers {
  private static final Pattern INTEGER = Pattern.compile("[+-]?[0-9]{1,100}");
  private static final Pattern DECIMAL =
      Pattern.compile("[+-]?([0-9]{1,100}\\.?[0-9]{0,100}|\\.[0-9]{1,100})");
  private static final Pattern FLOAT =
      Pattern.compile("[+-]?([0-9]++\\.?[0-9]*+|\\.[0-9]++)([eE][+-]?[0-9]++)?");

  private Numbers() {}

  public static SqlError overflow(SqlType type) {
    return new SqlError(
        8115,
        "Arithmetic overflow error converting expression to data type "
            + type.kind().sqlName()
            + ".");
  }

  /** The exact value of a bit or a number; of a float, its shortest decimal form. */
  public static BigDecimal exact(Object value) {
    if (value instanceof BigDecimal decimal) {
      return decimal;
    }
    if (value instanceof Boolean bit) {
      return bit ? BigDecimal.ONE : BigDecimal.ZERO;
    }
    Number number = (Number) value;
    return number instanceof Long
        ? BigDecimal.valueOf(number.longValue())
        : BigDecimal.valueOf(number.doubleValue());
  }

  /** Applies one of {@code + - * / %} to two numbers, for a result of the given type. */
  public static Object calculate(char operator, Object left, Object right, SqlType type) {
    if ((operator == '/' || operator == '%') && exact(right).signum() == 0) {
      throw new SqlError(8134, "Divide by zero error encountered.");
    }
    if (type.kind().isFloat()) {
      double a = ((Number) left).doubleValue();
      double b = ((Number) right).doubleValue();
      return fit(
          switch (operator) {
            case '+' -> a + b;
            case '-' -> a - b;
            case '*' -> a * b;
            default -> a / b;
          },
          type);
    }
    BigDecimal a = exact(left);
    BigDecimal b = exact(right);
    return fit(
        switch (operator) {
          case '+' -> a.add(b);
          case '-' -> a.subtract(b);
          case '*' -> a.multiply(b);
          case '/' -> a.divide(b, type.scale(), RoundingMode.DOWN);
          default -> a.remainder(b);
        },
        type);
  }

  /** A bit or a number as the type holds it: cut to an integer, or rounded to a scale. */
  public static Object fit(Object value, SqlType type) {
    Kind kind = type.kind();
    if (kind.isFloat()) {
      double number = (value instanceof Number n ? n : exact(value)).doubleValue();
      if (!Double.isFinite(kind == Kind.REAL ? (float) number : number)) {
        throw overflow(type);
      }
      if (kind == Kind.REAL) {
        return (float) number;
      }
      return number;
    }
    if (kind == Kind.BIT) {
      return exact(value).signum() != 0;
    }
    if (kind.isInteger()) {
      long number = value instanceof Long whole ? whole : toLong(exact(value).toBigInteger(), type);
      if (!holds(kind, number)) {
        throw overflow(type);
      }
      return value instanceof Long ? value : Long.valueOf(number);
    }
    BigDecimal number = exact(value).setScale(type.scale(), RoundingMode.HALF_UP);
    boolean fits =
        switch (kind) {
          case MONEY -> number.unscaledValue().bitLength() < Long.SIZE;
          case SMALLMONEY -> number.unscaledValue().bitLength() < Integer.SIZE;
          default -> number.precision() <= type.precision();
        };
    if (!fits) {
      throw overflow(type);
    }
    return number;
  }

  static Object convert(Object value, SqlType from, SqlType to) {
    if (value instanceof String text) {
      return fit(parse(text.strip(), from, to), to);
    }
    if (value instanceof byte[] bytes) {
      int size = TypeRules.maxBytes(to);
      byte[] low = Arrays.copyOfRange(bytes, Math.max(0, bytes.length - size), bytes.length);
      return (low.length < size || size == 1 ? new BigInteger(1, low) : new BigInteger(low))
          .longValue();
    }
    boolean rounds = to.kind().isInteger() && from.kind().isMoney();
    return fit(rounds ? exact(value).setScale(0, RoundingMode.HALF_UP) : value, to);
  }

  static String format(Object value, SqlType from, int style) {
    if (style != 0 && !(style == 2 && from.kind().isMoney())) {
      throw SqlError.unsupported("style " + style + " for " + from.kind().sqlName());
    }
    BigDecimal number = exact(value);
    if (from.kind().isMoney() && style == 0) {
      return number.setScale(2, RoundingMode.HALF_UP).toPlainString();
    }
    return from.kind().isFloat() ? sixDigits(number) : number.toPlainString();
  }

  /** Prints as C's {@code %g} does, with three digits of exponent. */
  private static String sixDigits(BigDecimal number) {
    BigDecimal rounded =
        number
            .setScale(number.scale() - number.precision() + 6, RoundingMode.HALF_UP)
            .stripTrailingZeros();
    int exponent = rounded.precision() - rounded.scale() - 1;
    return exponent >= -4 && exponent < 6
        ? rounded.toPlainString()
        : rounded.movePointLeft(exponent).stripTrailingZeros().toPlainString()
            + String.format(Locale.ROOT, "e%+04d", exponent);
  }

  private static Object parse(String text, SqlType from, SqlType to) {
    Kind kind = to.kind();
    if (kind == Kind.BIT && (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"))) {
      return Boolean.valueOf(text);
    }
    if (text.isEmpty() && !kind.isDecimalProper()) {
      return 0L;
    }
    if (kind.isFloat() && FLOAT.matcher(text).matches()) {
      return Double.valueOf(text);
    }
    if ((kind.isDecimal() ? DECIMAL : INTEGER).matcher(text).matches()) {
      return new BigDecimal(text);
    }
    if (kind.isDecimal() || kind.isFloat() || kind == Kind.BIGINT) {
      throw new SqlError(
          8114,
          "Error converting data type " + from.kind().sqlName() + " to " + kind.sqlName() + ".");
    }
    throw new SqlError(
        245,
        "Conversion failed when converting the "
            + from.kind().sqlName()
            + " value '"
            + text.substring(0, Math.min(100, text.length()))
            + "' to data type "
            + kind.sqlName()
            + ".");
  }

  private static long toLong(BigInteger number, SqlType type) {
    if (number.bitLength() >= Long.SIZE) {
      throw overflow(type);
    }
    return number.longValue();
  }

  private static boolean holds(Kind kind, long number) {
    return switch (kind) {
      case TINYINT -> number >= 0 && number <= 255;
      case SMALLINT -> number == (short) number;
      case INT -> number == (int) number;
      default -> true;
    };
  }
}
