package io.github.fbcp.internal.commit;

import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.TableName;
import java.util.List;

/** A table that holds one acknowledged batch, and nothing else. */
public record WorkTable(TableName name, List<Column> columns, long rows) {
  List<String> columnNames() {
    return columns.stream().map(Column::name).toList();
  }
}
