package io.github.fbcp;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.fbcp.local.Profile;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** CSV files that others published load to their known answers, on both profiles. */
@EnabledIfSystemProperty(named = "fbcp.corpus", matches = ".+")
class CsvCorpusTest {
  @RegisterExtension static final TestWarehouse FABRIC = TestWarehouse.of(Profile.FABRIC);
  @RegisterExtension static final TestWarehouse SQL_SERVER = TestWarehouse.of(Profile.SQLSERVER);

  private static final ObjectMapper JSON = new ObjectMapper();

  private static List<Path> files(String folder) throws IOException {
    try (Stream<Path> files =
        Files.list(Path.of(System.getProperty("fbcp.corpus"), "csv", folder))) {
      return files.filter(file -> file.toString().endsWith(".csv")).sorted().toList();
    }
  }

  static List<Path> spectrum() throws IOException {
    return files("spectrum");
  }

  static List<Path> openData() throws IOException {
    return files("open-data");
  }

  private static Path beside(Path csv, String ending) {
    return Path.of(csv.toString().replaceFirst("\\.csv$", ending));
  }

  @ParameterizedTest
  @MethodSource("spectrum")
  void awkwardQuotingLoadsAsItsPublisherReadsIt(Path csv) throws IOException {
    List<Map<String, String>> expected =
        JSON.readValue(beside(csv, ".json").toFile(), new TypeReference<>() {});
    for (TestWarehouse server : List.of(FABRIC, SQL_SERVER)) {
      String table = server.newName();
      server.load(Source.file(csv)).into(table).create().allVarchar().run();

      assertThat(
              server.cells(
                  "SELECT "
                      + String.join(
                          ", ",
                          expected.get(0).keySet().stream().map(name -> "[" + name + "]").toList())
                      + " FROM "
                      + table))
          .containsExactlyInAnyOrderElementsOf(
              expected.stream().map(row -> List.copyOf(row.values())).toList());
    }
  }

  @ParameterizedTest
  @MethodSource("openData")
  void openDataLoadsIntoItsKnownTypes(Path csv) throws IOException {
    String script = Files.readString(beside(csv, ".sql"));
    String columns = script.substring(script.indexOf('(') + 1, script.lastIndexOf(')'));
    String inUtf8 =
        Pattern.compile("nvarchar\\((\\d+)\\)")
            .matcher(columns)
            .replaceAll(type -> "varchar(" + 3 * Integer.parseInt(type.group(1)) + ")");

    check(SQL_SERVER, SQL_SERVER.table(columns), csv);
    check(FABRIC, FABRIC.table(inUtf8), csv);
  }

  private static void check(TestWarehouse server, String table, Path csv) throws IOException {
    Load load = server.load(Source.file(csv)).into(table);
    (csv.endsWith("penguins_raw.csv") ? load.nullText("NA") : load).run();

    List<List<String>> rows = server.cells("SELECT * FROM " + table);
    List<KnownAnswer> answers = KnownAnswer.read(beside(csv, ".answer.tsv"));
    assertThat(rows.get(0)).hasSameSizeAs(answers);
    for (int i = 0; i < answers.size(); i++) {
      int index = i;
      KnownAnswer answer = answers.get(i);
      List<String> column = rows.stream().map(row -> row.get(index)).toList();
      List<String> values = column.stream().filter(Objects::nonNull).toList();
      assertThat(List.of(column.size(), column.size() - values.size()))
          .as(answer.get("column"))
          .containsExactly(
              Integer.valueOf(answer.get("rows")), Integer.valueOf(answer.get("nulls")));
      KnownAnswer.checkMeasure(answer.get("measure"), answer.get("value"), values);
      for (String end : List.of("first_row", "last_row")) {
        String value = JSON.readValue(answer.get(end), String.class);
        if (value != null && answer.get("measure").equals("sum")) {
          assertThat(values)
              .anyMatch(each -> new BigDecimal(each).compareTo(new BigDecimal(value)) == 0);
        } else {
          assertThat(column).contains(value);
        }
      }
    }
  }
}
