package io.github.fbcp.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.fbcp.local.LocalWarehouseExtension;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class McpTest {
  @RegisterExtension static final LocalWarehouseExtension LOCAL = new LocalWarehouseExtension();

  @TempDir Path folder;
  private Path root;

  @BeforeEach
  void makeRoot() throws IOException {

    root = Files.createDirectory(folder.resolve("root [1]"));
    Files.writeString(root.resolve("a.csv"), "id,price\n1,2.50\n2,3.75\n");
  }

  private McpClient client(String... options) throws IOException {
    return new McpClient(
        LOCAL.warehouse().environment(),
        Stream.concat(Stream.of("--root", root.toString()), Stream.of(options))
            .toArray(String[]::new));
  }

  @Test
  void toolsDoWhatTheirCommandsDo() throws IOException {
    try (McpClient mcp = client("--allow-destructive")) {
      assertThat(mcp.call("preview", "{source: 'a.csv', rows: 1}").get("rows"))
          .hasToString("[[\"1\",\"2.50\"]]");
      mcp.call("schema_create", "{schema: '--walk'}");
      mcp.call(
          "table_create", "{table: '[--walk].t', source: ['*.csv'], column: ['from:varchar(9)']}");
      JsonNode loaded =
          mcp.call(
              "load",
              "{table: '[--walk].t', source: ['.'], set: {from: 'a=b'}, round: true, verify: false}");
      mcp.call("stats_create", "{table: '[--walk].t', column: ['id']}");

      assertThat(loaded.get("rowsLoaded").asInt()).isEqualTo(2);
      assertThat(mcp.others.get(0).get("params").get("progressToken").asText()).isEqualTo("p");
      assertThat(mcp.call("table_count", "{table: '[--walk].t'}").get("rows").asInt()).isEqualTo(2);
      assertThat(mcp.call("stats_show", "{table: '[--walk].t', name: 'stats_id'}").get("histogram"))
          .hasSize(2);
      assertThat(
              mcp.call(
                  "sql",
                  "{text: '-- first\\nSELECT * FROM [--walk].t WHERE id = 1 DELETE [--walk].t'}"))
          .hasToString(
              "{\"rows\":[{\"id\":1,\"price\":\"2.50\",\"from\":\"a=b\"}],\"notices\":[\"2 rows affected.\"]}");
      assertThat(mcp.refusal("sql", "{text: 'SELECT 1 AS a SELECT 1/0'}"))
          .isEqualTo("The server refused with error 8134: Divide by zero error encountered.");
      mcp.call("table_drop", "{table: '[--walk].t'}");
      mcp.call("schema_drop", "{schema: '--walk'}");
    }
  }

  @Test
  void nothingIsDestroyedWithoutLeave() throws IOException {
    try (McpClient mcp = client()) {
      mcp.call("load", "{table: 'kept', source: 'a.csv', create: true, mode: 'append'}");
      String load = "{table: 'kept', source: 'a.csv', ";

      assertThat(
              List.of(
                  mcp.refusal("table_drop", "{table: 'kept'}"),
                  mcp.refusal("schema_drop", "{schema: 'dbo'}"),
                  mcp.refusal("stats_drop", "{table: 'kept', column: 'id'}"),
                  mcp.refusal("sql", "{text: 'DELETE kept'}"),
                  mcp.refusal(
                      "table_create", "{table: 'other', select: 'SELECT 1 AS a DELETE kept'}"),
                  mcp.refusal("load", load + "mode: 'OVERWRITE'}"),
                  mcp.refusal("load", load + "mode: 'merge', key: 'id'}"),
                  mcp.refusal("load", load + "recreate: true}"),
                  mcp.refusal("load", "{table: 'db.[FBCP].ledger', source: 'a.csv'}"),
                  mcp.refusal("table_create", "{table: 'fbcp.claim_x', column: 'a:int'}"),
                  mcp.refusal("load", load + "max_errors: 1, rejects: 'a.csv'}")))
          .allMatch(message -> message.contains("without --allow-destructive"));
      assertThat(mcp.refusal("load", load + "round: ['--mode=overwrite']}")).contains("dash");
      mcp.refusal("load", load + "'null': ['--mode=overwrite']}");
      mcp.refusal("load", "{table: 'kept', source: ['--mode=overwrite', 'a.csv']}");
      assertThat(mcp.call("table_count", "{table: 'kept'}").get("rows").asInt()).isEqualTo(2);
    }
  }

  @Test
  void noArgumentReachesAnotherServerOrASecret() throws IOException {
    try (McpClient mcp = client("--allow-destructive")) {
      JsonNode tools = mcp.await(mcp.request("tools/list", "{}")).get("tools");

      assertThat(
              tools.findValues("properties").stream()
                  .flatMap(JsonNode::propertyStream)
                  .map(Map.Entry::getKey))
          .contains("delimiter", "date_format", "batch_size")
          .doesNotContain(
              "server",
              "database",
              "local",
              "auth",
              "user",
              "server_certificate",
              "trust_server_certificate",
              "workspace",
              "warehouse",
              "stage",
              "storage_credential",
              "from_jdbc",
              "query",
              "driver_jar",
              "file");
      assertThat(mcp.refusal("table_list", "{local: 'elsewhere'}"))
          .contains("has no argument \"local\"");
      assertThat(mcp.refusal("preview", "{source: 'file:///a.csv'}")).contains("https://");
    }
  }

  @Test
  @Tag("slow")
  void aClientsSourceGetsTheStorageSecretOnlyIfThatNamesItsAccount() throws IOException {
    Files.copy(
        root.resolve("a.csv"),
        Files.createDirectories(LOCAL.warehouse().stageFolder()).resolve("b.csv"));
    String[] stage = LOCAL.warehouse().stage().split("\\?", 2);
    String source = "{source: '" + stage[0] + "/b.csv'";
    Map<String, String> variables = new HashMap<>(LOCAL.warehouse().environment());
    variables.put("FBCP_STORAGE_HOST", stage[0].split("/", -1)[2]);

    variables.put("FBCP_STORAGE_SECRET", stage[1]);
    try (McpClient mcp = new McpClient(variables)) {
      assertThat(
              List.of(
                  mcp.refusal("preview", source + "}"),
                  mcp.refusal("table_create", source + ", table: 'bare'}"),
                  mcp.refusal("load", source + ", table: 'bare', create: true}")))
          .allMatch(message -> message.contains("a whole SAS URL") && !message.contains("sig="));
    }
    variables.put("FBCP_STORAGE_SECRET", LOCAL.warehouse().stage());
    try (McpClient mcp = new McpClient(variables)) {
      assertThat(mcp.call("preview", source + "}").get("rows")).hasSize(2);
    }
  }

  @Test
  void filesAreReachableOnlyUnderTheRoot() throws IOException {
    Path secret = Files.writeString(folder.resolve("secret.csv"), "id,price\n9,9.99\n");
    Files.createSymbolicLink(
        Files.createDirectory(root.resolve("drop")).resolve("link.csv"), secret);
    Files.createSymbolicLink(
        Files.createDirectory(root.resolve("deep")).resolve("away"),
        Files.createDirectory(folder.resolve("outside")));
    Files.createSymbolicLink(root.resolve("dangling"), folder.resolve("new.csv"));
    Files.createSymbolicLink(root.resolve("alias.csv"), root.resolve("a.csv"));
    Files.createSymbolicLink(
        Files.writeString(root.resolve("b.dat"), "x").resolveSibling("b.dat.fbcp-layout"), secret);

    try (McpClient mcp = client("--allow-destructive")) {
      for (Object source :
          List.of(
              secret,
              folder + "/missing.csv",
              folder + "/*.csv",
              "../secret.csv",
              "drop/link.csv",
              "drop",
              "drop/*.csv",
              "deep",
              "deep/away/*.csv",
              "b.dat")) {
        assertThat(mcp.refusal("preview", "{source: '" + source + "'}"))
            .contains("inside the root");
      }
      for (String argument : List.of("layout", "rejects")) {
        for (String path :
            List.of("drop/link.csv", "deep/away/new.csv", "dangling", secret.toString())) {
          assertThat(
                  mcp.refusal(
                      "load", "{table: 't', source: 'a.csv', %s: '%s'}".formatted(argument, path)))
              .contains("inside the root");
        }
      }
      assertThat(mcp.refusal("table_create", "{table: 't', schema_file: 'drop/link.csv'}"))
          .contains("inside the root");
      assertThat(mcp.refusal("preview", "{source: '-'}")).contains("no such file");
      assertThat(mcp.call("preview", "{source: 'alias.csv'}").get("rows")).hasSize(2);

      mcp.call("table_create", "{table: 'strict', column: ['id:int', 'price:decimal(3,1)']}");
      Path rejects =
          Path.of(
              mcp.call("load", "{table: 'strict', source: 'a.csv', max_errors: 1}")
                  .get("rejectsFile")
                  .asText());
      assertThat(rejects).hasParent(root.toRealPath()).content().contains("3.75");
    }
    try (McpClient rootless = new McpClient(LOCAL.warehouse().environment())) {
      assertThat(rootless.refusal("preview", "{source: '" + root + "/a.csv'}"))
          .contains("without --root");
    }
  }

  @Test
  @Tag("slow")
  void aUrlNeedsNoRootButMustBeInStorageThatTheServerKnows() throws IOException {
    Files.copy(
        root.resolve("a.csv"),
        Files.createDirectories(LOCAL.warehouse().stageFolder()).resolve("a.csv"));
    String source = "{source: '" + LOCAL.warehouse().stage().replace("?", "/a.csv?") + "'";
    String load = source + ", table: 'stored', create: true}";

    try (McpClient mcp = new McpClient(LOCAL.warehouse().environment())) {
      assertThat(mcp.refusal("load", load)).contains("127.0.0.1").doesNotContain("sig=");
    }
    try (McpClient mcp =
        new McpClient(LOCAL.warehouse().environment(), "--stage", LOCAL.warehouse().stage())) {
      assertThat(mcp.call("preview", source + "}").get("rows")).hasSize(2);
      assertThat(mcp.call("table_create", source + ", table: 'stored'}").get("columns")).hasSize(2);
      assertThat(mcp.call("load", load).get("rowsLoaded").asInt()).isEqualTo(2);
      assertThat(mcp.refusal("load", source + ", table: 'stored', max_errors: 1}"))
          .contains("without --root");
    }
  }

  @Test
  void resultsAreBoundedAndSayWhenTheyAreCut() throws IOException {
    Files.writeString(root.resolve("long.csv"), "text\n" + ("x".repeat(3000) + "\n").repeat(1000));
    try (McpClient mcp = client("--allow-destructive")) {
      mcp.call("load", "{table: 'long', source: 'long.csv', create: true}");

      JsonNode read = mcp.call("sql", "{text: 'SELECT * FROM long DELETE long'}");
      JsonNode preview = mcp.call("preview", "{source: 'long.csv', rows: 100}");

      assertThat(read.get("rows"))
          .hasSizeBetween(10, 16)
          .allMatch(row -> row.get("text").asText().length() == 3000);
      assertThat(List.of(read, preview)).allMatch(result -> result.has("incomplete"));
      assertThat(preview.get("createTable").asText()).endsWith(")");
      assertThat(mcp.call("table_read", "{table: 'long'}")).hasToString("{\"rows\":[]}");
      assertThat(mcp.refusal("table_read", "{table: 'long', rows: 1001}")).contains("up to 1000");
    }
  }

  @Test
  @Tag("slow")
  void aCancelledCallStopsAndGetsNoReply() throws IOException {
    McpClient mcp = client("--allow-destructive");
    try (mcp) {
      mcp.call("table_create", "{table: 'stopped', source: 'a.csv'}");
      cancelAt("stall@request", mcp, "table_profile", "{table: 'stopped'}");
      cancelAt(
          "stall=1ms@request",
          mcp,
          "sql",
          "{text: \"WAITFOR DELAY '00:02' INSERT stopped (id) VALUES (1)\"}");
      // Last, since it connects again to tidy up, and would meet the next fault.
      cancelAt("stall@during-bulk", mcp, "load", "{table: 'stopped', source: 'a.csv'}");
      mcp.sendLine("not JSON");

      // This one is still running when the input ends.
      int count = mcp.start("table_count", "{table: 'stopped'}");
      mcp.endInput();
      assertThat(mcp.await(count).at("/structuredContent/rows").asInt(-1)).isZero();
    }
    assertThat(mcp.others.stream().filter(message -> !message.has("method")))
        .singleElement()
        .matches(message -> message.at("/error/code").asInt() == -32700);
  }

  private static void cancelAt(String fault, McpClient mcp, String tool, String arguments)
      throws IOException {
    int fired = LOCAL.warehouse().firedFaults().size();
    LOCAL.warehouse().inject(fault);
    int id = mcp.start(tool, arguments);
    await(() -> LOCAL.warehouse().firedFaults().size() > fired);
    mcp.tell("notifications/cancelled", "{requestId: " + id + "}");
    await(() -> LOCAL.warehouse().connections() == 0);
  }

  private static void await(BooleanSupplier condition) {
    long deadline = System.nanoTime() + Duration.ofMinutes(1).toNanos();
    while (!condition.getAsBoolean()) {
      assertThat(System.nanoTime()).isLessThan(deadline);
      LockSupport.parkNanos(Duration.ofMillis(5).toNanos());
    }
  }

  @Test
  @Tag("slow")
  void theOfficialTypeScriptClientListsLoadsAndIsRefused()
      throws IOException, InterruptedException {
    Path script = Path.of("src/test/node/client.mjs").toAbsolutePath();
    assumeTrue(
        Boolean.getBoolean("fbcp.interop") || Files.exists(script.resolveSibling("node_modules")),
        "npm install has not been run in src/test/node");
    Map<String, String> variables = new HashMap<>(LOCAL.warehouse().environment());
    variables.put("SCRIPT", script.toString());
    variables.put("ROOT", root.toString());

    String printed =
        Shell.run(
            "node \"$SCRIPT\" \"$JAVA\" -XX:TieredStopAtLevel=1 io.github.fbcp.cli.Main mcp --root \"$ROOT\"",
            folder,
            variables);

    assertThat(printed.lines())
        .containsSubsequence(
            "19 tools, of which these destroy: sql schema_drop table_drop stats_drop",
            "progress: 2 rows sent",
            "load: committed 2",
            "table_drop: refused true",
            "table_count: 2")
        .noneMatch(line -> line.startsWith("protocol error"));
  }
}
