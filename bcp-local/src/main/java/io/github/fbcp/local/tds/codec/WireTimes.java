package io.github.fbcp.local.tds.codec;

import io.github.fbcp.local.tds.transport.MessageReader;
import io.github.fbcp.local.tds.transport.MessageWriter;
import io.github.fbcp.local.type.SqlType;
import io.github.fbcp.local.type.Temporals;
import io.github.fbcp.local.type.TypeRules;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;

/** Dates and times on the wire. */
final class WireTimes {
  static final int MAX_SCALE = 7;

  private static final long DAY_OF_1900 = LocalDate.of(1900, 1, 1).toEpochDay();
  private static final int DATE_BYTES = 3;
  private static final int MAX_OFFSET_MINUTES = 14 * 60;
  private static final long NANOS_PER_MILLI = 1_000_000;

  private WireTimes() {}

  /**
   * Reads a value.
   *
   * @throws DateTimeException when it lies outside the type's range
   */
  static Object read(SqlType type, MessageReader in) {
    return switch (type.kind()) {
      case DATE -> readDate(in);
      case TIME -> readTime(type, in);
      case DATETIME2 -> readTime(type, in).atDate(readDate(in));
      case SMALLDATETIME ->
          LocalDate.ofEpochDay(DAY_OF_1900 + in.u16())
              .atTime(LocalTime.ofSecondOfDay(in.u16() * 60L));
      case DATETIME -> {
        LocalDate date = from(1753, LocalDate.ofEpochDay(DAY_OF_1900 + (int) in.number(4)));
        long millis = (in.number(4) * 10 + 1) / 3;
        yield date.atTime(LocalTime.ofNanoOfDay(millis * NANOS_PER_MILLI));
      }
      default -> readWithOffset(type, in);
    };
  }

  static void write(SqlType type, Object value, MessageWriter out) {
    switch (type.kind()) {
      case DATE -> writeDate((LocalDate) value, out);
      case TIME -> writeTime(type, (LocalTime) value, out);
      case DATETIME2 -> writeTimeAndDate(type, (LocalDateTime) value, out);
      case SMALLDATETIME -> {
        LocalDateTime moment = (LocalDateTime) value;
        out.number(daysFrom1900(moment), 2).u16(moment.toLocalTime().toSecondOfDay() / 60);
      }
      case DATETIME -> {
        LocalDateTime moment = (LocalDateTime) value;
        long millis = moment.toLocalTime().toNanoOfDay() / NANOS_PER_MILLI;
        out.number(daysFrom1900(moment), 4).number((millis * 3 + 5) / 10, 4);
      }
      default -> {
        OffsetDateTime moment = (OffsetDateTime) value;
        writeTimeAndDate(type, moment.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime(), out);
        out.u16(moment.getOffset().getTotalSeconds() / 60);
      }
    }
  }

  private static OffsetDateTime readWithOffset(SqlType type, MessageReader in) {
    OffsetDateTime utc = readTime(type, in).atDate(readDate(in)).atOffset(ZoneOffset.UTC);
    int minutes = (short) in.u16();
    if (Math.abs(minutes) > MAX_OFFSET_MINUTES) {
      throw new DateTimeException("offset out of range");
    }
    OffsetDateTime local = utc.withOffsetSameInstant(ZoneOffset.ofTotalSeconds(minutes * 60));
    from(1, local.toLocalDate());
    return local;
  }

  private static LocalDate readDate(MessageReader in) {
    return from(1, LocalDate.ofEpochDay(Temporals.FIRST_DAY + in.number(DATE_BYTES)));
  }

  private static LocalTime readTime(SqlType type, MessageReader in) {
    return LocalTime.ofNanoOfDay(
        in.number(TypeRules.timeBytes(type)) * Temporals.nanosPerUnit(type));
  }

  private static LocalDate from(int firstYear, LocalDate date) {
    if (date.getYear() < firstYear || date.getYear() > 9999) {
      throw new DateTimeException("year out of range");
    }
    return date;
  }

  private static void writeTimeAndDate(SqlType type, LocalDateTime moment, MessageWriter out) {
    writeTime(type, moment.toLocalTime(), out);
    writeDate(moment.toLocalDate(), out);
  }

  private static void writeDate(LocalDate date, MessageWriter out) {
    out.number(date.toEpochDay() - Temporals.FIRST_DAY, DATE_BYTES);
  }

  private static void writeTime(SqlType type, LocalTime time, MessageWriter out) {
    out.number(time.toNanoOfDay() / Temporals.nanosPerUnit(type), TypeRules.timeBytes(type));
  }

  private static long daysFrom1900(LocalDateTime moment) {
    return moment.toLocalDate().toEpochDay() - DAY_OF_1900;
  }
}
