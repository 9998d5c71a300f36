package io.github.fbcp.internal.convert;

import io.github.fbcp.internal.type.Wire;

/** Dates as days since 1970, by table. LocalDate is its tests' oracle. */
final class Days {
  static final int INVALID = Integer.MIN_VALUE;

  private static final int[] BEFORE_YEAR = new int[10_001];

  /** For a common year, and from index 16 for a leap year. */
  private static final int[] BEFORE_MONTH = {
    0, 0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365, 0, 0, 0, 0, 31, 60, 91, 121, 152,
    182, 213, 244, 274, 305, 335, 366
  };

  static {
    for (int year = 1; year < BEFORE_YEAR.length; year++) {
      int past = year - 1;
      BEFORE_YEAR[year] = (int) Wire.FIRST_DAY + past * 365 + past / 4 - past / 100 + past / 400;
    }
  }

  private Days() {}

  static int of(int year, int month, int day) {
    if (year < 1 || year > 9999 || month < 1 || month > 12 || day < 1) {
      return INVALID;
    }
    int yearStart = BEFORE_YEAR[year];
    int index = month + 16 * (BEFORE_YEAR[year + 1] - yearStart - 365);
    int dayOfYear = BEFORE_MONTH[index] + day;
    return dayOfYear > BEFORE_MONTH[index + 1] ? INVALID : yearStart + dayOfYear - 1;
  }
}
