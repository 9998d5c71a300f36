package io.github.fbcp.internal.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.fbcp.internal.source.Cell;
import java.util.Arrays;
import java.util.List;

/** The texts that the user says mean NULL. */
public final class NullWords {
  private final byte[][] words;
  private final boolean anyFigure;

  public NullWords(List<String> words) {
    this.words = words.stream().map(word -> word.getBytes(UTF_8)).toArray(byte[][]::new);
    anyFigure = words.stream().anyMatch(word -> word.matches("-?\\d.*"));
  }

  /**
   * Whether the cell holds one of the words. Like the empty string, a word in quotes is text in a
   * column that can hold text.
   */
  public boolean include(Cell cell, boolean textColumn) {
    return words.length > 0 && search(cell, textColumn);
  }

  private boolean search(Cell cell, boolean textColumn) {
    if (cell.isWritten()) {
      boolean surelyText = cell.kind == Cell.Kind.TEXT && cell.quoted && textColumn;
      return !surelyText && contains(cell.bytes, cell.start, cell.end);
    }
    boolean isFloat = cell.kind == Cell.Kind.FLOAT || cell.kind == Cell.Kind.DOUBLE;
    // Printing is slow, so a typed value is printed only if it could be one of the words.
    if (cell.kind != Cell.Kind.BYTES && (anyFigure || (isFloat && !Double.isFinite(cell.real)))) {
      byte[] printed = cell.toString().getBytes(UTF_8);
      return contains(printed, 0, printed.length);
    }
    return false;
  }

  private boolean contains(byte[] bytes, int start, int end) {
    for (byte[] word : words) {
      if (word.length == end - start && Arrays.equals(word, 0, word.length, bytes, start, end)) {
        return true;
      }
    }
    return false;
  }
}
