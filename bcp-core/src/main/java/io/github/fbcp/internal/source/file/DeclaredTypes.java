package io.github.fbcp.internal.source.file;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.source.Expected;
import io.github.fbcp.internal.source.SourceColumn;
import io.github.fbcp.internal.type.Column;
import java.util.ArrayList;
import java.util.List;

/** Gives the columns of a file that is not bcp's the types that {@code --layout} declares. */
final class DeclaredTypes {
  private DeclaredTypes() {}

  /** Columns without names are matched by position, and take the layout's names. */
  static List<SourceColumn> apply(List<Column> declared, List<SourceColumn> found) {
    if (declared.isEmpty() || found.isEmpty()) {
      return found;
    }
    boolean byPosition = found.stream().noneMatch(SourceColumn::named);
    List<SourceColumn> typed = new ArrayList<>();
    for (SourceColumn own : found) {
      Column column =
          byPosition && found.size() == declared.size()
              ? declared.get(typed.size())
              : Expected.namesake(own.name(), declared);
      if (column == null) {
        throw new Failure(ErrorCode.COLUMN_MISMATCH, "its columns are not those of the layout")
            .advise(
                "It has %s; the layout has %s."
                    .formatted(
                        Wording.list(found.stream().map(SourceColumn::name).toList()),
                        Wording.list(declared.stream().map(Column::name).toList())))
            .use("--format bcp-character, bcp-wide or bcp-native if bcp wrote it");
      }
      typed.add(
          new SourceColumn(
              byPosition ? column.name() : own.name(),
              own.named(),
              column.hasKnownType() ? column.type() : own.type()));
    }
    return typed;
  }
}
