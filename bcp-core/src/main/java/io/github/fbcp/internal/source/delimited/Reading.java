package io.github.fbcp.internal.source.delimited;

import io.github.fbcp.internal.source.Expected;
import java.util.List;
import java.util.Set;

/**
 * One way to read a sample: its dialect, and the row that is taken for the header. Readings are
 * compared to find the delimiter.
 *
 * @param first the index of the header, or of the first row if there is no header
 * @param known how many of the header's names the load expects
 */
record Reading(Sample sample, int first, int known) {

  static Reading withoutHeader(Sample sample, Expected expected) {
    return new Reading(sample, 0, sample.rows().get(0).width() == expected.names().size() ? 1 : 0);
  }

  /** Takes the row with the most expected names, or else the first that is no title. */
  static Reading withHeader(Sample sample, Set<String> looseNames) {
    int first = afterTitles(sample.rows());
    int known = known(sample.rows().get(first), looseNames);
    for (int i = 0; i < sample.rows().size() && known < looseNames.size(); i++) {
      Sample.Row row = sample.rows().get(i);
      int found = known(row, looseNames);
      // A row of data may happen to hold a name, but is not mostly made of them.
      if (found > known && (i < first || 2 * found > Math.min(row.filled(), looseNames.size()))) {
        first = i;
        known = found;
      }
      if (i >= first && known >= row.filled()) {
        break;
      }
    }
    return new Reading(sample, first, known);
  }

  private static int known(Sample.Row row, Set<String> looseNames) {
    return looseNames.isEmpty()
        ? 0
        : (int)
            row.cells().stream()
                .map(Expected::looseName)
                .filter(looseNames::contains)
                .distinct()
                .count();
  }

  /** Passes over rows that are too empty to name the columns, if what follows looks like names. */
  private static int afterTitles(List<Sample.Row> rows) {
    int width =
        rows.stream().mapToInt(Sample.Row::usedWidth).sorted().toArray()[rows.size() * 3 / 4];
    int first = 0;
    while (first < rows.size() - 1 && isTitle(rows.get(first), width)) {
      first++;
    }
    return first > 0 && followsTitle(rows, first, width) ? first : afterShortRows(rows, width);
  }

  /** A fuller title, such as "Exported,2024-11-01", needs a header that is unlike the data. */
  private static int afterShortRows(List<Sample.Row> rows, int width) {
    int first = 0;
    while (first < rows.size() - 1 && rows.get(first).usedWidth() < width) {
      first++;
    }
    if (first == 0) {
      return 0;
    }
    Sample.Row header = rows.get(first);
    List<Sample.Row> below = rows.subList(first + 1, rows.size());
    boolean overData = below.stream().anyMatch(row -> row.width() == header.width());
    return overData && header.filled() >= width && !header.hasFigures() && !header.isLike(below)
        ? first
        : 0;
  }

  private static boolean followsTitle(List<Sample.Row> rows, int first, int width) {
    Sample.Row title = rows.get(first - 1);
    Sample.Row header = rows.get(first);
    boolean namesAll = header.filled() >= width && !header.hasFigures();
    // Without one of these signs, the title may be the header of the rows below.
    boolean setApart = header.line() > title.nextLine();
    boolean overFigures = first + 1 < rows.size() && rows.get(first + 1).hasFigures();
    boolean loneCell = title.filled() == 1 && width > 2;
    return namesAll && (setApart || overFigures || loneCell);
  }

  private static boolean isTitle(Sample.Row row, int width) {
    // An index column is saved with no name, so ",name" is a header.
    boolean indexed = row.usedWidth() == width && row.filled() == width - 1;
    return !indexed && row.filled() <= width / 2;
  }

  Sample.Row firstRow() {
    return sample.rows().get(first);
  }

  List<Sample.Row> laterRows() {
    return sample.rows().subList(first + 1, sample.rows().size());
  }

  boolean splits() {
    return firstRow().width() > 1 && firstRow().flaw() == null;
  }

  /** The share of the later rows that are as wide as the first. */
  double agreement() {
    int width = firstRow().width();
    return laterRows().stream()
        .mapToInt(row -> row.width() == width && row.flaw() == null ? 1 : 0)
        .average()
        .orElse(0);
  }
}
