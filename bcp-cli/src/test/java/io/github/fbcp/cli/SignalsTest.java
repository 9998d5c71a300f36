package io.github.fbcp.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fbcp.local.LocalWarehouse;
import io.github.fbcp.local.Profile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The command as a process of its own. */
@Timeout(120)
@DisabledOnOs(OS.WINDOWS)
class SignalsTest {
  @TempDir Path folder;
  private Process child;

  @AfterEach
  void endChild() {
    if (child != null) {
      child.destroyForcibly();
    }
  }

  @Test
  void ctrlCRollsBackAndSaysSo() throws Exception {
    try (LocalWarehouse local = LocalWarehouse.builder().fault("stall@after-bulk:3").start()) {
      Path file = Files.writeString(folder.resolve("n.csv"), "n\n" + "1234567\n".repeat(100_000));
      Outcome.of(local.environment(), "sql", "CREATE TABLE t (n bigint)");
      start(local.environment(), "load", file.toString(), "--table", "t", "--batch-size", "200KB");
      await(() -> !local.firedFaults().isEmpty());

      // A build that runs in the background ignores SIGINT, and so do its children.
      signal(shell("kill -INT $$") == 0 ? "TERM" : "INT");

      assertThat(output()).contains("cancelled", "Nothing was loaded.");
      assertThat(child.waitFor()).isEqualTo(1);
      assertThat(Outcome.of(local.environment(), "sql", "SELECT * FROM t", "--json").json())
          .isEmpty();
    }
  }

  @Test
  @Tag("slow")
  void sigtermCommitsWhatAPipeHasBroughtAndSaysSo() throws Exception {
    try (LocalWarehouse local = LocalWarehouse.builder().start()) {
      Outcome.of(local.environment(), "sql", "CREATE TABLE t (n int)");
      start(local.environment(), "load", "-", "--table", "t", "--flush-every", "1h");
      long logins = local.logins();
      child.getOutputStream().write("n\n1\n2\n3".getBytes(UTF_8));
      child.getOutputStream().flush();
      await(() -> local.logins() > logins);

      signal("TERM");

      assertThat(output()).contains("Stopped on request", "left out", "Loaded 2 rows");
      assertThat(child.waitFor()).isZero();
      assertThat(
              Outcome.of(local.environment(), "sql", "SELECT n FROM t ORDER BY n", "--json").out())
          .isEqualTo("[{\"n\":1},{\"n\":2}]\n");
    }
  }

  /** The first commit makes the claim, and each later one adds a row. */
  @ParameterizedTest
  @CsvSource({
    "FABRIC, stall@after-commit:5",
    "SQLSERVER, stall=1s@before-commit:3",
    "SQLSERVER, stall@during-bulk:3"
  })
  @Tag("slow")
  void rerunAfterKill9LosesAndRepeatsNothing(Profile profile, String fault) throws Exception {
    try (LocalWarehouse local = LocalWarehouse.builder().profile(profile).fault(fault).start()) {
      Path file = Files.writeString(folder.resolve("n.csv"), "n\n1\nx\n2\n3\ny\n4\n");
      Path rejects = folder.resolve("rejects.csv");
      String options = " --table t --id n --commit batch --batch-size 1B --max-errors 2 --rejects ";
      String[] load = ("load " + file + options + rejects).split(" ", -1);
      Outcome.of(local.environment(), "sql", "CREATE TABLE t (n int)");
      start(local.environment(), load);
      await(() -> !local.firedFaults().isEmpty());

      signal("KILL");

      assertThat(Outcome.of(local.environment(), load).exit()).isZero();
      assertThat(
              Outcome.of(local.environment(), "sql", "SELECT n FROM t ORDER BY n", "--json").out())
          .isEqualTo("[{\"n\":1},{\"n\":2},{\"n\":3},{\"n\":4}]\n");
      assertThat(rejects).hasContent("n\nx\ny\n");
    }
  }

  @Test
  void serveWritesItsVariablesAndEndsCleanlyOnSigterm() throws Exception {
    Path envFile = folder.resolve("warehouse.env");
    String data = folder.resolve("data").toString();
    start(Map.of(), "local", "serve", "--dir", data, "--env-file", envFile.toString());
    await(() -> Files.exists(envFile));
    Map<String, String> variables =
        Files.readAllLines(envFile).stream()
            .map(line -> line.split("=", 2))
            .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
    assertThat(
            Outcome.of(variables, "sql", "CREATE TABLE t (n int); INSERT INTO t VALUES (7)").exit())
        .isZero();

    signal("TERM");

    assertThat(output()).isEqualTo("Serving on " + variables.get("FBCP_SERVER") + ".\n");
    assertThat(child.waitFor()).isZero();
    assertThat(envFile).doesNotExist();
    assertThat(Outcome.of(Map.of(), "sql", "SELECT n FROM t", "--local", data, "--json").out())
        .isEqualTo("[{\"n\":7}]\n");
  }

  private void start(Map<String, String> environment, String... args) throws IOException {
    child = Shell.fbcp(environment, args).start();
  }

  private void await(BooleanSupplier condition) throws Exception {
    while (!condition.getAsBoolean()) {
      if (!child.isAlive()) {
        throw new AssertionError("The command ended early: " + output());
      }
      Thread.sleep(20);
    }
  }

  private void signal(String name) throws Exception {
    assertThat(shell("kill -" + name + " " + child.pid())).isZero();
    assertThat(child.waitFor(30, TimeUnit.SECONDS)).as("ends on SIG" + name).isTrue();
  }

  private static int shell(String command) throws Exception {
    return new ProcessBuilder("sh", "-c", command).start().waitFor();
  }

  private String output() throws IOException {
    return new String(child.getInputStream().readAllBytes(), UTF_8);
  }
}
