package io.github.fbcp.internal.source;

import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.Table;
import java.text.Normalizer;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a load knows of a part's columns before opening it. This tells a text file where its header
 * is.
 *
 * @param names the table's columns, or none if the table is to be made from the source
 * @param mapped source columns that options name
 * @param ignoresExtras whether columns that the table lacks may be passed over
 * @param addsExtras whether they are to be added to the table
 * @param ignored those of the mapped that are to be left out
 * @param target null if there is no table yet
 */
public record Expected(
    List<String> names,
    List<String> mapped,
    boolean ignoresExtras,
    boolean addsExtras,
    List<String> ignored,
    @Nullable Target target) {
  public static final Expected NOTHING = new Expected(List.of(), List.of(), false);

  /**
   * The table, for a file that does not describe itself.
   *
   * @param columnsToFill those that no option sets to a constant
   */
  public record Target(Table table, List<Column> columnsToFill) {}

  public Expected(List<String> names, List<String> mapped, boolean ignoresExtras) {
    this(names, mapped, ignoresExtras, false, List.of());
  }

  public Expected(
      List<String> names,
      List<String> mapped,
      boolean ignoresExtras,
      boolean addsExtras,
      List<String> ignored) {
    this(names, mapped, ignoresExtras, addsExtras, ignored, null);
  }

  public Expected into(Target table) {
    return new Expected(names, mapped, ignoresExtras, addsExtras, ignored, table);
  }

  /** The column of that very name, or else the first whose name differs only in style. */
  public static @Nullable Column namesake(String name, List<Column> columns) {
    String loose = looseName(name);
    return columns.stream()
        .filter(column -> column.name().equals(name))
        .findAny()
        .or(() -> columns.stream().filter(c -> looseName(c.name()).equals(loose)).findFirst())
        .orElse(null);
  }

  /** What is still expected when the columns of these loose names come from elsewhere. */
  public Expected without(Set<String> looseNames) {
    UnaryOperator<List<String>> rest =
        list -> list.stream().filter(name -> !looseNames.contains(looseName(name))).toList();
    return new Expected(
        rest.apply(names),
        rest.apply(mapped),
        ignoresExtras,
        addsExtras,
        rest.apply(ignored),
        target);
  }

  /** The form in which two column names that differ only in style are equal. */
  public static String looseName(String name) {
    String composed = Normalizer.normalize(name, Normalizer.Form.NFC);
    StringBuilder loose = new StringBuilder(composed.length());
    for (int at = 0; at < composed.length(); at = composed.offsetByCodePoints(at, 1)) {
      int c = composed.codePointAt(at);
      if (c != '_' && !Character.isWhitespace(c) && !Character.isSpaceChar(c)) {
        loose.appendCodePoint(Character.toLowerCase(c));
      }
    }
    return loose.toString();
  }
}
