package io.github.fbcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What one line of a corpus's {@code NAME.answer.tsv} says of a column. */
public record KnownAnswer(Map<String, String> fields) {
  public static List<KnownAnswer> read(Path file) throws IOException {
    List<String> lines = Files.readAllLines(file);
    String[] names = lines.get(0).split("\t", -1);
    return lines.stream()
        .skip(1)
        .map(
            line -> {
              String[] values = line.split("\t", -1);
              Map<String, String> fields = new HashMap<>();
              for (int i = 0; i < names.length; i++) {
                fields.put(names[i], values[i]);
              }
              return new KnownAnswer(fields);
            })
        .toList();
  }

  public String get(String field) {
    return fields.get(field);
  }

  /** Checks the values that are not NULL, as {@link TestWarehouse#cells} gives them. */
  public static void checkMeasure(String measure, String expected, List<String> values) {
    String joined = String.join("", values);
    switch (measure) {
      case "sum" ->
          assertThat(values.stream().map(BigDecimal::new).reduce(BigDecimal.ZERO, BigDecimal::add))
              .isEqualByComparingTo(expected);
      case "bytes" -> assertThat(joined).hasSize(2 * Integer.parseInt(expected));
      case "utf8_bytes" -> assertThat(joined.getBytes(UTF_8)).hasSize(Integer.parseInt(expected));
      case "utf16_units" -> assertThat(joined).hasSize(Integer.parseInt(expected));
      case "min..max" ->
          assertThat(Collections.min(values) + ".." + Collections.max(values))
              .isEqualTo(expected.replaceAll("(:\\d\\d\\.\\d*[1-9])0+\\b", "$1"));
      default -> throw new AssertionError("Unknown measure " + measure);
    }
  }
}
