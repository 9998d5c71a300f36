package io.github.fbcp.internal.convert;

import io.github.fbcp.internal.source.Cell;

/** The blanks that people leave round numbers and dates. */
public final class Blanks {
  private Blanks() {}

  /** Narrows a text cell to leave out spaces, tabs and no-break spaces, and says if it had any. */
  public static boolean strip(Cell cell) {
    int length = cell.length();
    byte[] bytes = cell.bytes;
    while (cell.length() > 0) {
      if (isBlank(bytes[cell.start])) {
        cell.start++;
      } else if (isBlank(bytes[cell.end - 1])) {
        cell.end--;
      } else if (cell.length() > 1 && isNoBreakSpace(bytes, cell.start)) {
        cell.start += 2;
      } else if (cell.length() > 1 && isNoBreakSpace(bytes, cell.end - 2)) {
        cell.end -= 2;
      } else {
        break;
      }
    }
    return cell.length() != length;
  }

  private static boolean isBlank(byte value) {
    return value == ' ' || value == '\t';
  }

  private static boolean isNoBreakSpace(byte[] bytes, int at) {
    return bytes[at] == (byte) 0xC2 && bytes[at + 1] == (byte) 0xA0;
  }
}
