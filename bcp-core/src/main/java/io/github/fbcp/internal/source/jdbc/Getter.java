package io.github.fbcp.internal.source.jdbc;

import io.github.fbcp.internal.source.JavaValues;
import java.io.IOException;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.util.UUID;
import java.util.function.Function;
import microsoft.sql.DateTimeOffset;
import org.jspecify.annotations.Nullable;

/**
 * Fetches one column's values exactly, as objects that {@link JavaValues} takes. What a database
 * holds but Java cannot, such as the date "infinity", comes as text, which {@code --null} can name.
 */
@FunctionalInterface
interface Getter {
  @Nullable Object get(ResultSet row, int column) throws SQLException, IOException;

  static Getter of(ResultColumn column) {
    Getter special =
        switch (column.dialect()) {
          case POSTGRESQL -> PostgresGetters.of(column);
          case MYSQL, MARIADB -> MySqlGetters.of(column);
          case SQL_SERVER -> SqlServerGetters.of(column);
          case DUCKDB -> DuckDbGetters.of(column);
          // Any column may hold a value of any class.
          case SQLITE -> ResultSet::getObject;
          case OTHER -> null;
        };
    return special == null ? standard(column) : special;
  }

  static Getter standard(ResultColumn column) {
    if (column.isGuid()) {
      return fromText(UUID::fromString);
    }
    return switch (column.standardType()) {
      case Types.DATE -> new Temporal(LocalDate.class);
      case Types.TIME -> new Temporal(LocalTime.class);
      case Types.TIME_WITH_TIMEZONE -> new Temporal(OffsetTime.class);
      case Types.TIMESTAMP -> new Temporal(LocalDateTime.class);
      case Types.TIMESTAMP_WITH_TIMEZONE -> new Temporal(OffsetDateTime.class);
      case Types.CHAR, Types.VARCHAR, Types.NCHAR, Types.NVARCHAR, Types.OTHER ->
          ResultSet::getString;
      case Types.ARRAY -> (row, at) -> asJson(row.getArray(at), column.dialect());
      default -> (row, at) -> JavaValues.inMemory(row.getObject(at));
    };
  }

  static Getter fromText(Function<String, Object> parser) {
    return (row, at) -> {
      String text = row.getString(at);
      return text == null ? null : parser.apply(text);
    };
  }

  private static @Nullable String asJson(@Nullable Array array, Dialect dialect)
      throws SQLException, IOException {
    return array == null ? null : JsonArrays.text(array, dialect);
  }

  /** Asks for a class of {@code java.time}, which no zone or calendar of the JVM has touched. */
  final class Temporal implements Getter {
    private final Class<?> type;
    private boolean offered = true;

    Temporal(Class<?> type) {
      this.type = type;
    }

    @Override
    public @Nullable Object get(ResultSet row, int column) throws SQLException {
      if (offered) {
        try {
          return row.getObject(column, type);
        } catch (SQLFeatureNotSupportedException e) {
          // The JDK's row sets know only the classes of java.sql.
          offered = false;
        }
      }
      Object value = row.getObject(column);
      return type == OffsetDateTime.class && value instanceof Timestamp moment
          ? DateTimeOffset.valueOf(moment, 0)
          : value;
    }
  }
}
