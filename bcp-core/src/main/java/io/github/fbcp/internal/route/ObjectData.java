package io.github.fbcp.internal.route;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.batch.Batch;
import io.github.fbcp.internal.batch.Chunk;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.RowCursor;
import io.github.fbcp.internal.type.SqlType;
import java.sql.Types;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Decodes a batch's rows into the objects that the driver's public interface leaves unharmed. */
final class ObjectData extends BulkData {
  private final boolean fabric;
  private @Nullable RowCursor cursor;
  private @Nullable Object[] row = new Object[0];

  ObjectData(Batch batch, boolean fabric) {
    super(batch);
    this.fabric = fabric;
  }

  @Override
  boolean advance() {
    while (cursor == null || !cursor.hasNext()) {
      Chunk chunk = batch.next();
      if (chunk == null) {
        return false;
      }
      cursor = chunk.cursor();
    }
    row = cursor.next();
    for (int i = 0; i < row.length; i++) {
      Object value = row[i];
      row[i] = value == null ? null : forDriver(value, batch.columns().get(i));
    }
    return true;
  }

  @Override
  @SuppressWarnings("NullAway") // The driver's interface says nothing of its NULL elements.
  public Object[] getRowData() {
    return row;
  }

  /** The driver encodes varchar(max) in the wrong code page, so the server gets it as UTF-16. */
  @Override
  public int getColumnType(int ordinal) {
    return isLongVarchar(type(ordinal)) && !fabric ? Types.NVARCHAR : super.getColumnType(ordinal);
  }

  private static boolean isLongVarchar(SqlType type) {
    return type.kind() == SqlType.Kind.VARCHAR && type.isMax();
  }

  private Object forDriver(Object value, Column column) {
    return switch (column.type().kind()) {
      case TINYINT, SMALLINT -> ((Long) value).shortValue();
      case INT -> ((Long) value).intValue();
      case DATE, TIME, SMALLDATETIME, DATETIME, DATETIME2, DATETIMEOFFSET -> RowCursor.text(value);
      default ->
          fabric && isLongVarchar(column.type()) ? withoutPairs((String) value, column) : value;
    };
  }

  /** Fabric may not take UTF-16, and as varchar(max) the driver turns such a pair into "??". */
  private static String withoutPairs(String text, Column column) {
    if (text.codePointCount(0, text.length()) != text.length()) {
      throw new Failure(
              ErrorCode.UNSUPPORTED,
              "holds a character such as an emoji, which this driver would spoil in varchar(max)")
          .withValue(text)
          .inColumn(column.name())
          .use(
              "one of these versions of mssql-jdbc: "
                  + Wording.list(new TreeSet<>(Door.TESTED_DRIVERS)));
    }
    return text;
  }
}
