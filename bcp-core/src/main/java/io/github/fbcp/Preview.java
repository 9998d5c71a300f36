package io.github.fbcp;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a source holds, and the table that {@link Load#create} would make for it on Fabric.
 *
 * @param files every file of the source, in the order of loading
 * @param dialect how the first file is written: its {@code format}, and whichever of {@code
 *     compression}, {@code delimiter}, {@code quote}, {@code header} and {@code rows} apply
 * @param rows the first rows, with each value as the source writes it
 * @param notices what was skipped or chosen, and the first bad row if one was met
 */
public record Preview(
    List<String> files,
    Map<String, String> dialect,
    List<Column> columns,
    List<List<@Nullable String>> rows,
    List<String> notices,
    String createTable) {

  /** A column of the table, with a type such as {@code decimal(18,2)}. */
  public record Column(String name, String type) {}
}
