package io.github.fbcp.cli.terminal;

import com.fasterxml.jackson.core.JsonGenerator;
import io.github.fbcp.internal.failure.Wording;
import java.io.IOException;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

/** Prints results as they arrive. */
public interface RowPrinter extends AutoCloseable {
  /** How rows are printed. */
  enum Format {
    TABLE,
    CSV,
    JSON
  }

  static RowPrinter of(Format format, Terminal terminal) throws IOException {
    return switch (format) {
      case TABLE -> rows -> TablePrinter.print(terminal.out(), rows);
      case CSV -> rows -> printCsv(rows, terminal);
      case JSON -> new JsonArray(terminal.out());
    };
  }

  void print(ResultRows rows) throws SQLException, IOException;

  /** Called after the last result, if nothing has failed. */
  default void finish() throws IOException {}

  @Override
  default void close() throws IOException {}

  /** Quotes an empty string and leaves NULL bare, so that a load reads each back as it was. */
  private static void printCsv(ResultRows rows, Terminal terminal)
      throws SQLException, IOException {
    CSVFormat minimal = CSVFormat.RFC4180.builder().setRecordSeparator('\n').get();
    CSVFormat quoting = minimal.builder().setQuoteMode(QuoteMode.ALL_NON_NULL).get();
    UnaryOperator<String> shown = terminal.printsToScreen() ? Wording::printable : text -> text;
    minimal.printRecord(terminal.out(), rows.names().stream().map(shown).toArray());
    for (List<@Nullable Object> row = rows.next(); row != null; row = rows.next()) {
      for (int i = 0; i < row.size(); i++) {
        Object value = row.get(i);
        (value == null || value.equals("") ? quoting : minimal)
            .print(
                value == null ? null : shown.apply(ResultRows.text(value)), terminal.out(), i == 0);
      }
      minimal.println(terminal.out());
    }
  }

  /** One array of objects, for all the results. */
  final class JsonArray implements RowPrinter {
    private final PrintWriter out;
    private final JsonGenerator json;

    JsonArray(PrintWriter out) throws IOException {
      this.out = out;
      json = Json.generator(out);
    }

    @Override
    public void print(ResultRows rows) throws SQLException, IOException {
      List<String> names = rows.names();
      for (List<@Nullable Object> row = rows.next(); row != null; row = rows.next()) {
        begin();
        json.writeStartObject();
        for (int i = 0; i < row.size(); i++) {
          json.writeFieldName(names.get(i));
          Json.write(json, row.get(i));
        }
        json.writeEndObject();
      }
    }

    /** Begins late, so that an early failure prints no array before its error. */
    private void begin() throws IOException {
      if (json.getOutputContext().inRoot()) {
        json.writeStartArray();
      }
    }

    @Override
    public void finish() throws IOException {
      begin();
    }

    @Override
    public void close() throws IOException {
      boolean begun = !json.getOutputContext().inRoot();
      json.close();
      if (begun) {
        out.println();
      }
    }
  }
}
