package io.github.fbcp.internal.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigInteger;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.util.Date;
import java.util.UUID;
import java.util.stream.Stream;
import javax.sql.rowset.serial.SerialBlob;
import javax.sql.rowset.serial.SerialClob;
import microsoft.sql.DateTimeOffset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class JavaValuesTest {
  private final Cell cell = new Cell();

  static Stream<Arguments> values() throws SQLException {
    return Stream.of(
        arguments(null, "NULL"),
        arguments((byte) -1, "-1"),
        arguments(BigInteger.TWO.pow(64), "18446744073709551616"),
        arguments(0.1f, "0.1"),
        arguments('é', "é"),
        arguments(DayOfWeek.MONDAY, "MONDAY"),
        arguments(new UUID(1, -1), "00000000-0000-0001-FFFF-FFFFFFFFFFFF"),
        arguments(LocalDate.of(1582, 10, 10), "1582-10-10"),
        arguments(LocalTime.MAX, "23:59:59.999999"),
        arguments(LocalDateTime.parse("2024-10-06T02:15"), "2024-10-06 02:15:00"),
        arguments(Instant.ofEpochSecond(-1, 999_999_999), "1969-12-31 23:59:59.999999+00:00"),
        arguments(OffsetTime.parse("10:15:00.05-03:00"), "10:15:00.05-03:00"),
        arguments(
            ZonedDateTime.parse("2024-04-07T02:30+10:00[Australia/Sydney]"),
            "2024-04-07 02:30:00+10:00"),
        arguments(java.sql.Date.valueOf("1066-10-14"), "1066-10-14"),
        arguments(new java.sql.Date(Time.valueOf("23:00:00").getTime()), "1970-01-01"),
        arguments(new Time(Time.valueOf("10:15:00").getTime() + 50), "10:15:00.05"),
        arguments(Timestamp.valueOf("1066-10-14 09:00:00.1234567"), "1066-10-14 09:00:00.1234567"),
        arguments(Date.from(Instant.ofEpochMilli(1)), "1970-01-01 00:00:00.001+00:00"),
        arguments(DateTimeOffset.valueOf(new Timestamp(0), -90), "1969-12-31 22:30:00-01:30"),
        arguments(new StringReader("😀".repeat(600)), "😀".repeat(600)),
        arguments(new SerialClob("é".toCharArray()), "é"),
        arguments(new SerialBlob(new byte[] {0, -1}), "00FF"));
  }

  @ParameterizedTest(autoCloseArguments = false)
  @MethodSource("values")
  void putsAValueIntoACell(Object value, String printed) throws Exception {
    JavaValues.set(JavaValues.inMemory(value), cell);
    assertThat(cell).hasToString(printed);
  }

  @Test
  void aYearBeforeChristDoesNotBecomeOneAfter() {
    JavaValues.set(new java.sql.Date(Instant.parse("-0043-06-01T00:00:00Z").toEpochMilli()), cell);
    assertThat(cell.toString()).startsWith("-0043-");
  }

  @Test
  void refusesWhatItCannotKeep() {
    assertThatThrownBy(() -> JavaValues.set("a\uD83D", cell)).hasMessageContaining("surrogate");
    assertThatThrownBy(() -> JavaValues.set(java.sql.Date.valueOf("1500-02-29"), cell))
        .hasMessageContaining("Julian");
    assertThatThrownBy(() -> JavaValues.set(new int[0], cell))
        .hasMessage("Values of type int[] cannot be loaded.");
  }

  @Test
  void stopsReadingAnEndlessStreamAtTheLimit() {
    InputStream endless =
        new InputStream() {
          @Override
          public int read() {
            return 'x';
          }

          @Override
          public int read(byte[] bytes, int at, int length) {
            return length;
          }
        };
    Reader text = new java.io.InputStreamReader(endless, ISO_8859_1);
    assertThatThrownBy(() -> JavaValues.inMemory(endless)).hasMessageContaining("16 MB");
    assertThatThrownBy(() -> JavaValues.inMemory(text)).hasMessageContaining("16 MB");
  }
}
