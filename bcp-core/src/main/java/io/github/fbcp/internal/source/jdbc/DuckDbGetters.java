package io.github.fbcp.internal.source.jdbc;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** Where the plain getters of DuckDB's driver change a value. */
final class DuckDbGetters {
  private DuckDbGetters() {}

  static @Nullable Getter of(ResultColumn column) {
    return switch (column.jdbcType()) {
      // Asked for a LocalDate by class, the driver goes through the Julian calendar.
      case Types.DATE -> ResultSet::getObject;
      case Types.TIMESTAMP_WITH_TIMEZONE -> DuckDbGetters::moment;
      // The driver does not describe a list's items, and prints maps in a way of its own.
      case Types.ARRAY, Types.STRUCT -> DuckDbGetters::refuseNested;
      default -> column.typeName().startsWith("map(") ? DuckDbGetters::refuseNested : null;
    };
  }

  private static Object refuseNested(ResultSet row, int at) {
    throw new Failure(
            ErrorCode.UNSUPPORTED, "DuckDB's lists, maps and structs cannot be loaded as they are")
        .use("--query with to_json round the column");
  }

  /** The driver's own OffsetDateTime is an hour out near a change of the JVM's clocks. */
  private static @Nullable OffsetDateTime moment(ResultSet row, int at) throws SQLException {
    long micros = row.getLong(at);
    return row.wasNull()
        ? null
        : Instant.EPOCH.plus(micros, ChronoUnit.MICROS).atOffset(ZoneOffset.UTC);
  }
}
