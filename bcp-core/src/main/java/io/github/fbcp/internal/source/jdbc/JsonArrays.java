package io.github.fbcp.internal.source.jdbc;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.github.fbcp.internal.source.Cell;
import io.github.fbcp.internal.source.JavaValues;
import java.io.IOException;
import java.io.StringWriter;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;

/** Writes a JDBC array as JSON. */
final class JsonArrays {
  private static final JsonFactory JSON = new JsonFactory();

  /** An array's result set has each element's index, and then its value. */
  private static final int VALUE = 2;

  private JsonArrays() {}

  static String text(Array array, Dialect dialect) throws SQLException, IOException {
    StringWriter text = new StringWriter();
    // Unlike getArray, a result set can give its dates as java.time.
    try (ResultSet elements = array.getResultSet();
        JsonGenerator json = JSON.createGenerator(text)) {
      json.writeStartArray();
      if (elements.next()) {
        writeAll(elements, dialect, json);
      }
      json.writeEndArray();
    }
    return text.toString();
  }

  private static void writeAll(ResultSet elements, Dialect dialect, JsonGenerator json)
      throws SQLException, IOException {
    ResultColumn column = ResultColumn.listOf(elements.getMetaData(), dialect).get(VALUE - 1);
    boolean isJson = column.jdbcType() == Types.ARRAY || column.typeName().matches("jsonb?");
    Getter getter = Getter.of(column);
    Cell cell = new Cell();
    do {
      JavaValues.setUncut(getter.get(elements, VALUE), cell);
      if (cell.kind == Cell.Kind.NULL) {
        json.writeNull();
      } else if (isJson || isLiteral(cell)) {
        json.writeRawValue(cell.toString());
      } else {
        json.writeString(cell.toString());
      }
    } while (elements.next());
  }

  private static boolean isLiteral(Cell cell) {
    return switch (cell.kind) {
      case BOOLEAN, DECIMAL, BIG_DECIMAL -> true;
      case FLOAT, DOUBLE -> Double.isFinite(cell.real);
      default -> false;
    };
  }
}
