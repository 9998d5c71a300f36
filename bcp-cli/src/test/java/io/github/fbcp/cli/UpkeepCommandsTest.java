package io.github.fbcp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.fbcp.cli.terminal.ExitCode;
import io.github.fbcp.local.LocalWarehouseExtension;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** What history, clean and doctor print. */
class UpkeepCommandsTest {
  @RegisterExtension static final LocalWarehouseExtension LOCAL = new LocalWarehouseExtension();

  @TempDir Path folder;

  @Test
  void historyAndCleanTellOfAFailedLoad() throws IOException {
    String file = Files.writeString(folder.resolve("n.csv"), "n\n1\n2\n3\n").toString();
    run("sql", "CREATE TABLE dbo.t (n int)");
    LOCAL.warehouse().inject("error@before-bulk:2");
    run(
        "load",
        file,
        "--table",
        "t",
        "--id",
        "night\u001b",
        "--mode",
        "overwrite",
        "--batch-size",
        "6");

    assertThat(run("history", "--table", "t").out())
        .containsPattern(
            "night\\\\u001B +dbo.t +failed +[-\\d]{10} [:\\d]{8} .* 0 +0 +1 +server-error");
    JsonNode load = run("history", "--id", "night\u001b", "--json").json().get(0);
    assertThat(load.get("state").asText()).isEqualTo("failed");
    assertThat(load.get("runs").asInt()).isOne();
    assertThat(run("history", "--limit", "0").exit()).isEqualTo(ExitCode.USAGE);

    assertThat(run("clean").out())
        .contains("Nothing was removed.", "Left fbcp.work_", "night\\u001B", "--older-than");
    assertThat(run("clean", "--older-than", "0", "--dry-run").out())
        .contains("Would drop fbcp.work_", "Would prune");
    JsonNode cleaned = run("clean", "--older-than", "0", "--json").json();
    assertThat(cleaned.get("dropped")).hasSize(1);
    assertThat(cleaned.get("kept")).isEmpty();
    assertThat(run("history", "--json").json()).isEmpty();
  }

  @Test
  void doctorExitsWithOneOnlyIfLoadsWillNotWork() throws IOException {
    Outcome weak = Outcome.of(LOCAL.warehouse().appendOnlyEnvironment(), "doctor");
    assertThat(weak.exit()).isZero();
    assertThat(weak.out()).contains("Loads can only append", "could not be checked");

    Map<String, String> wrong = new HashMap<>(LOCAL.warehouse().environment());
    wrong.put("FBCP_ACCESS_TOKEN", "hunter2");
    Outcome refused = Outcome.of(wrong, "doctor", "--json");
    assertThat(refused.exit()).isOne();
    assertThat(refused.json().get("passed").asBoolean()).isFalse();
    assertThat(refused.out() + refused.err())
        .contains("refused the login")
        .doesNotContain("hunter2");
  }

  private static Outcome run(String... args) {
    return Outcome.of(LOCAL.warehouse().environment(), args);
  }
}
