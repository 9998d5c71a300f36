package io.github.fbcp.internal.source;

import java.util.regex.Pattern;

/** Knows the row of totals that reports end with. */
public final class Totals {
  private static final Pattern LABEL = Pattern.compile("(?i) *(?:(?:grand )?totals?|sum):? *");
  private static final int LONGEST_LABEL = 20;

  private Totals() {}

  public static boolean isLabel(Cell cell) {
    return cell.kind == Cell.Kind.TEXT
        && cell.length() <= LONGEST_LABEL
        && LABEL.matcher(cell.toString()).matches();
  }
}
