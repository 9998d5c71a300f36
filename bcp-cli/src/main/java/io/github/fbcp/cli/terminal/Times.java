package io.github.fbcp.cli.terminal;

import java.time.Duration;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;

/** Times as reports show them. */
public final class Times {
  private Times() {}

  /** An instant is shown in UTC, and a time with no zone as it is. */
  public static String text(TemporalAccessor time) {
    return DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT)
        .withZone(ZoneOffset.UTC)
        .format(time);
  }

  public static double seconds(Duration time) {
    return time.toMillis() / 1000.0;
  }
}
