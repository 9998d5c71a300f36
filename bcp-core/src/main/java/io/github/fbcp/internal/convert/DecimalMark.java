package io.github.fbcp.internal.convert;

import io.github.fbcp.internal.failure.Failure;

/** The character between a number's whole part and its fraction. */
public enum DecimalMark {
  POINT('.'),
  COMMA(',');

  private final char symbol;

  DecimalMark(char symbol) {
    this.symbol = symbol;
  }

  public static DecimalMark of(char symbol) {
    if (symbol != '.' && symbol != ',') {
      throw Failure.usage("the decimal mark is a point or a comma");
    }
    return symbol == '.' ? POINT : COMMA;
  }

  public char symbol() {
    return symbol;
  }

  DecimalMark other() {
    return this == POINT ? COMMA : POINT;
  }
}
