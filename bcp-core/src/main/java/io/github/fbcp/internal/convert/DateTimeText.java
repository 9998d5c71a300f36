package io.github.fbcp.internal.convert;

import io.github.fbcp.DateOrder;
import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.source.Cell;
import io.github.fbcp.internal.type.Wire;
import io.github.fbcp.internal.type.Words;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads dates and times as people and programs write them, without making objects. This is hot
 * code; its tests compare it with java.time.
 */
public final class DateTimeText {
  /** What a text turned out to be. */
  public enum Form {
    INVALID,
    /** The same whichever the order of day and month is. */
    PLAIN,
    DAY_FIRST,
    MONTH_FIRST,
    /** Two different days, by the order. */
    EITHER_ORDER,
    /** Like a date, but with a year that does not tell its century. */
    SHORT_YEAR;

    /** The order that a value of this form proves, if any. */
    public @Nullable DateOrder proof() {
      return this == DAY_FIRST ? DateOrder.DMY : this == MONTH_FIRST ? DateOrder.MDY : null;
    }
  }

  private static final List<String> MONTHS =
      List.of(
          "january february march april may june july august september october november december"
              .split(" ", -1));
  private static final List<String> WEEKDAYS =
      List.of("monday tuesday wednesday thursday friday saturday sunday".split(" ", -1));

  private static final List<String> ORDINALS = List.of("st", "nd", "rd", "th");

  // "0000-00-" and "00:00:00", and where they have punctuation.
  private static final long DATE_SHAPE = 0x2D30302D30303030L;
  private static final long DATE_DASHES = 0xFF0000FF00000000L;
  private static final long TIME_SHAPE = 0x30303A30303A3030L;
  private static final long TIME_COLONS = 0x0000FF0000FF0000L;

  private byte[] bytes = new byte[0];
  private int at;
  private int end;
  private int digits;
  private int dayFirst;
  private int monthFirst;

  /**
   * Reads text that has no blanks round it into {@code value}. If the form is {@link
   * Form#EITHER_ORDER}, call {@link #choose} next.
   */
  public Form read(Cell text, Cell value) {
    bytes = text.bytes;
    at = text.start;
    end = text.end;
    if (peek(1) == ':' || peek(2) == ':') {
      value.setTime(0);
      return time(value) ? Form.PLAIN : Form.INVALID;
    }
    Form form = isoDate() ? Form.PLAIN : otherDate();
    if (form == Form.INVALID || form == Form.SHORT_YEAR) {
      return form;
    }
    int day = form == Form.MONTH_FIRST ? monthFirst : dayFirst;
    if (day == Days.INVALID) {
      return Form.INVALID;
    } else if (at == end) {
      value.setDate(day);
      return form;
    }
    value.setTimestamp(day, 0);
    boolean parted = skip('T') || skip('t') || skipSeparator();
    return parted && time(value) ? form : Form.INVALID;
  }

  /** Sets the day of the value that was just read. */
  public void choose(DateOrder order, Cell value) {
    value.day = order == DateOrder.MDY ? monthFirst : dayFirst;
  }

  /** The failure for the value that was just read, in a column that proves no order. */
  public Failure ambiguity() {
    return new Failure(
            ErrorCode.AMBIGUOUS,
            "could be "
                + LocalDate.ofEpochDay(dayFirst)
                + " or "
                + LocalDate.ofEpochDay(monthFirst)
                + ", and no value in the column shows which")
        .use("--date-order dmy or --date-order mdy to say which");
  }

  private boolean isoDate() {
    if (end - at < 10) {
      return false;
    }
    long word = Words.get(bytes, at) ^ DATE_SHAPE;
    int tens = bytes[at + 8] - '0';
    int ones = bytes[at + 9] - '0';
    if ((Words.nonDigits(word) | (word & DATE_DASHES)) != 0
        || (tens | ones | (9 - tens) | (9 - ones)) < 0) {
      return false;
    }
    long pairs = word * 10 + (word >>> 8);
    int year = (int) (pairs & 0xFF) * 100 + (int) (pairs >>> 16 & 0xFF);
    dayFirst = Days.of(year, (int) (pairs >>> 40 & 0xFF), tens * 10 + ones);
    at += 10;
    return true;
  }

  private Form otherDate() {
    int weekday = name(WEEKDAYS);
    if (weekday > 0) {
      skipSeparator();
    }
    Form form = dateParts();
    // 1970-01-01 was a Thursday.
    boolean wrongWeekday = weekday > 0 && Math.floorMod(dayFirst + 3L, 7) + 1 != weekday;
    return form == Form.PLAIN && wrongWeekday ? Form.INVALID : form;
  }

  private Form dateParts() {
    int month = name(MONTHS);
    if (month > 0) {
      skipDateSeparator();
      return named(month, dayOfMonth());
    }
    int first = dayOfMonth();
    if (digits == 8) {
      dayFirst = Days.of(first / 10_000, first / 100 % 100, first % 100);
      return Form.PLAIN;
    }
    int firstDigits = digits;
    int separator = peek(0);
    skipDateSeparator();
    month = name(MONTHS);
    if (month > 0 && firstDigits <= 2) {
      return named(month, first);
    }
    int second = month > 0 ? month : number();
    if ((month == 0 && digits > 2) || "/-.".indexOf(separator) < 0 || !skip(separator)) {
      return Form.INVALID;
    }
    int third = number();
    if (firstDigits == 4 && digits <= 2) {
      dayFirst = Days.of(first, second, third);
      return Form.PLAIN;
    }
    if (firstDigits > 2 || first < 0 || second < 0 || digits != 4) {
      return firstDigits <= 2 && digits == 2 ? Form.SHORT_YEAR : Form.INVALID;
    }
    dayFirst = Days.of(third, second, first);
    monthFirst = Days.of(third, first, second);
    if (dayFirst == monthFirst) {
      return Form.PLAIN;
    }
    return monthFirst == Days.INVALID
        ? Form.DAY_FIRST
        : dayFirst == Days.INVALID ? Form.MONTH_FIRST : Form.EITHER_ORDER;
  }

  /** Reads the year of a date whose month has a name. */
  private Form named(int month, int day) {
    skipDateSeparator();
    dayFirst = Days.of(number(), month, day);
    return digits == 4 ? Form.PLAIN : digits == 2 ? Form.SHORT_YEAR : Form.INVALID;
  }

  /** Reads a number that may be written like "1st". */
  private int dayOfMonth() {
    int day = number();
    for (int i = 0; digits <= 2 && i < ORDINALS.size() && peek(0) >= 'A'; i++) {
      skipWord(ORDINALS.get(i));
    }
    return day;
  }

  private boolean time(Cell value) {
    int hour;
    int minute;
    int second = 0;
    long word = end - at >= 8 ? Words.get(bytes, at) ^ TIME_SHAPE : -1;
    boolean hasSeconds = true;
    if ((Words.nonDigits(word) | (word & TIME_COLONS)) == 0) {
      long pairs = word * 10 + (word >>> 8);
      hour = (int) (pairs & 0xFF);
      minute = (int) (pairs >>> 24 & 0xFF);
      second = (int) (pairs >>> 48 & 0xFF);
      at += 8;
    } else {
      hour = number();
      if (digits == 6) {
        second = hour % 100;
        minute = hour / 100 % 100;
        hour /= 10_000;
      } else {
        minute = digits <= 2 && skip(':') ? twoDigits() : -1;
        hasSeconds = skip(':');
        second = hasSeconds ? twoDigits() : 0;
      }
    }
    long fraction = hasSeconds && (skip('.') || skip(',')) ? fraction() : 0;
    if (at < end) {
      hour = onTwentyFourHourClock(hour);
      if (at < end && !zone(value)) {
        return false;
      }
    }
    value.nanos = (hour * 3600L + minute * 60L + second) * Wire.NANOS_PER_SECOND + fraction;
    return (hour | minute | second | fraction) >= 0 && hour < 24 && minute < 60 && second < 60;
  }

  /** Returns nanoseconds, made inexact if finer digits are dropped, or -1. */
  private long fraction() {
    int start = at;
    long nanos = 0;
    boolean finer = false;
    for (; at < end && bytes[at] >= '0' && bytes[at] <= '9'; at++) {
      if (at - start < 9) {
        nanos = nanos * 10 + (bytes[at] - '0');
      } else {
        finer |= bytes[at] != '0';
      }
    }
    return at == start
        ? -1
        : nanos * Wire.powerOfTen(Math.max(0, 9 - (at - start))) | (finer ? 1 : 0);
  }

  private int onTwentyFourHourClock(int hour) {
    skipSpace();
    boolean afternoon = skipWord("pm") || skipWord("p.m.");
    if (!afternoon && !skipWord("am") && !skipWord("a.m.")) {
      return hour;
    }
    skipSpace();
    return hour < 1 || hour > 12 ? -1 : hour % 12 + (afternoon ? 12 : 0);
  }

  private boolean zone(Cell value) {
    if ((skipWord("z") || skipWord("utc") || skipWord("gmt")) && at == end) {
      value.atOffset(0);
      return true;
    }
    int sign = skip('+') ? 1 : skip('-') ? -1 : 0;
    int hours = number();
    int minutes = digits == 4 ? hours % 100 : 0;
    if (digits == 4) {
      hours /= 100;
    } else if (digits > 2) {
      return false;
    } else if (skip(':')) {
      minutes = twoDigits();
    }
    // Local mean times, as PostgreSQL prints them for old instants, have seconds.
    int seconds = skip(':') ? twoDigits() : 0;
    int offset = hours * 3600 + minutes * 60 + seconds;
    value.atOffset(sign * offset);
    return sign != 0
        && at == end
        && (hours | minutes | seconds) >= 0
        && minutes < 60
        && seconds < 60
        && offset <= 18 * 3600;
  }

  /** Returns -1 if there is no digit here. */
  private int number() {
    int value = 0;
    for (digits = 0; digits < 9 && at < end && bytes[at] >= '0' && bytes[at] <= '9'; digits++) {
      value = value * 10 + (bytes[at++] - '0');
    }
    return digits == 0 ? -1 : value;
  }

  private int twoDigits() {
    int value = number();
    return digits == 2 ? value : -1;
  }

  /** Reads an English name, whole or cut to three letters or more, and returns its number or 0. */
  private int name(List<String> names) {
    int length = 0;
    while ((peek(length) | 0x20) >= 'a' && (peek(length) | 0x20) <= 'z') {
      length++;
    }
    for (int i = 0; length >= 3 && i < names.size(); i++) {
      if (length <= names.get(i).length() && matches(names.get(i), length)) {
        at += length;
        return i + 1;
      }
    }
    return 0;
  }

  private boolean skipWord(String lowerCase) {
    boolean found = matches(lowerCase, lowerCase.length());
    at += found ? lowerCase.length() : 0;
    return found;
  }

  private boolean matches(String lowerCase, int length) {
    for (int i = 0; i < length; i++) {
      if ((peek(i) | 0x20) != lowerCase.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  private void skipDateSeparator() {
    if (!skip('/') && !skip('-')) {
      skip('.');
      skipSeparator();
    }
  }

  private boolean skipSeparator() {
    int start = at;
    skip(',');
    skipSpace();
    return at > start;
  }

  /** Takes the narrow no-break space too, which newer software puts before AM and PM. */
  private void skipSpace() {
    while (peek(0) == ' ') {
      at++;
    }
    at += peek(0) == 0xE2 && peek(1) == 0x80 && peek(2) == 0xAF ? 3 : 0;
  }

  private boolean skip(int expected) {
    boolean found = peek(0) == expected;
    at += found ? 1 : 0;
    return found;
  }

  private int peek(int ahead) {
    return at + ahead < end ? bytes[at + ahead] & 0xFF : -1;
  }
}
