package io.github.fbcp.local.engine.write;

import io.github.fbcp.local.Quirk;
import io.github.fbcp.local.engine.bind.Binder;
import io.github.fbcp.local.engine.store.Contents;
import io.github.fbcp.local.engine.store.Dialect;
import io.github.fbcp.local.engine.store.Part;
import io.github.fbcp.local.engine.store.Parts;
import io.github.fbcp.local.engine.store.TableColumn;
import io.github.fbcp.local.sql.Statement;
import io.github.fbcp.local.type.Column;
import io.github.fbcp.local.type.Conversion;
import io.github.fbcp.local.type.Numbers;
import io.github.fbcp.local.type.SqlError;
import io.github.fbcp.local.type.SqlType;
import io.github.fbcp.local.type.TypeRules;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks, converts and stores the rows of one bulk load. */
public final class BulkRows {
  private final Target target;
  private final Dialect dialect;
  private final List<TableColumn> columns;
  private final Conversion[] conversions;
  private final boolean keepsNulls;
  private final @Nullable Object[] values;
  private final RowWriter writer;
  private long discarded;
  private boolean finished;

  public BulkRows(Statement.InsertBulk statement, List<Column> announced, Binder binder) {
    BulkColumns declared = BulkColumns.of(statement, binder);
    this.target = declared.target();
    this.dialect = binder.dialect();
    this.columns = declared.columns();
    this.conversions = declared.conversions(announced);
    this.keepsNulls = statement.hints().contains("KEEP_NULLS");
    this.values = new Object[conversions.length];
    this.writer = new RowWriter(target, columns);
  }

  public void add(@Nullable Object[] row) {
    for (int i = 0; i < values.length; i++) {
      Object value = row[i];
      if (value == null) {
        values[i] = !keepsNulls && columns.get(i).hasDefault() ? RowWriter.DEFAULT : null;
      } else {
        checkAnnounced(value, i);
        values[i] = RowWriter.convert(value, conversions[i], columns.get(i), target);
      }
    }
    writer.add(values);
  }

  public void addDiscarded(long rows) {
    discarded += rows;
  }

  /** Adds the rows to the table, and returns their count. */
  public long store() {
    finished = true;
    try (writer) {
      Part part = writer.finish(discarded);
      target.admit(part, columns);
      if (part.total() > 0
          && dialect.has(Quirk.BULK_IGNORES_TRANSACTION)
          && target.transaction().isExplicit()) {
        target.transaction().writeOutside(target.table(), part);
      } else {
        target.append(Contents.Write.BULK_LOAD, part);
      }
      return part.total();
    }
  }

  /** Drops the rows, unless a quirk keeps some. */
  public void abandon() {
    try (writer) {
      if (!finished && dialect.has(Quirk.FAILED_BULK_KEEPS_ROWS)) {
        Part accepted = writer.finish(discarded);
        String half = target.scan(Parts.of(accepted).ids()) + " LIMIT " + (accepted.rows() + 1) / 2;
        target
            .transaction()
            .writeOutside(target.table(), target.newPart(half, (discarded + 1) / 2));
      }
    }
  }

  /** A value must be one of the type that was announced for it. */
  private void checkAnnounced(Object value, int index) {
    SqlType type = conversions[index].from();
    if (type.kind().hasLength() && !type.isMax()) {
      if (TypeRules.byteLength(value, type) > TypeRules.maxBytes(type)) {
        throw SqlError.badBulkLength(index + 1);
      }
    } else if (type.kind().isFloat() && !Double.isFinite(((Number) value).doubleValue())) {
      throw new SqlError(
          dialect.isFabric() ? 24762 : 4864,
          "Bulk load data conversion error for column "
              + (index + 1)
              + " ("
              + columns.get(index).name()
              + "): NaN and Infinity are not supported.");
    } else if (value instanceof BigDecimal decimal && decimal.precision() > type.precision()) {
      throw Numbers.overflow(type);
    }
  }
}
