package io.github.fbcp.internal.server;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import microsoft.sql.DateTimeOffset;
import org.jspecify.annotations.Nullable;

/** Reads a result's values as numbers, booleans and exact text, untouched by the JVM's zone. */
public final class Values {
  private static final Map<String, DateTimeFormatter> FORMATS = new ConcurrentHashMap<>();
  private static final Instant DOUBTFUL_FROM = Instant.parse("1582-10-15T00:00:00Z");
  private static final Instant DOUBTFUL_UNTIL = Instant.parse("1582-10-25T00:00:00Z");

  private Values() {}

  /** The row that the result is on. */
  public static List<@Nullable Object> ofRow(ResultSet result) throws SQLException {
    List<@Nullable Object> row = new ArrayList<>();
    for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
      row.add(of(result, i));
    }
    return row;
  }

  public static @Nullable Object of(ResultSet result, int i) throws SQLException {
    ResultSetMetaData columns = result.getMetaData();
    int type = columns.getColumnType(i);
    if (type == Types.DATE || type == Types.TIME || type == Types.TIMESTAMP) {
      LocalDateTime clock = result.getObject(i, LocalDateTime.class);
      return clock == null ? null : text(clock, type, columns.getScale(i));
    } else if (type == microsoft.sql.Types.DATETIMEOFFSET) {
      return withOffset(result, i);
    }
    Object value = result.getObject(i);
    if (value instanceof byte[] bytes) {
      return HexFormat.of().withUpperCase().formatHex(bytes);
    }
    return value == null || value instanceof Number || value instanceof Boolean
        ? value
        : value.toString();
  }

  /** The driver moves the ten days that the Gregorian calendar skipped onto the next ten. */
  public static boolean mayHaveBeenMoved(DateTimeOffset time) {
    Instant moment = time.getTimestamp().toInstant();
    return !moment.isBefore(DOUBTFUL_FROM) && moment.isBefore(DOUBTFUL_UNTIL);
  }

  private static @Nullable String withOffset(ResultSet result, int i) throws SQLException {
    if (result.getObject(i) instanceof DateTimeOffset time && mayHaveBeenMoved(time)) {
      throw new Failure(
          ErrorCode.UNSUPPORTED,
          "the driver cannot tell a datetimeoffset of 5 to 14 October 1582 from one ten days later."
              + " CAST the column to varchar");
    }
    return result.getString(i);
  }

  private static String text(LocalDateTime clock, int type, int scale) {
    if (type == Types.DATE) {
      return clock.toLocalDate().toString();
    }
    // A legacy datetime's ticks are printed to the nearest millisecond.
    LocalDateTime rounded = scale == 3 ? clock.plusNanos(500_000) : clock;
    String pattern =
        (type == Types.TIME ? "" : "uuuu-MM-dd ")
            + "HH:mm:ss"
            + (scale == 0 ? "" : "." + "S".repeat(scale));
    return FORMATS.computeIfAbsent(pattern, DateTimeFormatter::ofPattern).format(rounded);
  }
}
