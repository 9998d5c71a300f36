package io.github.fbcp.internal.source.delimited;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;
import java.util.List;
import java.util.stream.IntStream;

/** Refuses a header that is not text, or whose choice might cost a row of data. */
final class HeaderCheck {
  private HeaderCheck() {}

  /** Takes the lines that the user skips, so that advice can add to them. */
  static void check(Reading reading, long linesBefore) {
    Sample.Row header = reading.firstRow();
    if (holds(header, "\0") || holds(header, "\uFFFD")) {
      throw new Failure(ErrorCode.SOURCE_MALFORMED, "the header is not valid text")
          .atLine(header.line())
          .use("--encoding to name the file's encoding, such as windows-1252 or UTF-16LE");
    }
    if (header.flaw() != null) {
      throw header.flaw();
    }
    boolean neverEnds =
        reading.sample().dialect().rowTerminator() != null && header.end() == header.next();
    if (neverEnds && (holds(header, "\n") || holds(header, "\r"))) {
      throw new Failure(ErrorCode.SOURCE_MALFORMED, "it has several lines, but no row terminator")
          .advise("Leave out --row-terminator if each line is a row.");
    }
    for (Sample.Row above : reading.sample().rows().subList(0, reading.first())) {
      if (mayBeData(above, reading)) {
        long skipped = linesBefore + header.line();
        throw new Failure(
                ErrorCode.AMBIGUOUS,
                "this line looks like data, but the header comes later, on line " + (skipped + 1))
            .atLine(above.line())
            .advise("Move the header to the top.")
            .use("--skip-rows " + skipped + " if what is above it is no data");
      }
    }
    if (reading.known() == 0 && isDoubtful(reading) && !couldBeNames(header.cells())) {
      throw new Failure(ErrorCode.AMBIGUOUS, "this line looks like data, and not like a header")
          .atLine(header.line())
          .advise("If these are the columns' names, load into a table that has them.")
          .use("--no-header if the file has no header");
    }
  }

  /** Whether the header has figures where the data has. Years and sizes can be names too. */
  static boolean isDoubtful(Reading reading) {
    return reading.firstRow().hasFigures() && reading.firstRow().isLike(reading.laterRows());
  }

  private static boolean holds(Sample.Row row, String text) {
    return row.cells().stream().anyMatch(cell -> cell.contains(text));
  }

  private static boolean mayBeData(Sample.Row above, Reading reading) {
    Sample.Row header = reading.firstRow();
    // With one column, only a gap tells a title from a value.
    boolean setApart = header.width() == 1 && header.line() > above.nextLine();
    boolean full = above.hasFigures() || 2 * above.filled() > header.usedWidth();
    return full
        && !setApart
        && above.width() == header.width()
        && (reading.laterRows().isEmpty() || above.isLike(reading.laterRows()));
  }

  /** Figures that name columns follow a word and have no fractions, or else they count upward. */
  private static boolean couldBeNames(List<String> cells) {
    if (!Sample.isFigure(cells.get(0))) {
      return cells.stream().noneMatch(cell -> cell.matches("-?\\d+[.,]\\d+"));
    }
    return cells.size() > 1
        && cells.get(0).matches("\\d{1,9}")
        && IntStream.range(0, cells.size())
            .allMatch(i -> cells.get(i).equals(String.valueOf(Integer.parseInt(cells.get(0)) + i)));
  }
}
