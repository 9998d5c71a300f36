package io.github.fbcp.internal.source.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.fbcp.ErrorCode;
import io.github.fbcp.FbcpException;
import io.github.fbcp.KnownAnswer;
import io.github.fbcp.Load;
import io.github.fbcp.Source;
import io.github.fbcp.TestWarehouse;
import io.github.fbcp.local.Profile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Files from apache/parquet-testing load to the answers that pyarrow gives for them. */
@EnabledIfSystemProperty(named = "fbcp.corpus", matches = ".+")
class ParquetCorpusTest {
  @RegisterExtension static final TestWarehouse SERVER = TestWarehouse.of(Profile.FABRIC);

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String PAST_9999 = "int96_from_spark";

  /** The files that hold a NaN, and its row. */
  private static final Map<String, Long> NANS =
      Map.of("float16_nonzeros_and_nans", 4L, "nan_in_stats", 2L);

  private static Path file(String name) {
    return Path.of(System.getProperty("fbcp.corpus"), "parquet", name);
  }

  static List<String> names() throws IOException {
    try (Stream<Path> files = Files.list(file(""))) {
      return files
          .map(path -> path.getFileName().toString())
          .filter(name -> name.endsWith(".parquet") && !name.startsWith(PAST_9999))
          .map(name -> name.replace(".parquet", ""))
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("names")
  void loadsToItsAnswer(String name) throws IOException {
    String table = SERVER.newName();
    if (NANS.containsKey(name)) {
      assertRefused(load(name, table), NANS.get(name));
      load(name, table).nullText("NaN").run();
    } else {
      load(name, table).run();
    }

    List<List<String>> rows = SERVER.cells("SELECT * FROM " + table);
    List<String> answers = Files.readAllLines(file(name + ".answer.tsv"));
    assertThat(rows.get(0)).hasSize(answers.size() - 1);
    for (int i = 0; i < answers.size() - 1; i++) {
      int column = i;
      check(
          name,
          answers.get(i + 1).split("\t", -1),
          rows.stream().map(row -> row.get(column)).toList());
    }
  }

  @Test
  void theYear290000IsRefusedAndNotWrappedAround() throws IOException {
    assertRefused(load(PAST_9999, SERVER.newName()), 6);
    assertThat(ParquetRows.column(file(PAST_9999 + ".parquet")))
        .startsWith(
            "2024-01-01 20:34:56.123456",
            "2024-01-01 01:00:00",
            "9999-12-31 03:00:00",
            "2024-12-30 23:00:00",
            "NULL");
  }

  private static Load load(String name, String table) {
    return SERVER.load(Source.file(file(name + ".parquet"))).into(table).create();
  }

  private static void assertRefused(Load load, long row) {
    FbcpException refusal =
        assertThatExceptionOfType(FbcpException.class).isThrownBy(load::run).actual();
    assertThat(refusal.code()).isEqualTo(ErrorCode.BAD_VALUE);
    assertThat(refusal.line()).hasValue(row);
  }

  /** An answer is: column, physical type, type, rows, NULLs, measure, its value, first, last. */
  private static void check(String name, String[] answer, List<String> column) throws IOException {
    List<String> values = column.stream().filter(Objects::nonNull).toList();
    String expected = answer[6];
    int nulls = Integer.parseInt(answer[4]) + (NANS.containsKey(name) ? 1 : 0);
    assertThat(column).hasSize(Integer.parseInt(answer[3]));
    assertThat(values).hasSize(column.size() - nulls);
    if (values.isEmpty()) {
      return;
    }
    switch (answer[5]) {
      case "sum", "bytes", "utf8_bytes", "min..max" ->
          KnownAnswer.checkMeasure(answer[5], expected, values);
      case "approx_sum_finite" -> {
        double sum = Double.parseDouble(expected.substring(0, expected.indexOf(' ')));
        boolean real = answer[2].equals("float");
        assertThat(
                values.stream()
                    .mapToDouble(text -> real ? Float.parseFloat(text) : Double.parseDouble(text))
                    .sum())
            .isCloseTo(sum, within(Math.abs(sum) * 1e-11));
      }
      default -> checkNested(name, answer, column);
    }
  }

  private static void checkNested(String name, String[] answer, List<String> column)
      throws IOException {
    List<String> expected = new ArrayList<>();
    for (String row : Files.readAllLines(file(name + ".rows.jsonl"))) {
      JsonNode value = JSON.readTree(row).get(answer[0]);
      expected.add(
          value.isNull()
              ? null
              : (answer[2].startsWith("map") ? asObjects(value) : value).toString());
    }
    assertThat(column).containsExactlyInAnyOrderElementsOf(expected);
  }

  /** The answers give maps as lists of pairs. */
  private static JsonNode asObjects(JsonNode value) {
    if (!value.isArray()) {
      return value;
    }
    ObjectNode map = JSON.createObjectNode();
    value.forEach(pair -> map.set(pair.get(0).asText(), asObjects(pair.get(1))));
    return map;
  }
}
