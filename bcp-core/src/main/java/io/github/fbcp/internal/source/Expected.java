package io.github.fbcp.internal.source;

import java.text.Normalizer;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * What a load knows of a part's columns before opening it. This tells a text file where its header
 * is.
 *
 * @param names the table's columns, or none if the table is to be made from the source
 * @param mapped source columns that options name
 * @param ignoresExtras whether columns that the table lacks may be passed over
 * @param addsExtras whether they are to be added to the table
 * @param ignored those of the mapped that are to be left out
 */
public record Expected(
    List<String> names,
    List<String> mapped,
    boolean ignoresExtras,
    boolean addsExtras,
    List<String> ignored) {
  public static final Expected NOTHING = new Expected(List.of(), List.of(), false);

  public Expected(List<String> names, List<String> mapped, boolean ignoresExtras) {
    this(names, mapped, ignoresExtras, false, List.of());
  }

  /** What is still expected when the columns of these loose names come from elsewhere. */
  public Expected without(Set<String> looseNames) {
    UnaryOperator<List<String>> rest =
        list -> list.stream().filter(name -> !looseNames.contains(looseName(name))).toList();
    return new Expected(
        rest.apply(names), rest.apply(mapped), ignoresExtras, addsExtras, rest.apply(ignored));
  }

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
