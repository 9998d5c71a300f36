package io.github.fbcp.local.engine.write;

import io.github.fbcp.local.engine.store.Part;
import io.github.fbcp.local.engine.store.PartWriter;
import io.github.fbcp.local.engine.store.TableColumn;
import io.github.fbcp.local.type.Conversion;
import io.github.fbcp.local.type.SqlError;
import io.github.fbcp.local.type.TypeRules;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes rows that arrive one by one, from VALUES or a bulk load, and fills in what they omit. */
final class RowWriter implements AutoCloseable {
  /** Stands for the column's default in a row. */
  static final Object DEFAULT = new Object();

  private static final int FABRIC_MAX_BYTES = 16 << 20;

  private final Target target;
  private final boolean fabric;
  private final TableColumn[] columns;
  private final int[] positions;
  private final List<Supplier<@Nullable Object>> fillers;
  private final @Nullable Object[] row;
  private final PartWriter writer;

  /** Starts a part, for rows that have values for the listed columns. */
  RowWriter(Target target, List<TableColumn> listed) {
    this.target = target;
    this.fabric = target.binder().dialect().isFabric();
    this.columns = target.table().storedColumns().toArray(TableColumn[]::new);
    List<Integer> ids = listed.stream().map(TableColumn::id).toList();
    this.positions =
        Arrays.stream(columns)
            .mapToInt(column -> column.isRowVersion() ? -1 : ids.indexOf(column.id()))
            .toArray();
    this.fillers = Arrays.stream(columns).map(target::filler).toList();
    this.row = new Object[columns.length];
    this.writer = target.transaction().newPart(target.table());
  }

  /** A value as its column will hold it. */
  static Object convert(Object value, Conversion conversion, TableColumn column, Target target) {
    try {
      return conversion.apply(value);
    } catch (SqlError e) {
      throw e.number() != 8152
          ? e
          : new SqlError(
              2628,
              "String or binary data would be truncated in table '"
                  + target.fullName()
                  + "', column '"
                  + column.name()
                  + "'.");
    }
  }

  /** Adds values that already have their columns' types. */
  void add(@Nullable Object[] values) {
    for (int i = 0; i < columns.length; i++) {
      Object value = positions[i] < 0 ? DEFAULT : values[positions[i]];
      row[i] = checked(value == DEFAULT ? fillers.get(i).get() : value, columns[i]);
    }
    writer.add(row);
  }

  Part finish(long discarded) {
    return writer.finish(discarded);
  }

  @Override
  public void close() {
    writer.close();
  }

  private @Nullable Object checked(@Nullable Object value, TableColumn column) {
    if (value == null && !column.isNullable()) {
      throw target.nullRefused(column);
    }
    if (value != null
        && fabric
        && column.type().isMax()
        && TypeRules.byteLength(value, column.type()) > FABRIC_MAX_BYTES) {
      throw new SqlError(
          7119,
          "The value for column '"
              + column.name()
              + "' is beyond the maximum allowed size of "
              + FABRIC_MAX_BYTES
              + " bytes.");
    }
    return value;
  }
}
