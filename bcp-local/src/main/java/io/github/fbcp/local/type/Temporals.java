package io.github.fbcp.local.type;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Conversions of dates and times. Each is handled as the date, time and offset that it shows. */
public final class Temporals {
  /** The epoch day of 0001-01-01, from which SQL Server counts dates. */
  public static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();

  private static final LocalDate BASE_DATE = LocalDate.of(1900, 1, 1);
  private static final LocalDate LAST_SMALL_DATE = LocalDate.of(2079, 6, 6);
  private static final long SECOND = 1_000_000_000;
  private static final long[] NANOS_AT_SCALE = {
    SECOND, 100_000_000, 10_000_000, 1_000_000, 100_000, 10_000, 1000, 100
  };
  private static final Pattern ISO =
      Pattern.compile(
          "(?:(?<year>\\d{4})(?:[-/](?<month>\\d\\d?)[-/](?<day>\\d\\d?)|(?<monthDay>\\d{4})))?[T ]?"
              + "(?:(?<hour>\\d\\d?):(?<minute>\\d\\d)(?::(?<second>\\d\\d)(?:\\.(?<fraction>\\d{0,9}))?)?"
              + " ?(?<offset>Z|[+-]\\d\\d:\\d\\d)?)?");

  private Temporals() {}

  /** The step between two values of a time, datetime2 or datetimeoffset. */
  public static long nanosPerUnit(SqlType type) {
    return NANOS_AT_SCALE[type.scale()];
  }

  /** The server's clock, which shows UTC as Fabric's does. */
  public static Object now(SqlType type) {
    return convert(OffsetDateTime.now(ZoneOffset.UTC), type);
  }

  /** Any date or time, with 1900-01-01, midnight and UTC for the parts that it lacks. */
  public static OffsetDateTime widen(Object value) {
    if (value instanceof LocalDateTime dateTime) {
      return dateTime.atOffset(ZoneOffset.UTC);
    }
    if (value instanceof LocalDate date) {
      return OffsetDateTime.of(date, LocalTime.MIDNIGHT, ZoneOffset.UTC);
    }
    if (value instanceof LocalTime time) {
      return OffsetDateTime.of(BASE_DATE, time, ZoneOffset.UTC);
    }
    return (OffsetDateTime) value;
  }

  /** A date, a time or its ISO text as the type holds it, rounded to the type's precision. */
  public static Object convert(Object value, SqlType to) {
    OffsetDateTime wide = value instanceof String text ? parse(text.strip(), to) : widen(value);
    LocalDateTime local =
        to.kind() == Kind.DATE ? wide.toLocalDateTime() : round(wide.toLocalDateTime(), to);
    boolean inRange =
        switch (to.kind()) {
          case TIME -> true;
          case SMALLDATETIME ->
              !local.toLocalDate().isBefore(BASE_DATE)
                  && !local.toLocalDate().isAfter(LAST_SMALL_DATE);
          case DATETIME -> local.getYear() >= 1753 && hasValidYear(local);
          case DATETIMEOFFSET ->
              hasValidYear(local)
                  && hasValidYear(local.minusSeconds(wide.getOffset().getTotalSeconds()));
          default -> hasValidYear(local);
        };
    if (!inRange) {
      throw new SqlError(
          242,
          "The conversion to a "
              + to.kind().sqlName()
              + " data type resulted in an out-of-range value.");
    }
    return switch (to.kind()) {
      case DATE -> local.toLocalDate();
      case TIME -> local.toLocalTime();
      case DATETIMEOFFSET -> local.atOffset(wide.getOffset());
      default -> local;
    };
  }

  /** The text that CONVERT gives in a style. */
  public static String format(Object value, SqlType from, int style) {
    Kind kind = from.kind();
    boolean legacy = kind.isLegacyDateTime();
    int digits = legacy ? 3 : from.scale();
    String fraction = digits == 0 ? "" : "." + "S".repeat(digits);
    String time = "HH:mm:ss" + (style == 20 || style == 120 ? "" : fraction);
    String pattern =
        switch (style) {
          case 23 -> "uuuu-MM-dd";
          case 112 -> "uuuuMMdd";
          case 108 -> "HH:mm:ss";
          case 0, 20, 21, 120, 121, 126 ->
              switch (kind) {
                    case DATE -> "uuuu-MM-dd";
                    case TIME -> time;
                    default -> "uuuu-MM-dd" + (style == 126 ? "'T'" : " ") + time;
                  }
                  + (kind != Kind.DATETIMEOFFSET ? "" : style == 126 ? "xxx" : " xxx");
          default -> throw SqlError.unsupported("style " + style + " for dates and times");
        };
    return DateTimeFormatter.ofPattern(
            legacy && style == 0 ? "MMM ppd uuuu pph:mma" : pattern, Locale.US)
        .format(widen(value));
  }

  private static boolean hasValidYear(LocalDateTime value) {
    return value.getYear() >= 1 && value.getYear() <= 9999;
  }

  private static LocalDateTime round(LocalDateTime value, SqlType to) {
    long nanos = value.toLocalTime().toNanoOfDay();
    long rounded =
        switch (to.kind()) {
          case SMALLDATETIME -> nearest(nanos, 60 * SECOND);
          // To the nearest 1/300 s, and then to the millisecond that stands for it.
          case DATETIME -> nearest(nearest(nanos * 3, 10_000_000) / 3, 1_000_000);
          default -> nearest(nanos, nanosPerUnit(to));
        };
    return value.plusNanos(rounded - nanos);
  }

  private static long nearest(long value, long unit) {
    return (value + unit / 2) / unit * unit;
  }

  private static OffsetDateTime parse(String text, SqlType to) {
    Matcher iso = ISO.matcher(text);
    if (!iso.matches()) {
      throw unreadable();
    }
    String fraction = Objects.requireNonNullElse(iso.group("fraction"), "");
    String offset = Objects.requireNonNullElse(iso.group("offset"), "Z");
    boolean legacy = to.kind().isLegacyDateTime();
    if (legacy && (fraction.length() > 3 || !offset.equals("Z"))) {
      throw unreadable();
    }
    try {
      int monthDay = number(iso, "monthDay");
      LocalDate date =
          iso.group("year") == null
              ? BASE_DATE
              : LocalDate.of(
                  number(iso, "year"),
                  number(iso, "month") + monthDay / 100,
                  number(iso, "day") + monthDay % 100);
      int nanos = Integer.parseInt(fraction + "0".repeat(9 - fraction.length()));
      LocalTime time =
          LocalTime.of(number(iso, "hour"), number(iso, "minute"), number(iso, "second"), nanos);
      ZoneOffset zone = ZoneOffset.of(offset);
      if (Math.abs(zone.getTotalSeconds()) > 14 * 3600) {
        throw unreadable();
      }
      return OffsetDateTime.of(date, time, zone);
    } catch (DateTimeException e) {
      throw unreadable();
    }
  }

  private static int number(Matcher matcher, String group) {
    String digits = matcher.group(group);
    return digits == null ? 0 : Integer.parseInt(digits);
  }

  private static SqlError unreadable() {
    return new SqlError(
        241, "Conversion failed when converting date and/or time from character string.");
  }
}
