package io.github.fbcp.local.tds;

import com.microsoft.sqlserver.jdbc.ISQLServerBulkData;
import com.microsoft.sqlserver.jdbc.SQLServerBulkCopy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A source for the driver's own bulk copy. */
final class Rows implements ISQLServerBulkData {
  record Declared(int jdbcType, int precision, int scale) {}

  static final Declared INT = new Declared(Types.INTEGER, 10, 0);

  private final List<Declared> columns;
  private final Iterator<Object[]> rows;

  Rows(List<Declared> columns, Stream<Object[]> rows) {
    this.columns = columns;
    this.rows = rows.iterator();
  }

  /** The numbers from 1, for a table of one int column. */
  static Rows numbers(int count) {
    return new Rows(List.of(INT), IntStream.rangeClosed(1, count).mapToObj(n -> new Object[] {n}));
  }

  void copyInto(Connection connection, String table) throws SQLException {
    try (SQLServerBulkCopy copy = new SQLServerBulkCopy(connection)) {
      copy.setDestinationTableName(table);
      copy.writeToServer(this);
    }
  }

  @Override
  public Set<Integer> getColumnOrdinals() {
    return IntStream.rangeClosed(1, columns.size())
        .boxed()
        .collect(Collectors.toCollection(TreeSet::new));
  }

  @Override
  public String getColumnName(int column) {
    return "c" + column;
  }

  @Override
  public int getColumnType(int column) {
    return columns.get(column - 1).jdbcType();
  }

  @Override
  public int getPrecision(int column) {
    return columns.get(column - 1).precision();
  }

  @Override
  public int getScale(int column) {
    return columns.get(column - 1).scale();
  }

  @Override
  public boolean next() throws SQLException {
    try {
      return rows.hasNext();
    } catch (IllegalStateException e) {
      // Only a checked exception makes the driver withdraw its message.
      throw new SQLException(e);
    }
  }

  @Override
  public Object[] getRowData() {
    return rows.next();
  }
}
