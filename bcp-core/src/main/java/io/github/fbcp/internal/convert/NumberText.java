package io.github.fbcp.internal.convert;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.source.Cell;
import org.jspecify.annotations.Nullable;

/**
 * A number as people write it, read both ways: with a decimal point, and with a decimal comma. Each
 * reading is in the form that BigDecimal and Double take, or null if the text has none.
 */
public record NumberText(@Nullable String withPoint, @Nullable String withComma) {
  /** A double written out in full has fewer characters. */
  private static final int LONGEST = 1100;

  private static final String SPACERS = " '\u00A0\u2009\u2019\u202F";

  /** Takes text with no blanks round it. */
  public static NumberText of(Cell cell, boolean pointMayGroup) {
    if (cell.length() > LONGEST) {
      return new NumberText(null, null);
    }
    String text = cell.toString().replace('\u2212', '-');
    String withPoint = read(text, DecimalMark.POINT);
    String withComma = read(text, DecimalMark.COMMA);
    return new NumberText(withPoint, withComma).presuming(!pointMayGroup && text.indexOf('.') >= 0);
  }

  private NumberText presuming(boolean point) {
    return point && withPoint != null ? new NumberText(withPoint, null) : this;
  }

  public boolean isNumber() {
    return withPoint != null || withComma != null;
  }

  /** Whether it is the same number whichever the mark is. */
  public boolean isNeutral() {
    return withPoint != null && withPoint.equals(withComma);
  }

  /** The mark that alone makes it a number, if there is one. */
  public @Nullable DecimalMark proof() {
    if ((withPoint == null) == (withComma == null)) {
      return null;
    }
    return withPoint != null ? DecimalMark.POINT : DecimalMark.COMMA;
  }

  public @Nullable String with(DecimalMark mark) {
    return mark == DecimalMark.POINT ? withPoint : withComma;
  }

  /** Reads a number that a program wrote, whose mark is known. */
  static @Nullable String read(Cell cell, DecimalMark mark) {
    return cell.length() > LONGEST ? null : read(cell.toString().replace('\u2212', '-'), mark);
  }

  private static @Nullable String read(String text, DecimalMark mark) {
    StringBuilder plain = new StringBuilder(text.length());
    int at = copySign(text, 0, plain);
    int signLength = plain.length();
    int digits = copyDigits(text, at, plain);
    at += digits;
    if (digits >= 1 && digits <= 3 && plain.charAt(signLength) != '0' && at < text.length()) {
      char spacer = text.charAt(at);
      boolean groups = spacer == mark.other().symbol() || SPACERS.indexOf(spacer) >= 0;
      for (; groups && at < text.length() && text.charAt(at) == spacer; at += 4) {
        if (copyDigits(text, at + 1, plain) != 3) {
          return null;
        }
      }
    }
    if (at < text.length() && text.charAt(at) == mark.symbol()) {
      int fraction = copyDigits(text, at + 1, plain.append('.'));
      digits += fraction;
      at += 1 + fraction;
    }
    if (at < text.length() && (text.charAt(at) == 'e' || text.charAt(at) == 'E')) {
      at = copySign(text, at + 1, plain.append('e'));
      int exponent = copyDigits(text, at, plain);
      if (exponent == 0 || exponent > 8) {
        return null;
      }
      at += exponent;
    }
    return digits > 0 && at == text.length() ? plain.toString() : null;
  }

  private static int copySign(String text, int at, StringBuilder to) {
    if (text.startsWith("-", at) || text.startsWith("+", at)) {
      to.append(text.charAt(at));
      return at + 1;
    }
    return at;
  }

  private static int copyDigits(String text, int from, StringBuilder to) {
    int at = from;
    while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
      to.append(text.charAt(at++));
    }
    return at - from;
  }

  /** The failure for a value such as {@code 1,234} in a column that proves no mark. */
  public Failure ambiguity() {
    return new Failure(
            ErrorCode.AMBIGUOUS,
            "could be "
                + withPoint
                + " or "
                + withComma
                + ", and no value in the column shows which")
        .use("--decimal-mark . or --decimal-mark , to say which");
  }
}
