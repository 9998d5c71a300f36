package io.github.fbcp.internal.convert;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.source.Cell;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.RowBuffer;
import java.math.BigInteger;

/** For decimal and numeric. */
final class DecimalConverter extends NumberConverter {

  private final int scale;
  private final int wholeDigits;
  private final BigInteger limit;

  DecimalConverter(Column column, ValueRules rules, Losses losses) {
    super(column, rules, losses);
    scale = type.scale();
    wholeDigits = type.size() - scale;
    limit = BigInteger.TEN.pow(type.size());
  }

  @Override
  void putValue(Cell cell, RowBuffer out) {
    if (readPlain(cell) && number.fraction <= scale && number.fits(wholeDigits + number.fraction)) {
      number.scaleUp(scale - number.fraction);
      out.putDecimal(number.negative, number.high, number.low);
    } else if (!putStripped(cell, out)) {
      BigInteger value = unscaled(cell);
      BigInteger magnitude = value.abs();
      if (magnitude.compareTo(limit) >= 0) {
        throw outOfRange();
      }
      out.putDecimal(
          value.signum() < 0, magnitude.shiftRight(Long.SIZE).longValue(), magnitude.longValue());
    }
  }

  @Override
  Failure outOfRange() {
    return Failure.badValue(
        "is too large for "
            + type
            + ", which keeps "
            + Wording.count(wholeDigits, "digit")
            + " before the point");
  }
}
