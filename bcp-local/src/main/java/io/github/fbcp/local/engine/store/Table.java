package io.github.fbcp.local.engine.store;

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
    List<Integer> clusterBy) {

  /** A PRIMARY KEY or UNIQUE constraint on the columns with these ids. */
  public record Key(
      String name, boolean primary, boolean clustered, boolean enforced, List<Integer> columns) {}

  /** The columns that take up room: all but the computed ones. */
  public List<TableColumn> storedColumns() {
    return columns.stream().filter(column -> !column.column().computed()).toList();
  }

  public TableColumn column(int columnId) {
    return columns.stream().filter(column -> column.id() == columnId).findFirst().orElseThrow();
  }

  public Optional<TableColumn> column(String columnName, Dialect dialect) {
    return columns.stream().filter(column -> dialect.same(column.name(), columnName)).findFirst();
  }

  public Optional<TableColumn> identity() {
    return columns.stream().filter(column -> column.column().identity()).findFirst();
  }

  public List<Key> enforcedKeys() {
    return keys.stream().filter(Key::enforced).toList();
  }

  public Table withName(String newName) {
    return new Table(id, schema, newName, created, storage, columns, keys, clusterBy);
  }

  public Table withColumns(long newStorage, List<TableColumn> newColumns) {
    return new Table(id, schema, name, created, newStorage, newColumns, keys, clusterBy);
  }

  public Table withKeys(List<Key> newKeys) {
    return new Table(id, schema, name, created, storage, columns, newKeys, clusterBy);
  }

  public Table withClusterBy(List<Integer> columnIds) {
    return new Table(id, schema, name, created, storage, columns, keys, columnIds);
  }

  @Override
  public String toString() {
    return schema + "." + name;
  }
}
