package io.github.fbcp.cli;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fbcp.local.LocalWarehouse;
import io.github.fbcp.local.Profile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the shell example of docs/bcp.md, from the one profile to the other. */
class BcpGuideTest {
  private static final String LAUNCHER =
      "fbcp() { \"$JAVA\" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC io.github.fbcp.cli.Main \"$@\"; }\n";

  @TempDir Path folder;

  @Test
  @Tag("slow")
  void theRunbookMovesItsTables() throws IOException, InterruptedException {
    String script =
        Files.readString(Path.of("../docs/bcp.md")).split("```sh\n", -1)[1].split("```", -1)[0];
    try (LocalWarehouse old = LocalWarehouse.builder().profile(Profile.SQLSERVER).start();
        LocalWarehouse fabric = LocalWarehouse.builder().start()) {
      sql(
          old,
          """
          CREATE TABLE dbo.Customers (id int NOT NULL, name nvarchar(20), rank tinyint);
          CREATE TABLE dbo.Orders (id int NOT NULL, total money, placed datetime);
          INSERT INTO dbo.Customers VALUES (1, N'Жук', 200);
          INSERT INTO dbo.Orders VALUES (7, -14.25, '2025-02-07 10:01:36.997')
          """);
      Map<String, String> from = old.environment();
      Map<String, String> to = fabric.environment();
      Path trusted = folder.resolve("both.pem");
      Files.writeString(trusted, certificate(from) + certificate(to));
      Map<String, String> variables = new HashMap<>();
      variables.put("OLD_SERVER", from.get("FBCP_SERVER"));
      variables.put("OLD_DATABASE", from.get("FBCP_DATABASE"));
      variables.put("OLD_USER", from.get("FBCP_USER"));
      variables.put("FBCP_PASSWORD", from.get("FBCP_PASSWORD"));
      variables.put("FABRIC_SERVER", to.get("FBCP_SERVER"));
      variables.put("WAREHOUSE", to.get("FBCP_DATABASE"));
      variables.put("FBCP_ACCESS_TOKEN", to.get("FBCP_ACCESS_TOKEN"));
      variables.put("FBCP_SERVER_CERTIFICATE", trusted.toString());

      Shell.run(LAUNCHER + script, folder, variables);

      assertThat(sql(fabric, "SELECT * FROM dbo.Customers")).contains("1,Жук,200");
      assertThat(sql(fabric, "SELECT * FROM dbo.Orders"))
          .contains("7,-14.2500,2025-02-07 10:01:36.997");
    }
  }

  private static String certificate(Map<String, String> server) throws IOException {
    return Files.readString(Path.of(requireNonNull(server.get("FBCP_SERVER_CERTIFICATE"))));
  }

  private static String sql(LocalWarehouse server, String text) {
    Outcome outcome = Outcome.of(server.environment(), "sql", text, "--format", "csv");
    assertThat(outcome.exit()).as(outcome.err()).isZero();
    return outcome.out();
  }
}
