package io.github.fbcp.local.engine.bind;

import io.github.fbcp.local.type.Kind;
import io.github.fbcp.local.type.Numbers;
import io.github.fbcp.local.type.SqlError;
import io.github.fbcp.local.type.SqlType;
import io.github.fbcp.local.type.Temporals;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Locale;

/** The functions of dates and times. */
record DateFunctions(Functions call) {
  private static final SqlType DATETIME = SqlType.of(Kind.DATETIME);
  private static final SqlType WITH_OFFSET = SqlType.temporal(Kind.DATETIMEOFFSET, 7);

  /** A Sunday at midnight, from which whole units are counted. */
  private static final OffsetDateTime ORIGIN =
      OffsetDateTime.of(-1, 1, 3, 0, 0, 0, 0, ZoneOffset.UTC);

  Bound bind() {
    return switch (call.name()) {
      case "GETDATE", "GETUTCDATE" -> now(DATETIME);
      case "SYSDATETIME", "SYSUTCDATETIME" -> now(SqlType.temporal(Kind.DATETIME2, 7));
      case "SYSDATETIMEOFFSET" -> now(WITH_OFFSET);
      case "YEAR", "MONTH", "DAY" ->
          part(unit(call.arity(1, 1).name().toLowerCase(Locale.ROOT)), 0);
      case "DATEPART" -> part(unit(call.arity(2, 2).keyword(0)), 1);
      case "DATEADD" -> add(unit(call.arity(3, 3).keyword(0)));
      case "DATEDIFF" -> difference(SqlType.INT);
      case "DATEDIFF_BIG" -> difference(SqlType.BIGINT);
      default -> new ServerFunctions(call).bind();
    };
  }

  private Bound now(SqlType type) {
    call.arity(0, 0);
    return Bound.constant(Temporals.now(type), type);
  }

  private Bound part(ChronoUnit unit, int argument) {
    ChronoField field =
        switch (unit) {
          case YEARS -> ChronoField.YEAR;
          case MONTHS -> ChronoField.MONTH_OF_YEAR;
          case DAYS -> ChronoField.DAY_OF_MONTH;
          case HOURS -> ChronoField.HOUR_OF_DAY;
          case MINUTES -> ChronoField.MINUTE_OF_HOUR;
          case SECONDS -> ChronoField.SECOND_OF_MINUTE;
          case MILLIS -> ChronoField.MILLI_OF_SECOND;
          case MICROS -> ChronoField.MICRO_OF_SECOND;
          case NANOS -> ChronoField.NANO_OF_SECOND;
          default -> throw SqlError.unsupported("DATEPART of a week");
        };
    return call.strict(
        SqlType.INT,
        values -> Temporals.widen(values[0]).getLong(field),
        temporal(argument, WITH_OFFSET));
  }

  private Bound add(ChronoUnit unit) {
    Bound value = temporal(2, DATETIME);
    if (value.kind() == (unit.isDateBased() ? Kind.TIME : Kind.DATE)) {
      throw new SqlError(
          9810,
          "The datepart "
              + call.keyword(0)
              + " is not supported by date function dateadd for data type "
              + value.kind().sqlName()
              + ".");
    }
    return call.strict(
        value.type(),
        values -> {
          try {
            return Temporals.convert(
                Temporals.widen(values[1]).plus((Long) values[0], unit), value.type());
          } catch (SqlError | DateTimeException e) {
            throw new SqlError(
                517,
                "Adding a value to a '" + value.kind().sqlName() + "' column caused an overflow.");
          }
        },
        call.operations().implicit(call.get(1), SqlType.INT),
        value);
  }

  private Bound difference(SqlType type) {
    ChronoUnit unit = unit(call.arity(3, 3).keyword(0));
    return call.strict(
        type,
        values ->
            Numbers.fit(
                new BigDecimal(boundaries(values[1], unit).subtract(boundaries(values[0], unit))),
                type),
        temporal(1, WITH_OFFSET),
        temporal(2, WITH_OFFSET));
  }

  /** How many boundaries of the unit lie between a fixed origin and the value. */
  private static BigInteger boundaries(Object value, ChronoUnit unit) {
    OffsetDateTime utc = Temporals.widen(value).withOffsetSameInstant(ZoneOffset.UTC);
    if (unit == ChronoUnit.YEARS || unit == ChronoUnit.MONTHS) {
      return BigInteger.valueOf(
          utc.getLong(unit == ChronoUnit.YEARS ? ChronoField.YEAR : ChronoField.PROLEPTIC_MONTH));
    }
    Duration elapsed = Duration.between(ORIGIN, utc);
    return BigInteger.valueOf(elapsed.getSeconds())
        .multiply(BigInteger.TEN.pow(9))
        .add(BigInteger.valueOf(elapsed.getNano()))
        .divide(BigInteger.valueOf(unit.getDuration().toNanos()));
  }

  private Bound temporal(int index, SqlType otherwise) {
    Bound value = call.get(index);
    return value.kind().isTemporal() ? value : call.operations().implicit(value, otherwise);
  }

  private static ChronoUnit unit(String name) {
    return switch (name) {
      case "year", "yy", "yyyy" -> ChronoUnit.YEARS;
      case "month", "mm", "m" -> ChronoUnit.MONTHS;
      case "week", "wk", "ww" -> ChronoUnit.WEEKS;
      case "day", "dd", "d" -> ChronoUnit.DAYS;
      case "hour", "hh" -> ChronoUnit.HOURS;
      case "minute", "mi", "n" -> ChronoUnit.MINUTES;
      case "second", "ss", "s" -> ChronoUnit.SECONDS;
      case "millisecond", "ms" -> ChronoUnit.MILLIS;
      case "microsecond", "mcs" -> ChronoUnit.MICROS;
      case "nanosecond", "ns" -> ChronoUnit.NANOS;
      default -> throw SqlError.unsupported("the date part " + name);
    };
  }
}
