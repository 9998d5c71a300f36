package io.github.fbcp.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.fbcp.cli.terminal.ExitCode;
import io.github.fbcp.cli.terminal.Terminal;
import io.github.fbcp.local.LocalWarehouseExtension;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The steps of fabric-dw's guide to ingesting data, in fbcp's commands. */
class IngestionGuideTest {
  @RegisterExtension static final LocalWarehouseExtension LOCAL = new LocalWarehouseExtension();

  @TempDir Path folder;

  @Test
  void fromASchemaToStatistics() throws IOException, SQLException {
    String sales = parquet();
    String products = file("products.csv", "sku,name\nA1,Anvil\n");
    String audit =
        file(
            "audit_log.json",
            "[{\"name\": \"action\", \"type\": \"VARCHAR(20)\", \"nullable\": false}]");

    // 1. The schema.
    assertThat(out("schema", "create", "staging")).isEqualTo("Created schema staging.\n");

    // 2. Tables: from Parquet, from CSV, from columns, and from a JSON schema with one more.
    out("table", "create", "dbo.sales", sales, "--cluster-by", "SaleDate");
    out("table", "create", "staging.raw_products", products, "--varchar-length", "500");
    assertThat(
            out(
                "table",
                "create",
                "dbo.events",
                "--column",
                "event_id:BIGINT:notnull",
                "--column",
                "event_type:VARCHAR(100)",
                "--column",
                "occurred_at:DATETIME2(7)"))
        .isEqualTo(
            "Created table dbo.events with 3 columns.\n  occurred_at: datetime2(7) became datetime2(6)\n");
    out(
        "table",
        "create",
        "dbo.audit_log",
        "--schema-file",
        audit,
        "--column",
        "inserted_at:DATETIME2(7):notnull");
    assertThat(out("table", "columns", "dbo.audit_log", "--format", "csv"))
        .isEqualTo(
            "name,type,nullable\naction,varchar(20),false\ninserted_at,datetime2(6),false\n");
    assertThat(out("table", "columns", "staging.raw_products")).contains("name  varchar(500)");
    assertThat(out("table", "count", "dbo.sales")).isEqualTo("0\n");

    // 3. Loads of each format, with and without a table, and a table from a query.
    assertThat(json("load", sales, "--table", "dbo.sales").get("rowsLoaded").asInt()).isEqualTo(3);
    out("load", products, "--table", "staging.raw_products");
    String events =
        file(
            "events.json",
            "[{\"event_id\": 1, \"event_type\": \"click\", \"occurred_at\": \"2026-01-01T08:30:00\"}]");
    out("load", events, "--table", "dbo.events");
    out("load", products, "--table", "dbo.raw", "--create", "--all-varchar");
    out(
        "load",
        sales,
        "--table",
        "dbo.raw",
        "--mode",
        "overwrite",
        "--recreate",
        "--cluster-by",
        "SaleDate");
    out(
        "table",
        "create",
        "dbo.sales_2026",
        "--select",
        "SELECT * FROM dbo.sales WHERE YEAR(SaleDate) = 2026");

    // 4. Checks.
    assertThat(json("table", "count", "dbo.sales_2026"))
        .hasToString("{\"table\":\"dbo.sales_2026\",\"rows\":2}");
    assertThat(json("table", "read", "dbo.raw", "--rows", "2")).hasSize(2);
    assertThat(json("table", "read", "dbo.events"))
        .hasToString(
            "[{\"event_id\":1,\"event_type\":\"click\",\"occurred_at\":\"2026-01-01 08:30:00.000000\"}]");
    assertThat(json("table", "list", "dbo").findValuesAsText("table"))
        .containsExactly("dbo.audit_log", "dbo.events", "dbo.raw", "dbo.sales", "dbo.sales_2026");
    assertThat(out("table", "profile", "dbo.sales", "--format", "csv"))
        .isEqualTo(
            """
            name,type,rows,nulls,min,max,mean
            SaleDate,date,3,0,2025-12-31,2026-01-01,
            Amount,"decimal(9,2)",3,1,1.50,2.00,1.750000
            """);

    // 5. Statistics, before and after more loads.
    out("stats", "create", "dbo.sales", "--column", "SaleDate");
    out("load", sales, "--table", "dbo.sales");
    assertThat(json("stats", "show", "dbo.sales", "stats_SaleDate").get("rows").asInt())
        .isEqualTo(3);
    out("stats", "update", "dbo.sales", "stats_SaleDate");
    assertThat(out("stats", "show", "dbo.sales", "--column", "SaleDate"))
        .contains("read 6 rows of 6 rows", "density: 0.5");
    out("load", sales, "--table", "dbo.sales", "--update-stats");
    assertThat(json("stats", "show", "dbo.sales", "--column", "SaleDate").at("/histogram/1"))
        .hasToString(
            "{\"upperBound\":\"2026-01-01\",\"rangeRows\":0.0,\"equalRows\":6.0,\"distinctRangeValues\":0,\"averageRangeRows\":1.0}");
    assertThat(json("stats", "list").findValuesAsText("name")).containsExactly("stats_SaleDate");

    // And away again.
    out("stats", "drop", "dbo.sales", "--column", "SaleDate");
    assertThat(json("stats", "list", "dbo.sales")).isEmpty();
    out("table", "drop", "staging.raw_products", "--yes");
    out("schema", "drop", "staging", "-y");
    assertThat(json("schema", "list").findValuesAsText("schema"))
        .contains("dbo")
        .doesNotContain("staging", "sys");
  }

  @Test
  void aDropNeedsAYes() throws IOException {
    out("table", "create", "asked.t", "--column", "a:b:int:null");

    Outcome unasked = Outcome.of(LOCAL.warehouse().environment(), "table", "drop", "asked.t");
    assertThat(unasked.exit()).isEqualTo(ExitCode.USAGE);
    assertThat(unasked.err()).contains("needs --yes");
    assertThat(dropAnswering("")).isEqualTo(ExitCode.FAILED);
    assertThat(dropAnswering("yesterday\n")).isEqualTo(ExitCode.FAILED);
    assertThat(json("table", "columns", "asked.t"))
        .hasToString("[{\"name\":\"a:b\",\"type\":\"int\",\"nullable\":true}]");

    assertThat(dropAnswering("Y\n")).isEqualTo(ExitCode.OK);
    assertThat(dropAnswering("y\n")).isEqualTo(ExitCode.FAILED);
    assertThat(json("table", "drop", "asked.t", "-y", "--if-exists").get("dropped").asBoolean())
        .isFalse();
  }

  @Test
  void optionsThatWouldDoNothingAreRefused() {
    for (String option : new String[] {"--all-varchar", "--create", "--select=SELECT 1 AS a"}) {
      assertThat(
              Outcome.of(
                      LOCAL.warehouse().environment(),
                      "table",
                      "create",
                      "t",
                      "--column",
                      "a:int",
                      option)
                  .exit())
          .as(option)
          .isEqualTo(ExitCode.USAGE);
    }
  }

  private static int dropAnswering(String answer) {
    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    Terminal terminal =
        new Terminal(
            new ByteArrayInputStream(answer.getBytes(UTF_8)),
            nowhere,
            nowhere,
            LOCAL.warehouse().environment(),
            true,
            interrupt -> {});
    return Main.run(terminal, "table", "drop", "asked.t");
  }

  private String parquet() throws SQLException {
    Path file = folder.resolve("sales.parquet");
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duck.createStatement()) {
      statement.execute(
          """
          COPY (SELECT d::DATE AS SaleDate, a::DECIMAL(9,2) AS Amount
            FROM (VALUES ('2025-12-31', 1.5), ('2026-01-01', 2), ('2026-01-01', NULL)) v(d, a)) TO '%s'
          """
              .formatted(file));
    }
    return file.toString();
  }

  private String file(String name, String content) throws IOException {
    return Files.writeString(folder.resolve(name), content).toString();
  }

  private static Outcome succeeded(String... args) {
    Outcome outcome = Outcome.of(LOCAL.warehouse().environment(), args);
    assertThat(outcome.exit()).as(outcome.err()).isZero();
    return outcome;
  }

  private static String out(String... args) {
    return succeeded(args).out();
  }

  private static JsonNode json(String... args) throws IOException {
    String[] withJson = Arrays.copyOf(args, args.length + 1);
    withJson[args.length] = "--json";
    return succeeded(withJson).json();
  }
}
