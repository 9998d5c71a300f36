package io.github.fbcp.internal.export;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.github.fbcp.internal.source.Cell;
import io.github.fbcp.internal.type.SqlType;
import io.github.fbcp.internal.type.Wire;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.LocalDate;

/** Spells values as bcp's character files do, in UTF-8. */
final class Spelling {
  private static final MathContext DOUBLE_DIGITS = new MathContext(17, RoundingMode.HALF_EVEN);
  private static final MathContext REAL_DIGITS = new MathContext(8, RoundingMode.HALF_EVEN);
  private static final MathContext ALL_REAL_DIGITS = new MathContext(9, RoundingMode.HALF_EVEN);
  private static final int LONG_DIGITS = 18;

  private Spelling() {}

  /** Takes a cell that is not NULL, and the type of its column. */
  static void spell(Cell cell, SqlType type, Bytes out) {
    switch (cell.kind) {
      case TEXT, NUMBER -> out.put(cell.bytes, cell.start, cell.end);
      case BOOLEAN, DECIMAL -> integer(cell.number, out);
      case BIG_DECIMAL -> decimal(cell.big().setScale(type.scale(), RoundingMode.UNNECESSARY), out);
      case FLOAT, DOUBLE -> out.put(floating(cell).getBytes(US_ASCII));
      case BYTES, GUID, NULL -> out.put(cell.toString().getBytes(US_ASCII));
      case DATE -> date(cell.day, out);
      case TIME -> time(cell, type.scale(), out);
      case TIMESTAMP -> {
        date(cell.day, out);
        out.put(' ');
        time(cell, type.scale(), out);
      }
    }
  }

  private static void integer(long value, Bytes out) {
    if (value < 0 || value >= Wire.powerOfTen(LONG_DIGITS)) {
      out.put(Long.toString(value).getBytes(US_ASCII));
      return;
    }
    int count = 1;
    while (value >= Wire.powerOfTen(count)) {
      count++;
    }
    out.putDigits(count, value);
  }

  /** At full scale, with no zero in front of the point. */
  private static void decimal(BigDecimal value, Bytes out) {
    int scale = value.scale();
    if (value.signum() < 0) {
      out.put('-');
    }
    if (value.precision() > LONG_DIGITS || scale > LONG_DIGITS || scale == 0) {
      byte[] text = value.abs().toPlainString().getBytes(US_ASCII);
      out.put(text, text[0] == '0' && scale > 0 ? 1 : 0, text.length);
      return;
    }
    long digits = Math.abs(value.movePointRight(scale).longValue());
    long unit = Wire.powerOfTen(scale);
    if (digits >= unit) {
      integer(digits / unit, out);
    }
    out.put('.');
    out.putDigits(scale, digits % unit);
  }

  /** Has bcp's 17 or 8 digits, and a ninth where a real would not read back without it. */
  private static String floating(Cell cell) {
    if (cell.real == 0 || !Double.isFinite(cell.real)) {
      return Double.toString(cell.real);
    }
    BigDecimal exact = new BigDecimal(cell.real);
    boolean real = cell.kind == Cell.Kind.FLOAT;
    BigDecimal shown = exact.round(real ? REAL_DIGITS : DOUBLE_DIGITS);
    if (real && Float.parseFloat(shown.toString()) != (float) cell.real) {
      shown = exact.round(ALL_REAL_DIGITS);
    }
    shown = shown.stripTrailingZeros();
    int exponent = shown.precision() - shown.scale() - 1;
    if (exponent >= -1 && exponent < DOUBLE_DIGITS.getPrecision()) {
      return withPoint(shown);
    }
    return withPoint(shown.scaleByPowerOfTen(-exponent)) + (exponent < 0 ? "E" : "E+") + exponent;
  }

  private static String withPoint(BigDecimal value) {
    return value.toPlainString() + (value.scale() > 0 ? "" : ".0");
  }

  private static void date(long epochDay, Bytes out) {
    LocalDate date = LocalDate.ofEpochDay(epochDay);
    out.putDigits(4, date.getYear());
    out.put('-');
    out.putDigits(2, date.getMonthValue());
    out.put('-');
    out.putDigits(2, date.getDayOfMonth());
  }

  private static void time(Cell cell, int scale, Bytes out) {
    long seconds = cell.nanos / Wire.NANOS_PER_SECOND;
    hoursAndMinutes(seconds, out);
    out.put(':');
    out.putDigits(2, seconds % 60);
    if (scale > 0) {
      out.put('.');
      out.putDigits(scale, cell.nanos % Wire.NANOS_PER_SECOND / Wire.powerOfTen(9 - scale));
    }
    if (cell.zoned) {
      out.put(' ');
      out.put(cell.offset < 0 ? '-' : '+');
      hoursAndMinutes(Math.abs(cell.offset), out);
    }
  }

  private static void hoursAndMinutes(long seconds, Bytes out) {
    out.putDigits(2, seconds / 3600);
    out.put(':');
    out.putDigits(2, seconds / 60 % 60);
  }
}
