package io.github.fbcp.internal.source.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.server.Values;
import io.github.fbcp.internal.source.JavaValues;
import io.github.fbcp.internal.type.SqlType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import microsoft.sql.DateTimeOffset;
import org.jspecify.annotations.Nullable;

/** Where the plain getters of mssql-jdbc change a value. */
final class SqlServerGetters {
  private SqlServerGetters() {}

  static @Nullable Getter of(ResultColumn column) {
    return switch (column.typeName()) {
      case "nchar", "nvarchar", "ntext" -> SqlServerGetters::wideText;
      case "char", "varchar", "text" -> SqlServerGetters::narrowText;
      case "datetimeoffset" -> SqlServerGetters::dateTimeOffset;
      case "sql_variant" ->
          (row, at) -> {
            throw new Failure(ErrorCode.UNSUPPORTED, "a sql_variant cannot be loaded")
                .use("--query with a CAST to the type that it holds");
          };
      default -> {
        SqlType type = requireNonNull(column.type());
        yield type.isMax() ? streamed(type) : type.isText() ? SqlServerGetters::narrowText : null;
      }
    };
  }

  /** A value may have 2 GB, and only a stream lets us stop at the limit. */
  private static Getter streamed(SqlType type) {
    return type.isText()
        ? (row, at) -> JavaValues.inMemory(row.getCharacterStream(at))
        : (row, at) -> JavaValues.inMemory(row.getBinaryStream(at));
  }

  /**
   * The driver puts U+FFFD for a byte that Java's code page lacks, such as 0x9D in 1252. Only the
   * bytes can tell, and a value that has been streamed cannot be read again.
   */
  private static @Nullable String narrowText(ResultSet row, int at) throws SQLException {
    String text = row.getString(at);
    if (text != null
        && text.indexOf('\uFFFD') >= 0
        && !Arrays.equals(row.getBytes(at), text.getBytes(UTF_8))) {
      throw Failure.badValue("holds a byte that is no character in its code page")
          .withValue(text)
          .use("a query with a CAST to nvarchar");
    }
    return text;
  }

  /** A decoder would hide half a surrogate pair behind U+FFFD. */
  private static @Nullable String wideText(ResultSet row, int at) throws SQLException {
    byte[] units = row.getBytes(at);
    return units == null
        ? null
        : ByteBuffer.wrap(units).order(ByteOrder.LITTLE_ENDIAN).asCharBuffer().toString();
  }

  /** Asked for an OffsetDateTime, the driver fails on some early days. */
  private static @Nullable Object dateTimeOffset(ResultSet row, int at) throws SQLException {
    Object value = row.getObject(at);
    if (value instanceof DateTimeOffset time && Values.mayHaveBeenMoved(time)) {
      throw Failure.badValue("the driver cannot tell 5 to 14 October 1582 from the next ten days")
          .use("--query with a CAST to varchar");
    }
    return value;
  }
}
