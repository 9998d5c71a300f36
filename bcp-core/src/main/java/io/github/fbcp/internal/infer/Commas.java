package io.github.fbcp.internal.infer;

import io.github.fbcp.internal.source.Cell;
import java.util.regex.Pattern;

/**
 * Weighs whether the commas in a column belong to its numbers. They may part the items of a list
 * instead, as in {@code 2,2} or {@code 101,102,103}, and a column of numbers would change those.
 */
final class Commas {
  /** Items have no leading zeros, and 1,234,567 is a number sooner than a list. */
  private static final Pattern LIST = Pattern.compile("\\d+,(0|[1-9]\\d*)|\\d{3}(,[1-9]\\d\\d)+");

  private static final Pattern AMOUNT = Pattern.compile("\\d+,(\\d\\d|\\d{4,})");

  private long numbers;
  private long amounts;
  private boolean any;
  private boolean certain;

  /** Takes each number of the column, as it is written. */
  void note(Cell number, boolean commasAreUsual) {
    numbers++;
    certain = certain || holds(number, '.');
    if (certain || !holds(number, ',')) {
      return;
    }
    any = true;
    String text = number.toString();
    certain = commasAreUsual || !LIST.matcher(text).matches();
    // Where commas need quotes, "2,2" proves little, and "29,99" more.
    boolean bareTenths = !number.quoted && number.bytes[number.end - 2] == ',';
    amounts += bareTenths || AMOUNT.matcher(text).matches() ? 1 : 0;
  }

  private static boolean holds(Cell cell, char mark) {
    for (int at = cell.start; at < cell.end; at++) {
      if (cell.bytes[at] == mark) {
        return true;
      }
    }
    return false;
  }

  void addAll(Commas other) {
    numbers += other.numbers;
    amounts += other.amounts;
    any |= other.any;
    certain |= other.certain;
  }

  boolean mayPartLists() {
    return any && !certain && 2 * amounts < numbers;
  }
}
