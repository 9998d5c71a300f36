package io.github.fbcp.internal.infer;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.source.Cell;
import io.github.fbcp.internal.source.Totals;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Watches one split of a column for a lone word among numbers or dates. A row of totals or of units
 * would fail no load, but would quietly make such a column text.
 */
final class Stray {
  private static final Pattern NO_UNIT =
      Pattern.compile("(?is)n/?a|null|none|nan|unknown|[-?.]+|.*\\d\\d.*|.{30,}");

  private int words;
  private int others;
  private String word = "";
  private long line;
  private boolean totals;
  private boolean wordOnTop;
  private boolean otherOnTop;

  /** Returns whether the column is text past all doubt. */
  boolean note(Cell cell, boolean isWord, long at) {
    if (!isWord) {
      others += cell.kind == Cell.Kind.TEXT ? 1 : 0;
      otherOnTop |= at == 0;
    } else if (words++ == 0) {
      word = cell.toString();
      line = at;
      totals = Totals.isLabel(cell);
      wordOnTop = at == 0;
    }
    return words > 1;
  }

  /** Takes the profiles of one split, by column. */
  static void check(Map<String, Profile> profiles) {
    List<Stray> columns = profiles.values().stream().map(profile -> profile.stray).toList();
    long units = columns.stream().filter(Stray::mayBeUnit).count();
    boolean nothingElse = columns.stream().allMatch(column -> !column.wordOnTop || column.isLone());
    boolean unitsRow =
        columns.stream().noneMatch(column -> column.otherOnTop)
            && (units > 1 || (nothingElse && columns.size() > 1));
    profiles.forEach(
        (name, profile) -> {
          Stray stray = profile.stray;
          if (stray.isLone() && stray.totals) {
            throw stray
                .refusal(name, "totals")
                .use("--skip-footer 1 to leave out the last row")
                .use("--all-varchar to keep it");
          } else if (unitsRow && stray.mayBeUnit()) {
            throw stray
                .refusal(name, "units")
                .advise("Remove the line if it is no data.")
                .use("--all-varchar to keep it");
          }
        });
  }

  private boolean isLone() {
    return words == 1 && others > 1;
  }

  private boolean mayBeUnit() {
    return isLone() && wordOnTop && !NO_UNIT.matcher(word).matches();
  }

  private Failure refusal(String column, String kind) {
    return new Failure(
            ErrorCode.AMBIGUOUS,
            "looks like part of a row of " + kind + ", and would make the whole column text")
        .withValue(word)
        .inColumn(column)
        .atLine(line);
  }
}
