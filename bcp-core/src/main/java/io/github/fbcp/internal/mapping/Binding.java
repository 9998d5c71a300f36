package io.github.fbcp.internal.mapping;

import io.github.fbcp.internal.source.Part;
import io.github.fbcp.internal.source.RowReader;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.SqlType;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a target column's values come from.
 *
 * @param source the source column's index, or -1 for a constant
 * @param constant as the user gave it; null for NULL
 */
public record Binding(Column column, int source, @Nullable String constant) {
  public static final String FILE = "@file";
  public static final String MODIFIED = "@modified";
  public static final String LOAD_ID = "@load-id";

  /** The source columns that the bindings read. */
  public static BitSet sources(List<Binding> bindings) {
    BitSet sources = new BitSet();
    bindings.stream().filter(each -> !each.isConstant()).forEach(each -> sources.set(each.source));
    return sources;
  }

  /**
   * The values that the bindings read from a row, as a text file must write them to load the same.
   */
  public static List<@Nullable String> texts(List<Binding> bindings, RowReader row)
      throws IOException {
    List<Binding> ofText = bindings.stream().filter(each -> each.column.type().isText()).toList();
    return RowReader.texts(row, sources(bindings), sources(ofText));
  }

  public boolean isConstant() {
    return source < 0;
  }

  /** The constant's text for the rows of one part. */
  public @Nullable String constantFor(Part part, String loadId) {
    if (constant == null) {
      return null;
    }
    return switch (constant) {
      case FILE -> part.name();
      case LOAD_ID -> loadId;
      case MODIFIED -> part.modified().map(this::asFineAsColumn).orElse(null);
      default -> constant.startsWith("@@") ? constant.substring(1) : constant;
    };
  }

  private String asFineAsColumn(Instant modified) {
    SqlType type = column.type();
    ChronoUnit unit =
        switch (type.kind()) {
          case DATE -> ChronoUnit.DAYS;
          case SMALLDATETIME -> ChronoUnit.MINUTES;
          default -> type.scale() >= 6 ? ChronoUnit.MICROS : ChronoUnit.SECONDS;
        };
    return modified.truncatedTo(unit).toString();
  }
}
