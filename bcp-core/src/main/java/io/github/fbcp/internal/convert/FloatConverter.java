package io.github.fbcp.internal.convert;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import ch.randelshofer.fastdoubleparser.JavaFloatParser;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.source.Cell;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.RowBuffer;
import io.github.fbcp.internal.type.SqlType;
import io.github.fbcp.internal.type.Wire;
import java.math.BigDecimal;

/** For real and float. Text goes to the nearest value; a typed number must survive the trip. */
final class FloatConverter extends NumberConverter {
  private static final int LONGEST_PLAIN = 40;
  private static final int EXACT_DIGITS = 15;

  private final boolean single;
  private final byte[] withPoint = new byte[LONGEST_PLAIN];
  private final Cell stored = new Cell();

  FloatConverter(Column column, ValueRules rules, Losses losses) {
    super(column, rules, losses);
    single = type.kind() == SqlType.Kind.REAL;
  }

  @Override
  void putValue(Cell cell, RowBuffer out) {
    double value = cell.isWritten() ? parsePlain(cell) : exactValue(cell);
    if (!Double.isFinite(value)) {
      if (putStripped(cell, out)) {
        return;
      }
      value = nearest(cell);
    }
    if (single) {
      out.putFixed(4, Float.floatToRawIntBits((float) value));
    } else {
      out.putFixed(8, Double.doubleToRawLongBits(value));
    }
  }

  /** Returns NaN for text that is not plain. */
  private double parsePlain(Cell cell) {
    boolean quick = !single && number.parse(cell.bytes, cell.start, cell.end, markIn(cell));
    double value = quick ? number.toDouble() : Double.NaN;
    return Double.isNaN(value) ? parseLiteral(cell) : value;
  }

  private double parseLiteral(Cell cell) {
    byte[] bytes = cell.bytes;
    int start = cell.start;
    int length = cell.length();
    // The library takes Java's literals, so keep suffixes, blanks and hexadecimal from it.
    if (length == 0
        || length > LONGEST_PLAIN
        || bytes[start] < '-'
        || (char) (bytes[cell.end - 1] - '0') > 9
        || (length > 3
            && (bytes[start + 1] > 'e'
                || bytes[start + 2] > 'e'
                || bytes[start + 1] == 'X'
                || bytes[start + 2] == 'X'))) {
      return Double.NaN;
    }
    int mark = markIn(cell);
    if (mark != '.') {
      for (int i = 0; i < length; i++) {
        byte next = bytes[start + i];
        if (next == '.' || (next == ',' && mark != ',')) {
          return Double.NaN;
        }
        withPoint[i] = next == ',' ? (byte) '.' : next;
      }
      bytes = withPoint;
      start = 0;
    }
    try {
      return single
          ? JavaFloatParser.parseFloat(bytes, start, length)
          : JavaDoubleParser.parseDouble(bytes, start, length);
    } catch (NumberFormatException e) {
      return Double.NaN;
    }
  }

  /** Returns NaN unless the column plainly holds the very value. */
  private double exactValue(Cell cell) {
    if (cell.kind == Cell.Kind.FLOAT || cell.kind == Cell.Kind.DOUBLE) {
      return !single || (float) cell.real == cell.real ? cell.real : Double.NaN;
    }
    // Up to 15 digits, a double prints as the decimal that it is nearest to.
    boolean small =
        cell.kind == Cell.Kind.DECIMAL
            && cell.number > -Wire.powerOfTen(EXACT_DIGITS)
            && cell.number < Wire.powerOfTen(EXACT_DIGITS)
            && cell.scale >= 0
            && cell.scale <= 18;
    return small && !single
        ? (double) cell.number / (double) Wire.powerOfTen(cell.scale)
        : Double.NaN;
  }

  private double nearest(Cell cell) {
    String text = plainText(cell);
    if (single) {
      stored.setFloat(Float.parseFloat(text));
    } else {
      stored.setDouble(Double.parseDouble(text));
    }
    if (!Double.isFinite(stored.real)) {
      throw outOfRange();
    }
    if (!cell.isWritten()) {
      BigDecimal value = new BigDecimal(text);
      if (value.compareTo(new BigDecimal(stored.toString())) != 0
          && value.compareTo(new BigDecimal(stored.real)) != 0) {
        if (!rules.round()) {
          throw Failure.badValue("has more digits than " + type + " keeps")
              .use("--round to round such values");
        }
        losses.count(Losses.Kind.ROUNDED);
      }
    }
    return stored.real;
  }

  @Override
  Failure outOfRange() {
    return Failure.badValue("is outside the range of " + type);
  }
}
