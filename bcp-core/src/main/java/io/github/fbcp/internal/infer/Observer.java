package io.github.fbcp.internal.infer;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import io.github.fbcp.internal.convert.Blanks;
import io.github.fbcp.internal.convert.DatePattern;
import io.github.fbcp.internal.convert.DateTimeText;
import io.github.fbcp.internal.convert.DecimalMark;
import io.github.fbcp.internal.convert.GuidConverter;
import io.github.fbcp.internal.convert.NullWords;
import io.github.fbcp.internal.convert.NumberText;
import io.github.fbcp.internal.convert.PlainNumber;
import io.github.fbcp.internal.source.Cell;
import io.github.fbcp.internal.type.Utf8;
import io.github.fbcp.internal.type.Wire;
import org.jspecify.annotations.Nullable;

/** Looks at the values of one column, and notes in a profile what they could be. */
final class Observer {
  private final Profile profile;
  private final NullWords nullWords;
  private final @Nullable DatePattern datePattern;
  private final boolean pointMayGroup;
  private final boolean commasAreUsual;
  private final PlainNumber number = new PlainNumber();
  private final DateTimeText dates = new DateTimeText();
  private final Cell parsed = new Cell();
  private boolean isText;

  Observer(
      Profile profile,
      NullWords nullWords,
      @Nullable DatePattern datePattern,
      boolean pointMayGroup,
      boolean commasAreUsual,
      boolean isText) {
    this.commasAreUsual = commasAreUsual;
    this.profile = profile;
    this.nullWords = nullWords;
    this.datePattern = datePattern;
    this.pointMayGroup = pointMayGroup;
    this.isText = isText;
  }

  void observe(Cell cell, long line) {
    if (cell.kind == Cell.Kind.NULL || nullWords.include(cell, true)) {
      return;
    }
    measure(cell);
    if (isText
        || nullWords.include(cell, false)
        || (cell.kind == Cell.Kind.TEXT
            && (cell.length() == 0 || (Blanks.strip(cell) && isNothing(cell))))) {
      return;
    }
    Profile.Sort sort = datePattern != null ? patterned(cell, datePattern) : sortOf(cell, line);
    profile.sorts.add(sort);
    if (sort == Profile.Sort.NUMBER && cell.kind == Cell.Kind.TEXT) {
      profile.commas.note(cell, commasAreUsual);
    }
    isText = profile.stray.note(cell, sort == Profile.Sort.TEXT, line);
  }

  private boolean isNothing(Cell stripped) {
    return stripped.length() == 0 || nullWords.include(stripped, false);
  }

  private void measure(Cell cell) {
    boolean sliced = cell.isWritten() || cell.kind == Cell.Kind.BYTES;
    int length = sliced ? cell.length() : cell.toString().length();
    if (length > profile.units) {
      int units =
          cell.kind == Cell.Kind.TEXT ? Utf8.units(cell.bytes, cell.start, cell.end) : length;
      profile.bytes = Math.max(profile.bytes, length);
      profile.units = Math.max(profile.units, units);
    }
  }

  private Profile.Sort sortOf(Cell cell, long line) {
    return switch (cell.kind) {
      case TEXT -> sortOfText(cell, line);
      case NUMBER, DECIMAL, BIG_DECIMAL -> {
        profile.surelyNumbers = true;
        if (cell.kind != Cell.Kind.NUMBER || !isPlainNumber(cell, DecimalMark.POINT, false)) {
          String plain =
              cell.isWritten() ? NumberText.of(cell, false).withPoint() : cell.toString();
          if (plain == null) {
            yield Profile.Sort.TEXT;
          }
          profile.withPoint.add(plain);
        }
        yield Profile.Sort.NUMBER;
      }
      case BOOLEAN -> Profile.Sort.BOOLEAN;
      case FLOAT, DOUBLE -> Profile.Sort.FLOAT;
      case DATE, TIME, TIMESTAMP -> sortOfClock(cell);
      case GUID -> Profile.Sort.GUID;
      case BYTES, NULL -> Profile.Sort.BINARY;
    };
  }

  private Profile.Sort sortOfText(Cell cell, long line) {
    boolean wouldChange = hasLeadingZeroOrPlus(cell);
    if (!wouldChange
        && (isPlainNumber(cell, DecimalMark.POINT, pointMayGroup)
            || isPlainNumber(cell, DecimalMark.COMMA, true))) {
      return Profile.Sort.NUMBER;
    }
    // Eight digits alone may be a date, but only a column's type could say so.
    DateTimeText.Form form =
        cell.length() == 8 && isDigits(cell) ? DateTimeText.Form.INVALID : dates.read(cell, parsed);
    if (form != DateTimeText.Form.INVALID && form != DateTimeText.Form.SHORT_YEAR) {
      if (form == DateTimeText.Form.EITHER_ORDER && profile.ambiguity == null) {
        profile.ambiguity = dates.ambiguity().withValue(cell.toString()).atLine(line);
      } else if (form.proof() != null) {
        profile.provenOrders.add(form.proof());
      }
      return hasStorableOffset(parsed) ? sortOfClock(parsed) : Profile.Sort.TEXT;
    } else if (GuidConverter.isGuid(cell.bytes, cell.start, cell.end)) {
      return Profile.Sort.GUID;
    } else if (cell.length() <= 5
        && (cell.toString().equalsIgnoreCase("true")
            || cell.toString().equalsIgnoreCase("false"))) {
      return Profile.Sort.BOOLEAN;
    }
    return !wouldChange && isOtherNumber(cell, line) ? Profile.Sort.NUMBER : Profile.Sort.TEXT;
  }

  /** False for an offset that datetimeoffset lacks, or that may lead out of the calendar. */
  private static boolean hasStorableOffset(Cell value) {
    long edge = value.offset > 0 ? Wire.FIRST_DAY : Wire.LAST_DAY;
    return value.offset == 0 || (Wire.isOffset(value.offset) && value.day != edge);
  }

  private boolean isDigits(Cell cell) {
    return number.parse(cell.bytes, cell.start, cell.end, PlainNumber.NO_MARK);
  }

  private static boolean hasLeadingZeroOrPlus(Cell cell) {
    byte[] bytes = cell.bytes;
    int first = bytes[cell.start] == '-' ? cell.start + 1 : cell.start;
    return bytes[cell.start] == '+'
        || (first + 1 < cell.end
            && bytes[first] == '0'
            && bytes[first + 1] >= '0'
            && bytes[first + 1] <= '9');
  }

  private boolean isPlainNumber(Cell cell, DecimalMark mark, boolean mayGroup) {
    if (!number.parse(cell.bytes, cell.start, cell.end, mark.symbol())) {
      return false;
    }
    int fraction = number.fraction;
    int whole = cell.length() - (number.negative ? 1 : 0) - (fraction > 0 ? fraction + 1 : 0);
    boolean endsInMark = cell.bytes[cell.end - 1] == mark.symbol();
    if ((mayGroup && fraction == 3) || endsInMark || whole + fraction > 18) {
      return false;
    }
    boolean fitsFloat = whole + fraction <= Numbers.DIGITS_IN_DOUBLE;
    if (!fitsFloat && fraction > 0) {
      if (mark != DecimalMark.POINT || !isPrintedDouble(cell)) {
        return false;
      }
      fitsFloat = true;
    }
    if (fraction == 0 || mark == DecimalMark.POINT) {
      profile.withPoint.add(whole, fraction, true, fitsFloat);
    }
    if (fraction == 0 || mark == DecimalMark.COMMA) {
      profile.withComma.add(whole, fraction, true, fitsFloat);
    }
    if (fraction > 0 && cell.kind == Cell.Kind.TEXT) {
      profile.provenMarks.add(mark);
    }
    return true;
  }

  /** Whether the nearest double is within half a last digit of the number that was just parsed. */
  private boolean isPrintedDouble(Cell cell) {
    double nearest = Math.abs(JavaDoubleParser.parseDouble(cell.bytes, cell.start, cell.length()));
    double power = (double) Wire.powerOfTen(number.fraction);
    long rough = (long) (nearest * power);
    return Math.abs(Math.fma(nearest, power, (double) -rough) + (double) (rough - number.low))
        <= 0.5;
  }

  private boolean isOtherNumber(Cell cell, long line) {
    NumberText text = NumberText.of(cell, pointMayGroup);
    if (!text.isNumber()) {
      return false;
    }
    if (text.withPoint() != null) {
      profile.withPoint.add(text.withPoint());
    }
    if (text.withComma() != null) {
      profile.withComma.add(text.withComma());
    }
    if (text.proof() != null) {
      profile.provenMarks.add(text.proof());
    } else if (!text.isNeutral() && profile.ambiguity == null) {
      profile.ambiguity = text.ambiguity().withValue(cell.toString()).atLine(line);
    }
    String written = cell.toString();
    long points = written.chars().filter(c -> c == '.').count();
    profile.oddlyGrouped |=
        written.indexOf(' ') >= 0 || points == 3 || (points > 1 && !pointMayGroup);
    return true;
  }

  private Profile.Sort patterned(Cell cell, DatePattern pattern) {
    if (cell.kind == Cell.Kind.DATE
        || cell.kind == Cell.Kind.TIME
        || cell.kind == Cell.Kind.TIMESTAMP) {
      return sortOfClock(cell);
    }
    // The user says that these are dates, so one that is not is a bad row and no reason for text.
    pattern.read(cell, parsed);
    return sortOfClock(parsed);
  }

  private Profile.Sort sortOfClock(Cell value) {
    while (value.nanos != 0 && value.nanos % Wire.powerOfTen(9 - profile.fractionDigits) != 0) {
      profile.fractionDigits++;
    }
    if (value.kind == Cell.Kind.TIME) {
      return value.zoned ? Profile.Sort.TEXT : Profile.Sort.TIME;
    }
    return value.kind == Cell.Kind.DATE
        ? Profile.Sort.DATE
        : value.zoned ? Profile.Sort.INSTANT : Profile.Sort.TIMESTAMP;
  }
}
