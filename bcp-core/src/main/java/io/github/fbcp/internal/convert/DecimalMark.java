package io.github.fbcp.internal.convert;

/** The character between a number's whole part and its fraction. */
public enum DecimalMark {
  POINT('.'),
  COMMA(',');

  private final char symbol;

  DecimalMark(char symbol) {
    this.symbol = symbol;
  }

  public char symbol() {
    return symbol;
  }

  DecimalMark other() {
    return this == POINT ? COMMA : POINT;
  }
}
