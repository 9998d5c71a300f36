package io.github.fbcp.internal.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.layout.CodePages;
import io.github.fbcp.internal.layout.Description;
import io.github.fbcp.internal.layout.Field;
import io.github.fbcp.internal.layout.FileLayout;
import io.github.fbcp.internal.layout.Style;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.SqlType;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the user says about an exported file.
 *
 * @param codePage null unless the user names one
 */
public record ExportOptions(
    Style.@Nullable Form form,
    @Nullable Path formatFile,
    @Nullable String fieldTerminator,
    @Nullable String rowTerminator,
    @Nullable String codePage,
    long firstRow,
    long lastRow,
    boolean allowTerminators) {

  public ExportOptions {
    if (form == null && formatFile == null) {
      throw Failure.usage("nothing says how to lay the file out")
          .use("-c, -w, -n or -N, or -f with a format file");
    } else if (lastRow < firstRow) {
      throw Failure.usage("the last row to write comes before the first");
    }
  }

  /** The style of a file with no format file. */
  Style style(List<Column> columns) {
    // Such a field is as wide as its column, so only the column's own code page is sure to fit.
    boolean fixedText =
        form == Style.Form.NATIVE
            && columns.stream()
                .anyMatch(
                    column ->
                        column.type().kind() == SqlType.Kind.CHAR
                            && !column.nullable()
                            && !column.collation().charset().equals(UTF_8));
    String usual = fixedText ? "RAW" : CodePages.DEFAULT;
    return new Style(
        requireNonNull(form), fieldTerminator, rowTerminator, codePage == null ? usual : codePage);
  }

  FileLayout layout(List<Column> columns) {
    if (formatFile == null) {
      FileLayout layout = style(columns).layout(columns);
      return System.lineSeparator().equals("\n") ? layout : withCrLf(layout);
    }
    FileLayout layout =
        Description.read(formatFile)
            .formatFile(Objects.requireNonNullElse(codePage, CodePages.DEFAULT));
    int furthest = layout.fields().stream().mapToInt(Field::column).max().orElse(0);
    if (furthest > columns.size()) {
      throw new Failure(
              ErrorCode.COLUMN_MISMATCH,
              "a field comes from column %s, but there are %s".formatted(furthest, columns.size()))
          .in(formatFile.toString());
    }
    return layout;
  }

  private static FileLayout withCrLf(FileLayout layout) {
    return new FileLayout(
        layout.fields().stream()
            .map(field -> field.withTerminator(field.terminator().withCrLf(field.charset())))
            .toList());
  }
}
