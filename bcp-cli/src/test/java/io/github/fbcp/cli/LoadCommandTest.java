package io.github.fbcp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.fbcp.local.LocalWarehouseExtension;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LoadCommandTest {
  @RegisterExtension static final LocalWarehouseExtension LOCAL = new LocalWarehouseExtension();

  private static final String[] MEMBERS =
      "status id table route rowsRead rowsLoaded rowsRejected batches bytes seconds".split(" ", -1);

  @TempDir Path folder;

  @Test
  void loadsFourOrdersAndThenEight() throws IOException {
    sql(
        "CREATE TABLE dbo.stg_orders (order_id INT, customer_id INT, order_date DATE,"
            + " product_id INT, quantity INT, unit_price DECIMAL(10, 2))");
    String totals = "SELECT COUNT(*) AS n, SUM(unit_price) AS price FROM dbo.stg_orders";

    assertThat(fbcp("load", "../examples/orders.csv", "--table", "dbo.stg_orders").out())
        .startsWith("Loaded 4 rows into dbo.stg_orders");
    assertThat(sql(totals)).isEqualTo("n,price\n4,218.97\n");

    Outcome again = fbcp("load", "../examples/orders.csv", "--table", "dbo.stg_orders", "--json");
    assertThat(again.exit()).isZero();
    assertThat(again.json().fieldNames()).toIterable().contains(MEMBERS).doesNotContain("error");
    assertThat(again.out()).contains("\"status\":\"committed\"", "\"rowsLoaded\":4,");
    assertThat(sql(totals)).isEqualTo("n,price\n8,437.94\n");
  }

  @Test
  void keepsALocalWarehouseInItsFolder() {
    String local = folder.resolve("warehouse").toString();
    Outcome.of(
        Map.of(), "load", "../examples/orders.csv", "--table", "o", "--create", "--local", local);
    assertThat(Outcome.of(Map.of(), "sql", "SELECT COUNT(*) AS n FROM o", "--local", local).out())
        .isEqualToNormalizingNewlines("n\n-\n4\n");
  }

  @Test
  void reportsABadValueInPlainLinesAndAsJson() throws IOException {
    sql("CREATE TABLE dbo.bad (n int)");
    String value = "\u001B[2J\u009B7";
    String file = file("n\n1\n" + value + "\n");

    Outcome outcome = fbcp("load", file, "--table", "dbo.bad", "--json");

    assertThat(outcome.exit()).isEqualTo(1);
    assertThat(outcome.err().lines()).hasSize(2);
    assertThat(outcome.err()).startsWith(file + ":3: column n: ").contains("Nothing was loaded.");
    assertThat(outcome.err() + outcome.out()).doesNotContainPattern("[\\p{Cc}&&[^\r\n]]");
    assertThat(outcome.json().fieldNames()).toIterable().contains(MEMBERS);
    JsonNode error = outcome.json().get("error");
    assertThat(error.get("code").asText()).isEqualTo("bad-value");
    assertThat(error.get("file").asText()).isEqualTo(file);
    assertThat(error.get("line").asInt()).isEqualTo(3);
    assertThat(error.get("column").asText()).isEqualTo("n");
    assertThat(error.get("value").asText()).isEqualTo(value);
    assertThat(sql("SELECT * FROM dbo.bad")).isEqualTo("n\n");
  }

  @Test
  void namesAMissingTableOrFile() throws IOException {
    Outcome noTable = fbcp("load", file("n\n1\n"), "--table", "dbo.nope");
    assertThat(noTable.exit()).isEqualTo(1);
    assertThat(noTable.err()).contains("no table dbo.nope", "--create");

    Outcome noFile = fbcp("load", "nope.csv", "--table", "dbo.nope", "--create");
    assertThat(noFile.exit()).isEqualTo(1);
    assertThat(noFile.err()).startsWith("nope.csv: there is no such file.");
  }

  @Test
  void saysSoWhenTheOutcomeCannotBeKnown() throws IOException {
    sql("CREATE TABLE dbo.doubt (n int)");
    LOCAL.warehouse().inject("cut@after-commit");
    Outcome outcome = fbcp("load", file("n\n1\n"), "--table", "dbo.doubt", "--no-ledger", "--json");
    assertThat(outcome.exit()).isEqualTo(4);
    assertThat(outcome.json().get("status").asText()).isEqualTo("unknown");
  }

  @Test
  void saysWhatIsCommittedWhenItStopsPartWay() throws IOException {
    sql("CREATE TABLE dbo.part (n bigint)");
    String file = file("n\n" + "1234567\n".repeat(100_000) + "x\n");
    Outcome outcome =
        fbcp("load", file, "--table", "part", "--commit=batch", "--batch-size=200KB", "--json");
    assertThat(outcome.exit()).as(outcome.err()).isEqualTo(3);
    assertThat(sql("SELECT COUNT(*) AS n FROM part"))
        .isEqualTo("n\n" + outcome.json().get("rowsLoaded") + "\n")
        .isNotEqualTo("n\n0\n");
  }

  @Test
  void takesAColumnToRoundOnlyAfterAnEqualsSign() throws IOException {
    sql("CREATE TABLE dbo.prices (a decimal(5,1), b decimal(5,1))");
    String file = file("a,b\n1.25,2.25\n");

    assertThat(fbcp("load", "--round=a", file, "--table", "prices").err()).contains("column b");
    assertThat(fbcp("load", "--round", file, "--table", "prices").out())
        .contains("Rounded 1 value in column b");
    assertThat(fbcp("load", "--round=a", "--round=b", file, "--table", "prices").exit()).isZero();
    assertThat(fbcp("load", file, "--table", "prices", "--round").exit()).isZero();
    assertThat(sql("SELECT * FROM prices")).isEqualTo("a,b\n" + "1.3,2.3\n".repeat(3));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          load a.csv --local w                       | --table
          load a.csv --table t                       | No warehouse is named
          load a.csv --tabel t --table t             | Did you mean --table
          load a.csv --table t -P hunter2            | Unknown option -P
          load a.csv --table t --password=hunter2    | Unknown option --password
          load a.csv --table t -S h;Password=hunter2 | HOST,PORT
          load a.csv --table t --local w -S h        | --local
          load a.csv --table t -S h -U me            | FBCP_PASSWORD
          load a.csv --table t --auth magic          | device-code
          load a.csv --table t --batch-size lots     | 400MB
          lod a.csv                                  | Did you mean
          sql --local w                              | --file
          local serve --dir w --env-file e --port 99999 | port
          """)
  void explainsWrongUsage(String args, String hint) throws IOException {
    Outcome outcome = Outcome.of(Map.of(), (args + " --json").split(" ", -1));
    assertThat(outcome.exit()).as(outcome.err()).isEqualTo(2);
    assertThat(outcome.err()).contains(hint).doesNotContain("hunter2", "Exception");
    assertThat(outcome.json().at("/error/code").asText()).isEqualTo("usage");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "--help", "load --help", "sql -h", "local serve --help"})
  void helpGivesExamples(String args) {
    Outcome outcome = Outcome.of(Map.of(), args.isEmpty() ? new String[0] : args.split(" ", -1));
    assertThat(outcome.exit()).isZero();
    assertThat(outcome.out()).contains("Usage: fbcp", "Example");
  }

  private String file(String text) throws IOException {
    return Files.writeString(folder.resolve("rows.csv"), text).toString();
  }

  private static Outcome fbcp(String... args) {
    return Outcome.of(LOCAL.warehouse().environment(), args);
  }

  private static String sql(String text) {
    Outcome outcome = fbcp("sql", text, "--format", "csv");
    assertThat(outcome.exit()).as(outcome.err()).isZero();
    return outcome.out();
  }
}
