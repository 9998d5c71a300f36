package io.github.fbcp.local.engine.store;

import io.github.fbcp.local.type.SqlError;
import io.github.fbcp.local.type.SqlType;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBLogicalType;
import org.duckdb.DuckDBReadableVector;
import org.duckdb.DuckDBScalarFunctionBuilder;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/** The one function that DuckDB calls back, and the routines that it currently leads to. */
final class Routines {
  private static final String FUNCTION = "routine";

  private record Entry(
      Routine routine, List<SqlType> parameters, SqlType result, Consumer<SqlError> onError) {}

  private final Map<Long, Entry> entries = new ConcurrentHashMap<>();
  private final AtomicLong lastId = new AtomicLong();

  Routines(DuckDBConnection connection) throws SQLException {
    try (DuckDBScalarFunctionBuilder builder = DuckDBFunctions.scalarFunction();
        DuckDBLogicalType text = DuckDBLogicalType.of(DuckDBColumnType.VARCHAR)) {
      builder
          .withName(FUNCTION)
          .withParameter(DuckDBColumnType.BIGINT)
          .withVarArgs(text)
          .withReturnType(text)
          .withVectorizedFunction(this::apply)
          .register(connection);
    }
  }

  /** DuckDB keeps only an exception's text, so the error itself goes to {@code onError}. */
  long add(Routine routine, List<SqlType> parameters, SqlType result, Consumer<SqlError> onError) {
    long id = lastId.incrementAndGet();
    entries.put(id, new Entry(routine, parameters, result, onError));
    return id;
  }

  void remove(long id) {
    entries.remove(id);
  }

  /** SQL that calls a routine. Arguments and result cross as text. */
  String call(long id, List<String> arguments) {
    Entry entry = entry(id);
    StringBuilder sql = new StringBuilder(FUNCTION + "(" + id);
    for (int i = 0; i < arguments.size(); i++) {
      sql.append(", ").append(Encoding.sqlToText(arguments.get(i), entry.parameters.get(i)));
    }
    return Encoding.sqlFromText(sql + ")", entry.result);
  }

  private Entry entry(long id) {
    return Objects.requireNonNull(entries.get(id));
  }

  private void apply(DuckDBDataChunkReader in, DuckDBWritableVector out) {
    Entry entry = entry(in.vector(0).getLong(0));
    @Nullable Object[] arguments = new Object[entry.parameters.size()];
    try {
      for (long row = 0; row < in.rowCount(); row++) {
        for (int i = 0; i < arguments.length; i++) {
          DuckDBReadableVector vector = in.vector(i + 1L);
          arguments[i] =
              vector.isNull(row)
                  ? null
                  : Encoding.fromText(vector.getString(row), entry.parameters.get(i));
        }
        Object result = entry.routine.apply(arguments);
        if (result == null) {
          out.setNull(row);
        } else {
          out.setString(row, Encoding.toText(result, entry.result));
        }
      }
    } catch (SqlError e) {
      entry.onError.accept(e);
      throw e;
    }
  }
}
