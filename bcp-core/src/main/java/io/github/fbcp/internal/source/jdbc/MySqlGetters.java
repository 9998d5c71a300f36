package io.github.fbcp.internal.source.jdbc;

import io.github.fbcp.internal.failure.Failure;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** Where the plain getters of MySQL's and MariaDB's drivers change a value. */
final class MySqlGetters {
  private MySqlGetters() {}

  static @Nullable Getter of(ResultColumn column) {
    boolean mariaDb = column.dialect() == Dialect.MARIADB;
    return switch (column.standardType()) {
      // Drivers make a boolean of a tinyint(1), whatever it holds, and a date of a year.
      case Types.BIT, Types.TINYINT, Types.SMALLINT -> MySqlGetters::smallNumber;
      case Types.DECIMAL -> column.typeName().equals("bit") ? MySqlGetters::bits : null;
      // It is a span, of up to 838 hours either way.
      case Types.TIME -> mariaDb ? ResultSet::getString : MySqlGetters::signedTime;
      case Types.DATE -> orTextOfZeroDate(Getter.standard(column));
      case Types.TIMESTAMP -> orTextOfZeroDate(mariaDb ? withoutGaps() : Getter.standard(column));
      default -> null;
    };
  }

  private static @Nullable Integer smallNumber(ResultSet row, int at) throws SQLException {
    int number = row.getInt(at);
    return row.wasNull() ? null : number;
  }

  private static @Nullable BigInteger bits(ResultSet row, int at) throws SQLException {
    byte[] bits = row.getBytes(at);
    return bits == null ? null : new BigInteger(1, bits);
  }

  /** MySQL's driver drops the sign, which is the first byte in both of the protocol's forms. */
  private static @Nullable String signedTime(ResultSet row, int at) throws SQLException {
    byte[] sent = row.getBytes(at);
    if (sent != null && sent.length > 0 && (sent[0] == 1 || sent[0] == '-')) {
      throw Failure.badValue("the time is negative").use("--query with a CAST to char");
    }
    return row.getString(at);
  }

  /**
   * MariaDB's driver takes even a LocalDateTime through the JVM's zone, unless given a calendar.
   */
  @SuppressWarnings("JavaUtilDate")
  private static Getter withoutGaps() {
    GregorianCalendar plain = new GregorianCalendar(TimeZone.getTimeZone(ZoneOffset.UTC));
    plain.setGregorianChange(new Date(Long.MIN_VALUE));
    return (row, at) -> {
      // Only this getter objects to a day 0, which the other takes for the day before the first.
      row.getObject(at, LocalDateTime.class);
      Timestamp time = row.getTimestamp(at, plain);
      return time == null ? null : LocalDateTime.ofInstant(time.toInstant(), ZoneOffset.UTC);
    };
  }

  /** Given 0000-00-00 or 2024-00-00, one driver throws and another says that it is NULL. */
  private static Getter orTextOfZeroDate(Getter getter) {
    return (row, at) -> {
      try {
        Object value = getter.get(row, at);
        return value == null ? row.getString(at) : value;
      } catch (SQLException | DateTimeException e) {
        return row.getString(at);
      }
    };
  }
}
