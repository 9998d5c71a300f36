package io.github.fbcp.internal.source.parquet;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.source.Cell;
import io.github.fbcp.internal.type.Wire;
import java.time.LocalDate;
import java.time.Year;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.parquet.format.FileMetaData;

/**
 * Undoes Spark's legacy calendar, which counts days before 15 October 1582 as Julian ones, and
 * gives times before 1900 other offsets than {@code java.time} does.
 *
 * @param legacy whether dates and instants are written that way
 * @param legacyInt96 whether INT96 timestamps are
 * @param inUtc whether the writer is known to have run in UTC
 */
record SparkCalendar(boolean legacy, boolean legacyInt96, boolean inUtc) {
  private static final String PREFIX = "org.apache.spark.";
  private static final Set<String> UTC = Set.of("UTC", "Etc/UTC", "GMT", "Etc/GMT", "Z", "+00:00");
  private static final long FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15).toEpochDay();
  private static final long FIRST_SAFE_DAY = LocalDate.of(1900, 1, 1).toEpochDay();
  private static final int DAYS_IN_FOUR_YEARS = 4 * 365 + 1;

  /** 1 March of the Julian year 0, so that each year ends with its leap day. */
  private static final long JULIAN_ORIGIN = LocalDate.of(0, 2, 28).toEpochDay();

  static SparkCalendar of(FileMetaData metadata) {
    Map<String, String> marks = new HashMap<>();
    if (metadata.isSetKey_value_metadata()) {
      metadata.key_value_metadata.forEach(mark -> marks.put(mark.key, String.valueOf(mark.value)));
    }
    // The oldest versions leave their schema, but not their number.
    String unstated = marks.containsKey(PREFIX + "sql.parquet.row.metadata") ? "2." : "";
    String version = marks.getOrDefault(PREFIX + "version", unstated);
    boolean old = version.startsWith("2.");
    return new SparkCalendar(
        old || marks.containsKey(PREFIX + "legacyDateTime"),
        old || version.startsWith("3.0.") || marks.containsKey(PREFIX + "legacyINT96"),
        UTC.contains(marks.getOrDefault(PREFIX + "timeZone", "")));
  }

  /** Corrects a legacy timestamp, which takes the rules of its writer's zone unless that is UTC. */
  void correctTimestamp(Cell cell) {
    if (cell.day < FIRST_SAFE_DAY && !inUtc) {
      throw Failure.badValue(
              "is before 1900 in Spark's legacy calendar, where its meaning depends on the"
                  + " writer's time zone")
          .withValue(cell.toString())
          .advise("Write the file again with Spark's rebase modes set to CORRECTED.");
    }
    correctDay(cell);
  }

  /** Moves a legacy day to the Gregorian day with the same year, month and number. */
  static void correctDay(Cell cell) {
    if (cell.day >= FIRST_GREGORIAN_DAY || cell.day < Wire.FIRST_DAY - 2) {
      return;
    }
    long days = cell.day - JULIAN_ORIGIN;
    int year = (int) ((4 * days + 3) / DAYS_IN_FOUR_YEARS);
    long sinceMarch = days - (long) year * DAYS_IN_FOUR_YEARS / 4;
    if (sinceMarch == 365 && !Year.isLeap(year + 1)) {
      throw Failure.badValue("is a day of Spark's legacy calendar that the Gregorian one lacks")
          .withValue(String.format(Locale.ROOT, "%04d-02-29", year + 1));
    }
    cell.day = LocalDate.of(year, 3, 1).toEpochDay() + sinceMarch;
  }
}
