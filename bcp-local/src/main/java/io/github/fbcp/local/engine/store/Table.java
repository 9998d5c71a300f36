package io.github.fbcp.local.engine.store;

import io.github.fbcp.local.type.SqlError;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Optional;

/**
 * The definition of a table.
 *
 * @param id its {@code object_id}
 * @param storage the DuckDB table that holds its rows; a change of columns makes a new one
 * @param clusterBy the ids of its CLUSTER BY columns
 */
public record Table(
    long id,
    String schema,
    String name,
    LocalDateTime created,
    long storage,
    List<TableColumn> columns,
    List<Key> keys,
    List<Integer> clusterBy,
    List<Statistic> statistics) {

  /** A PRIMARY KEY or UNIQUE constraint on the columns with these ids. */
  public record Key(
      String name, boolean primary, boolean clustered, boolean enforced, List<Integer> columns) {}

  /** The columns that take up room: all but the computed ones. */
  public List<TableColumn> storedColumns() {
    return columns.stream().filter(column -> !column.isComputed()).toList();
  }

  public TableColumn column(int columnId) {
    return columns.stream().filter(column -> column.id() == columnId).findFirst().orElseThrow();
  }

  public Optional<TableColumn> column(String columnName, Dialect dialect) {
    return columns.stream().filter(column -> dialect.same(column.name(), columnName)).findFirst();
  }

  public Optional<Statistic> statistic(String wanted, Dialect dialect) {
    return statistics.stream().filter(each -> dialect.same(each.name(), wanted)).findFirst();
  }

  public Statistic existingStatistic(String wanted, Dialect dialect) {
    return statistic(wanted, dialect)
        .orElseThrow(
            () ->
                new SqlError(
                    2767, "Could not locate statistics '" + wanted + "' in the system catalogs."));
  }

  public Optional<TableColumn> identity() {
    return columns.stream().filter(TableColumn::isIdentity).findFirst();
  }

  public List<Key> enforcedKeys() {
    return keys.stream().filter(Key::enforced).toList();
  }

  public Table withName(String newName) {
    return new Table(id, schema, newName, created, storage, columns, keys, clusterBy, statistics);
  }

  public Table withColumns(long newStorage, List<TableColumn> newColumns) {
    return new Table(
        id, schema, name, created, newStorage, newColumns, keys, clusterBy, statistics);
  }

  public Table withKeys(List<Key> newKeys) {
    return new Table(id, schema, name, created, storage, columns, newKeys, clusterBy, statistics);
  }

  public Table withClusterBy(List<Integer> columnIds) {
    return new Table(id, schema, name, created, storage, columns, keys, columnIds, statistics);
  }

  public Table withStatistics(List<Statistic> newStatistics) {
    return new Table(id, schema, name, created, storage, columns, keys, clusterBy, newStatistics);
  }

  @Override
  public String toString() {
    return schema + "." + name;
  }
}
