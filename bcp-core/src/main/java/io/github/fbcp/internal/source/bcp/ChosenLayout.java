package io.github.fbcp.internal.source.bcp;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.layout.FileLayout;
import io.github.fbcp.internal.layout.GivenLayout;
import io.github.fbcp.internal.layout.LayoutFile;
import io.github.fbcp.internal.layout.Style;
import io.github.fbcp.internal.source.Expected;
import io.github.fbcp.internal.source.Limits;
import io.github.fbcp.internal.type.Column;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The layout by which a file is read, and where it came from.
 *
 * @param generated the names of fields that the exporting server computed
 */
record ChosenLayout(FileLayout layout, Origin origin, Set<String> generated, List<String> notices) {

  enum Origin {
    FORMAT_FILE,
    /** A script or layout file that the user names. */
    SCRIPT,
    /** The layout file that an export left. */
    BESIDE,
    TARGET
  }

  ChosenLayout {
    if (layout.fields().size() > Limits.COLUMNS) {
      throw Limits.tooManyColumns();
    }
  }

  /** Takes the file's path, if it has one of its own, beside which a layout file may lie. */
  static ChosenLayout of(BcpOptions options, @Nullable Path file, Expected expected, Head head) {
    GivenLayout given = options.given();
    if (given.formatFile() != null) {
      return new ChosenLayout(given.formatFile(), Origin.FORMAT_FILE, Set.of(), List.of());
    }
    Style style = options.style();
    boolean scripted = !given.columns().isEmpty();
    boolean mayBeNative = style == null || style.form().isNative();
    if (mayBeNative && given.exportedAs() != null) {
      return of(given.exportedAs(), given.columns(), Origin.SCRIPT, List.of());
    }
    LayoutFile beside =
        mayBeNative && !scripted && !options.targetLayout() && file != null ? beside(file) : null;
    if (beside != null) {
      return of(beside.style(), beside.columns(), Origin.BESIDE, List.of());
    }
    if (style == null) {
      throw Failure.usage("nothing says how the file is laid out")
          .use("-c, -w, -n or -N, or -f with a format file");
    }
    List<Column> columns = scripted ? given.columns() : targetColumns(options, style, expected);
    Origin origin = scripted ? Origin.SCRIPT : Origin.TARGET;
    if (style.form() != Style.Form.NATIVE || !head.isWideNative(style, columns)) {
      return of(style, columns, origin, List.of());
    } else if (options.bcpRules()) {
      throw new Failure(ErrorCode.SOURCE_MALFORMED, "its char and varchar values are in UTF-16")
          .use("-N in place of -n");
    }
    List<String> notice = List.of("all its text is in UTF-16 (--encoding UTF-16LE).");
    return of(style.withForm(Style.Form.WIDE_NATIVE), columns, origin, notice);
  }

  private static ChosenLayout of(
      Style style, List<Column> columns, Origin origin, List<String> notices) {
    Set<String> generated =
        columns.stream()
            .filter(column -> column.origin() == Column.Origin.SERVER)
            .map(Column::name)
            .collect(Collectors.toSet());
    return new ChosenLayout(style.layout(columns), origin, generated, notices);
  }

  private static @Nullable LayoutFile beside(Path file) {
    LayoutFile found = LayoutFile.find(file).orElse(null);
    long size = file.toFile().length();
    if (found != null && found.dataBytes() != size) {
      throw new Failure(
              ErrorCode.SOURCE_MALFORMED,
              "it ends at byte %s, but its layout file was written for %s bytes"
                  .formatted(size, found.dataBytes()))
          .advise("It has been cut off or replaced since its export.")
          .use("--layout " + LayoutFile.beside(file) + " to read it by that layout all the same");
    }
    return found;
  }

  private static List<Column> targetColumns(BcpOptions options, Style style, Expected expected) {
    Expected.Target target = expected.target();
    if (target == null) {
      throw Failure.usage("a bcp file does not name its columns, and there is no table that does")
          .use("--layout with the CREATE TABLE script or the format file of its source");
    } else if (target.table().fabric() && style.form().isNative() && !options.targetLayout()) {
      throw new Failure(ErrorCode.AMBIGUOUS, "a native file does not say which types it holds")
          .advise(
              "A Fabric table's are seldom those that it was exported from, and a wrong guess loads"
                  + " wrong values.")
          .use("--layout with the source table's CREATE TABLE script")
          .use(
              "--layout with a format file made on the source server by: bcp TABLE format nul -n -f FILE")
          .use("--layout target if the types and nullability are exactly this table's");
    }
    return target.columnsToFill();
  }

  /** The failure for bytes that are not what the layout says. Takes places within the block. */
  Failure misfit(Block block, int row, int field, int start, String predicate) {
    String suspects =
        switch (origin) {
          case FORMAT_FILE -> "the format file does not describe it";
          case BESIDE -> "damaged";
          case SCRIPT, TARGET ->
              (layout.isText() ? "its terminators or fields" : "its form, types or nullability")
                  + " differ from the "
                  + (origin == Origin.SCRIPT ? "layout's" : "table's");
        };
    return new Failure(
            ErrorCode.SOURCE_MALFORMED, block.place(row, field, start) + ", " + predicate)
        .atLine(row)
        .inColumn(layout.fields().get(field).name())
        .advise("The file is cut off, or " + suspects + ".");
  }
}
