package io.github.fbcp.internal.source.jdbc;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where the plain getters of PostgreSQL's driver change a value. */
final class PostgresGetters {
  /** The last group of whole digits never has two, so these two are the fraction. */
  private static final Pattern AMOUNT_WITH_CENTS = Pattern.compile(".*\\d[.,]\\d\\d\\D*");

  /** What the driver returns for values that {@code java.time} lacks. */
  private static final Set<Object> STAND_INS =
      Set.of(
          LocalDate.MIN,
          LocalDate.MAX,
          LocalDateTime.MIN,
          LocalDateTime.MAX,
          OffsetDateTime.MIN,
          OffsetDateTime.MAX);

  private PostgresGetters() {}

  static @Nullable Getter of(ResultColumn column) {
    return switch (column.standardType()) {
      case Types.NUMERIC ->
          Getter.fromText(
              column.typeName().equals("money") ? PostgresGetters::money : PostgresGetters::number);
      case Types.DATE, Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE ->
          orInfinity(Getter.standard(column));
      case Types.TIME, Types.TIME_WITH_TIMEZONE -> orEndOfDay(Getter.standard(column));
      case Types.STRUCT, Types.DISTINCT, Types.SQLXML -> ResultSet::getString;
      default -> null;
    };
  }

  private static Object number(String text) {
    boolean finite = Character.isDigit(text.charAt(text.length() - 1));
    return finite ? new BigDecimal(text) : (Object) Double.valueOf(text);
  }

  /** The server writes money as its locale does, and the driver reads that as a double. */
  private static Object money(String text) {
    if (!AMOUNT_WITH_CENTS.matcher(text).matches()) {
      throw new Failure(ErrorCode.AMBIGUOUS, "is money in a form that can be read in two ways")
          .withValue(text)
          .advise("Cast the column to numeric in the query.");
    }
    BigDecimal amount = new BigDecimal(new BigInteger(text.replaceAll("\\D", "")), 2);
    return text.contains("-") || text.contains("(") ? amount.negate() : amount;
  }

  private static Getter orInfinity(Getter getter) {
    return (row, at) -> {
      Object value = getter.get(row, at);
      return value != null && STAND_INS.contains(value) ? row.getString(at) : value;
    };
  }

  /** The driver makes the last nanosecond of the day out of 24:00. */
  private static Getter orEndOfDay(Getter getter) {
    return (row, at) -> {
      Object value = getter.get(row, at);
      Object time = value instanceof OffsetTime zoned ? zoned.toLocalTime() : value;
      return LocalTime.MAX.equals(time) ? "24:00:00" : value;
    };
  }
}
