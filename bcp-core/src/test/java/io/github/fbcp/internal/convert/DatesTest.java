package io.github.fbcp.internal.convert;

import static java.time.temporal.ChronoField.NANO_OF_SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fbcp.internal.source.Cell;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The date readers against java.time. */
class DatesTest {
  private final Random random = new Random(1582);

  private LocalDateTime anyTime() {
    return LocalDate.of(2, 1, 1)
        .plusDays(random.nextInt(3_651_000))
        .atTime(LocalTime.ofNanoOfDay(random.nextLong(864_000_000_000L) * 100));
  }

  private Cell cell(String text) {
    return Conversion.amongDigits(text, random);
  }

  @Test
  void everyDayOfTheCalendarAndNoOtherHasANumber() {
    for (int year = 0; year <= 10_000; year++) {
      for (int month = 0; month <= 13; month++) {
        boolean exists = year >= 1 && year <= 9999 && month >= 1 && month <= 12;
        int length = exists ? YearMonth.of(year, month).lengthOfMonth() : 0;
        for (int day = 0; day <= 32; day++) {
          long expected =
              day >= 1 && day <= length
                  ? LocalDate.of(year, month, day).toEpochDay()
                  : Days.INVALID;
          if (Days.of(year, month, day) != expected) {
            throw new AssertionError(year + "-" + month + "-" + day);
          }
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          uuuu-MM-dd'T'HH:mm:ss.SSSSSSSXXX  | ymd
          uuuu-MM-dd HH:mm:ss.SSSSSSSSS xxx | dmy
          uuuu-MM-dd HH:mm:ss,SSSxx         | mdy
          uuuu/M/d H:mm xxx                 | ymd
          uuuuMMdd'T'HHmmssX                | ymd
          d.M.uuuu HH:mm:ss xxx             | dmy
          dd-MM-uuuu HH:mm xxx              | dmy
          M/d/uuuu h:mm:ss a xxx            | mdy
          d MMM uuuu hh:mma xxx             | mdy
          MMMM d, uuuu, h:mm a xxx          | dmy
          EEE, dd MMM uuuu HH:mm:ss Z       | mdy
          """)
  void readsWhatJavaTimeWrites(String pattern, String order) {
    DateTimeFormatter format = DateTimeFormatter.ofPattern(pattern, Locale.US);
    Conversion local = new Conversion("datetimeoffset(7)", "order=" + order);
    Conversion utc = new Conversion("datetime2(7)", "order=" + order);
    for (int i = 0; i < 1000; i++) {
      String text =
          format.format(
              anyTime().atOffset(ZoneOffset.ofTotalSeconds(900 * random.nextInt(-56, 57))));
      OffsetDateTime expected = OffsetDateTime.parse(text, format);

      assertThat(local.outcomeOf(cell(text))).as(text).isEqualTo(expected.toString());
      assertThat(utc.valueOf(cell(text)))
          .isEqualTo(LocalDateTime.ofInstant(expected.toInstant(), ZoneOffset.UTC));
    }
  }

  @Test
  void aDigitOrStrayLetterInAnyPlaceIsJudgedAsJavaTimeJudgesIt() {
    Conversion column = new Conversion("datetime2(0)");
    for (int i = 0; i < 10_000; i++) {
      StringBuilder text =
          new StringBuilder(DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(anyTime().withNano(0)));
      text.setCharAt(random.nextInt(text.length()), "0123456789;xº".charAt(random.nextInt(13)));
      String outcome = column.outcomeOf(cell(text.toString()));
      try {
        LocalDateTime expected = LocalDateTime.parse(text);
        assertThat(outcome).startsWith(expected.getYear() == 0 ? "!" : expected.toString());
      } catch (DateTimeParseException e) {
        assertThat(outcome).as("%s", text).startsWith("!");
      }
    }
  }

  @Test
  void everyScaleRoundsAndCutsAsJavaTimeDoes() {
    for (int scale = 0, step = 1_000_000_000; scale <= 7; scale++, step /= 10) {
      Conversion rounding = new Conversion("datetime2(" + scale + ")", "round");
      Conversion cutting = new Conversion("datetime2(" + scale + ")", "truncate");
      for (int i = 0; i < 500; i++) {
        LocalDateTime time =
            (i % 2 == 0 ? anyTime() : anyTime().with(LocalTime.MAX))
                .minusNanos(random.nextInt(step));
        LocalDateTime half = time.plusNanos(step / 2);

        assertThat(cutting.valueOf(cell(time.toString())))
            .isEqualTo(time.minusNanos(time.get(NANO_OF_SECOND) % step));
        assertThat(rounding.valueOf(cell(time.toString())))
            .isEqualTo(half.minusNanos(half.get(NANO_OF_SECOND) % step));
      }
    }
  }

  /** Microsoft's table for datetime: a last digit goes to the nearest of 0, 3 and 7. */
  @Test
  void legacyDatetimeKeepsMillisecondsThatEndInZeroThreeOrSeven() {
    int[] rounded = {0, 0, 3, 3, 3, 7, 7, 7, 7, 10};
    int[] cut = {0, 0, 0, 3, 3, 3, 3, 7, 7, 7};
    LocalDateTime second = LocalDateTime.of(1899, 12, 31, 23, 59, 59);
    for (int millis = 0; millis < 1000; millis++) {
      int last = millis % 10;
      LocalDateTime tens = second.plusNanos((millis - last) * 1_000_000L);
      Cell cell = cell(tens.plusNanos(last * 1_000_000L).toString());

      assertThat(new Conversion("datetime", "round").valueOf(cell))
          .isEqualTo(tens.plusNanos(rounded[last] * 1_000_000L));
      assertThat(new Conversion("datetime", "truncate").valueOf(cell))
          .isEqualTo(tens.plusNanos(cut[last] * 1_000_000L));
      assertThat(new Conversion("datetime").outcomeOf(cell).startsWith("!"))
          .isEqualTo(cut[last] != last);
    }
  }
}
