package io.github.fbcp.internal.source.parquet;

import static io.github.fbcp.internal.source.parquet.SampleFile.int96;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SparkCalendarTest {
  /** The day that the legacy calendar calls 14 October 1066. */
  private static final String HASTINGS = "1066-10-20";

  @TempDir Path folder;

  @Test
  void legacyDaysAreThoseOfJavasHybridCalendar() throws IOException {
    int first = (int) LocalDate.of(0, 12, 30).toEpochDay();
    int last = (int) LocalDate.of(1583, 1, 1).toEpochDay();
    // The first years in full, the last too, and a sample between.
    List<Integer> days =
        IntStream.range(first, last)
            .filter(day -> day < first + 40_000 || day > last - 40_000 || day % 13 == 0)
            .boxed()
            .toList();

    List<String> read = read(SampleFile.of("int32 x (DATE)", days.toArray()), "version=2.4.8");

    Calendar hybrid = new GregorianCalendar(TimeZone.getTimeZone(ZoneOffset.UTC), Locale.ROOT);
    for (int i = 0; i < days.size(); i++) {
      hybrid.setTimeInMillis(days.get(i) * 86_400_000L);
      String day = String.format(Locale.ROOT, "%tF", hybrid);
      boolean julianOnly = day.endsWith("00-02-29") && hybrid.get(Calendar.YEAR) % 400 != 0;
      assertThat(read.get(i))
          .isEqualTo(
              julianOnly
                  ? '"'
                      + day
                      + "\" is a day of Spark's legacy calendar that the Gregorian one lacks"
                  : day);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "'', 1066-10-20, 1066-10-20, 1066-10-20",
    "version=3.5.1, 1066-10-20, 1066-10-20, 1066-10-20",
    "version=3.0.3, 1066-10-20, 1066-10-20, time zone",
    "version=2.4.8, 1066-10-14, time zone, time zone",
    "sql.parquet.row.metadata={}, 1066-10-14, time zone, time zone",
    "version=3.5.1 legacyDateTime= timeZone=UTC, 1066-10-14, 1066-10-14, 1066-10-20",
    "version=3.5.1 legacyINT96= timeZone=Etc/UTC, 1066-10-20, 1066-10-20, 1066-10-14",
    "version=4.0.0 legacyDateTime= legacyINT96= timeZone=Asia/Tokyo, 1066-10-14, time zone, time zone"
  })
  void oldValuesAreRightOrRefused(String marks, String date, String instant, String int96)
      throws IOException {
    int day = (int) LocalDate.parse(HASTINGS).toEpochDay();

    assertThat(read(SampleFile.of("int32 x (DATE)", day), marks)).containsExactly(date);
    assertThat(read(SampleFile.of("int64 x (TIMESTAMP_MILLIS)", day * 86_400_000L), marks).get(0))
        .contains(instant);
    assertThat(read(SampleFile.of("int96 x", (Object) int96(HASTINGS, 0)), marks).get(0))
        .contains(int96);
    assertThat(read(SampleFile.of("int96 x", (Object) int96("1900-01-01", 0)), marks))
        .containsExactly("1900-01-01 00:00:00");
  }

  private List<String> read(SampleFile file, String marks) throws IOException {
    for (String mark : marks.split(" ", -1)) {
      String[] pair = mark.split("=", 2);
      file.marks.put("org.apache.spark." + pair[0], pair[pair.length - 1]);
    }
    return ParquetRows.column(file.writeIn(folder));
  }
}
