package io.github.fbcp.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fbcp.cli.terminal.Terminal;
import java.io.ByteArrayInputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PreviewCommandTest {
  private static String preview(String input, String... args) {
    StringWriter out = new StringWriter();
    Terminal terminal =
        new Terminal(
            new ByteArrayInputStream(input.getBytes(UTF_8)),
            new PrintWriter(out),
            new PrintWriter(out),
            Map.of(),
            false,
            action -> {});
    assertThat(Main.run(terminal, args)).as("%s", out).isZero();
    return out.toString();
  }

  @Test
  void showsTheDialectTheRowsAndTheTable() {
    assertThat(preview("id\tname\n1\ta\u001B\n2\tb\n", "preview", "-", "--rows", "1"))
        .contains("format: csv", "delimiter: \\t", "1   a\\u001B", "CREATE TABLE [dbo].[new_table]")
        .doesNotContain("2   b", "\u001B");
  }

  /** In a process of its own, since picocli warns on System.err. */
  @Tag("slow")
  @Test
  void aLoneQuoteInAValueIsKeptWithoutAWarning(@TempDir Path folder) throws Exception {
    Files.writeString(folder.resolve("a.csv"), "id\n1\n");
    String line = "\"$JAVA\" io.github.fbcp.cli.Main preview a.csv --set 'size=5\" wide'";

    assertThat(Shell.run(line, folder, Map.of())).contains("5\" wide").doesNotContain("WARN");
  }

  @Test
  void printsJson() {
    assertThat(
            preview("[{\"a\":{\"b\":1.50},\"c\":null}]", "preview", "-", "--map=b=a.b", "--json"))
        .startsWith("{\"files\":[\"standard input\"],\"dialect\":{\"format\":\"json\"")
        .contains("{\"name\":\"b\",\"type\":\"decimal(", "\"rows\":[[null,\"1.50\"]]");
  }
}
