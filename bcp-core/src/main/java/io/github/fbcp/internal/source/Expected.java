package io.github.fbcp.internal.source;

import java.text.Normalizer;
import java.util.List;

/**
 * What a load knows of a part's columns before opening it. This tells a text file where its header
 * is.
 *
 * @param names the table's columns, or none if the table is to be made from the source
 * @param mapped source columns that options name
 * @param ignoresExtras whether columns that the table lacks may be passed over
 */
public record Expected(List<String> names, List<String> mapped, boolean ignoresExtras) {
  public static final Expected NOTHING = new Expected(List.of(), List.of(), false);

  /** The form in which two column names that differ only in style are equal. */
  public static String looseName(String name) {
    String composed = Normalizer.normalize(name, Normalizer.Form.NFC);
    StringBuilder loose = new StringBuilder(composed.length());
    composed
        .codePoints()
        .filter(c -> c != '_' && !Character.isWhitespace(c) && !Character.isSpaceChar(c))
        .forEach(c -> loose.appendCodePoint(Character.toLowerCase(c)));
    return loose.toString();
  }
}
