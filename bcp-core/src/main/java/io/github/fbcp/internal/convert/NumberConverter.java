package io.github.fbcp.internal.convert;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.source.Cell;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.SqlType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** What the converters for numbers share: the column's decimal mark, and the slow, exact way. */
abstract class NumberConverter extends Converter {
  final PlainNumber number = new PlainNumber();
  private @Nullable DecimalMark mark;
  private boolean metAmbiguous;
  private int markByte = PlainNumber.NO_MARK;

  NumberConverter(Column column, ValueRules rules, Losses losses) {
    super(column, rules, losses);
  }

  /** The byte that a fast path may take for the decimal mark in this cell. */
  final int markIn(Cell cell) {
    return cell.kind == Cell.Kind.NUMBER ? '.' : markByte;
  }

  /** Reads the cell into {@link #number}, if it is plain enough for that. */
  final boolean readPlain(Cell cell) {
    if (cell.kind == Cell.Kind.DECIMAL && cell.scale >= 0) {
      number.set(cell.number, cell.scale);
      return true;
    }
    return cell.isWritten()
        ? number.parse(cell.bytes, cell.start, cell.end, markIn(cell))
        : cell.kind == Cell.Kind.BIG_DECIMAL && readBig(cell);
  }

  private boolean readBig(Cell cell) {
    if (cell.isWide()) {
      number.set(cell.negative, cell.high, cell.number, cell.scale);
      return cell.high >= 0 && cell.scale >= 0;
    }
    BigDecimal value = cell.big();
    int scale = value.scale();
    if (scale < 0 || value.precision() > SqlType.MAX_PRECISION) {
      return false;
    } else if (value.precision() <= PlainNumber.DIGITS_IN_LONG) {
      // Unlike unscaledValue, this makes no BigInteger.
      number.set(value.scaleByPowerOfTen(scale).longValue(), scale);
    } else {
      BigInteger magnitude = value.unscaledValue().abs();
      long high = magnitude.shiftRight(Long.SIZE).longValue();
      number.set(value.signum() < 0, high, magnitude.longValue(), scale);
    }
    return true;
  }

  /** Returns a cell that has no blanks round it as text that BigDecimal and Double take. */
  final String plainText(Cell cell) {
    return switch (cell.kind) {
      case TEXT -> readText(cell);
      case NUMBER -> orRefuse(NumberText.read(cell, DecimalMark.POINT), cell);
      case BOOLEAN -> Long.toString(cell.number);
      case DECIMAL, BIG_DECIMAL -> cell.toString();
      case FLOAT, DOUBLE -> {
        if (!Double.isFinite(cell.real)) {
          throw Failure.badValue("is not finite, and no column can hold it")
              .use("--null " + cell + " to load it as NULL");
        }
        yield cell.toString();
      }
      default -> throw wrongKind(cell, "a number");
    };
  }

  private String readText(Cell cell) {
    NumberText text = NumberText.of(cell, rules.pointMayGroup());
    if (!text.isNumber() || text.isNeutral()) {
      return orRefuse(text.withPoint(), cell);
    }
    // The first value that depends on the choice asks again, so that the summary tells of it.
    if (mark == null || (text.proof() == null && !metAmbiguous)) {
      DecimalMark settled = rules.decimalMark().settle(text.proof());
      mark = mark != null ? mark : settled;
      metAmbiguous |= text.proof() == null;
    }
    if (mark == null) {
      throw text.ambiguity();
    }
    markByte = mark.symbol();
    String plain = text.with(mark);
    if (plain == null) {
      throw Failure.badValue("does not have this column's decimal mark, \"" + mark.symbol() + "\"")
          .use("--decimal-mark if the other one is right");
    }
    return plain;
  }

  private String orRefuse(@Nullable String plain, Cell cell) {
    if (plain == null) {
      throw wrongKind(cell, "a number");
    }
    return plain;
  }

  /** Returns the cell's value times ten to the column's scale, rounded only with leave. */
  final BigInteger unscaled(Cell cell) {
    BigDecimal value =
        cell.kind == Cell.Kind.BIG_DECIMAL ? cell.big() : new BigDecimal(plainText(cell));
    long wholeDigits = (long) value.precision() - value.scale();
    if (value.signum() == 0) {
      return BigInteger.ZERO;
    } else if (wholeDigits > SqlType.MAX_PRECISION) {
      throw outOfRange();
    }
    // Rescaling 1e-99999999 would take minutes.
    boolean vanishes = wholeDigits < -SqlType.MAX_PRECISION - 1;
    BigDecimal kept =
        vanishes ? BigDecimal.ZERO : value.setScale(type.scale(), RoundingMode.HALF_UP);
    if (vanishes || kept.compareTo(value) != 0) {
      if (!rules.round()) {
        String decimals = Wording.count(value.stripTrailingZeros().scale(), "decimal");
        throw Failure.badValue(
                "has "
                    + decimals
                    + ", but "
                    + type
                    + " keeps "
                    + (type.scale() == 0 ? "none" : type.scale()))
            .use("--round to round such values");
      }
      losses.count(Losses.Kind.ROUNDED);
    }
    return kept.unscaledValue();
  }

  abstract Failure outOfRange();
}
