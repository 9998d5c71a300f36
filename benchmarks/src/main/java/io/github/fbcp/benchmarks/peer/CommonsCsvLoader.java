package io.github.fbcp.benchmarks.peer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.microsoft.sqlserver.jdbc.ISQLServerBulkData;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** Loads a CSV file with commons-csv and SQLServerBulkCopy. Arguments: the file and the table. */
public final class CommonsCsvLoader implements ISQLServerBulkData {
  private final List<Driver.Target> columns;
  private final Iterator<CSVRecord> records;

  private CommonsCsvLoader(List<Driver.Target> columns, Iterator<CSVRecord> records) {
    this.columns = columns;
    this.records = records;
  }

  public static void main(String[] args) throws IOException, SQLException {
    String table = args[1];
    try (Connection connection = Driver.connect(System.getenv());
        CSVParser parser = CSVParser.parse(Path.of(args[0]), UTF_8, CSVFormat.RFC4180)) {
      Iterator<CSVRecord> records = parser.iterator();
      records.next(); // the header
      Driver.copy(
          new CommonsCsvLoader(Driver.columns(connection, table), records), connection, table);
    }
  }

  @Override
  public boolean next() {
    return records.hasNext();
  }

  @Override
  public @Nullable Object[] getRowData() {
    CSVRecord record = records.next();
    @Nullable Object[] row = new Object[columns.size()];
    for (int i = 0; i < row.length; i++) {
      String text = record.get(i);
      row[i] = text.isEmpty() ? null : parse(text, columns.get(i).type());
    }
    return row;
  }

  /** Dates, timestamps and GUIDs stay text, which is the driver's default and its fastest way. */
  private static Object parse(String text, int type) {
    return switch (type) {
      case Types.BIT -> text.equals("1");
      case Types.SMALLINT -> Short.valueOf(text);
      case Types.INTEGER -> Integer.valueOf(text);
      case Types.BIGINT -> Long.valueOf(text);
      case Types.DOUBLE -> Double.valueOf(text);
      case Types.DECIMAL -> new BigDecimal(text);
      default -> text;
    };
  }

  @Override
  public Set<Integer> getColumnOrdinals() {
    return new TreeSet<>(IntStream.rangeClosed(1, columns.size()).boxed().toList());
  }

  @Override
  public String getColumnName(int column) {
    return columns.get(column - 1).name();
  }

  @Override
  public int getColumnType(int column) {
    return columns.get(column - 1).type();
  }

  @Override
  public int getPrecision(int column) {
    return columns.get(column - 1).precision();
  }

  @Override
  public int getScale(int column) {
    return columns.get(column - 1).scale();
  }
}
