package io.github.fbcp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalCommandTest {
  @Test
  void anEnvFileThatCannotBeWrittenIsNamed(@TempDir Path folder) throws IOException {
    Path file = Files.createFile(folder.resolve("no folder")).resolve("warehouse.env");

    Outcome outcome =
        Outcome.of(
            Map.of(),
            "local",
            "serve",
            "--dir=" + folder.resolve("w"),
            "--env-file=" + file,
            "--json");

    assertThat(outcome.err().strip()).isEqualTo("--env-file: " + file + " cannot be written.");
    assertThat(outcome.json().at("/error/code").asText()).isEqualTo("file-unwritable");
  }
}
