package io.github.fbcp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The command's packages depend in one direction. */
class PackageDirectionTest {
  private static final Path SOURCES = Path.of("src/main/java/io/github/fbcp/cli");
  private static final Pattern IMPORT =
      Pattern.compile("import (?:static )?io\\.github\\.fbcp\\.cli\\.([a-z]*)");

  /** From the bottom up. Each may use only those before it. The one with no name holds Main. */
  private static final List<String> PACKAGES =
      List.of(
          "terminal", "options", "load", "bcp", "job", "tables", "upkeep", "mcp", "", "install");

  @Test
  void noPackageUsesALaterOne() throws IOException {
    try (Stream<Path> tree = Files.walk(SOURCES)) {
      for (Path file : tree.filter(Files::isRegularFile).toList()) {
        int place = PACKAGES.indexOf(SOURCES.relativize(file.getParent()).toString());

        assertThat(place).as("%s", file).isNotNegative();
        assertThat(IMPORT.matcher(Files.readString(file)).results().map(used -> used.group(1)))
            .as("%s", file)
            .isSubsetOf(PACKAGES.subList(0, place + 1));
      }
    }
  }
}
