package io.github.fbcp.internal.convert;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.source.Cell;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.RowBuffer;
import java.math.BigDecimal;
import java.math.BigInteger;

/** For the integer types, and for money, which is an integer of ten-thousandths. */
final class IntegerConverter extends NumberConverter {

  private final int width;
  private final int scale;
  private final long least;
  private final long greatest;

  IntegerConverter(Column column, ValueRules rules, Losses losses) {
    super(column, rules, losses);
    width =
        switch (type.kind()) {
          case TINYINT -> 1;
          case SMALLINT -> 2;
          case INT, SMALLMONEY -> 4;
          default -> 8;
        };
    scale = type.scale();
    least = width == 1 ? 0 : -1L << (8 * width - 1);
    greatest = width == 1 ? 255 : ~least;
  }

  @Override
  void putValue(Cell cell, RowBuffer out) {
    if (cell.kind == Cell.Kind.DECIMAL && cell.scale == scale) {
      put(cell.number, out);
    } else if (readPlain(cell) && scalesToLong()) {
      put(number.negative ? -number.low : number.low, out);
    } else if (!putStripped(cell, out)) {
      BigInteger value = unscaled(cell);
      if (value.bitLength() >= Long.SIZE) {
        throw outOfRange();
      }
      put(value.longValue(), out);
    }
  }

  private boolean scalesToLong() {
    if (number.fraction < scale && number.fits(14)) {
      number.scaleUp(scale - number.fraction);
      return true;
    }
    return number.fraction == scale && number.high == 0 && number.low >= 0;
  }

  private void put(long value, RowBuffer out) {
    if (value < least || value > greatest) {
      throw outOfRange();
    } else if (scale > 0 && width == 8) {
      out.putMoney(value);
    } else {
      out.putFixed(width, value);
    }
  }

  @Override
  Failure outOfRange() {
    return Failure.badValue(
        "is outside the range of "
            + type
            + ", "
            + BigDecimal.valueOf(least, scale)
            + " to "
            + BigDecimal.valueOf(greatest, scale));
  }
}
