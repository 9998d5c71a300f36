package io.github.fbcp.cli;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.Warehouse;
import io.github.fbcp.cli.bcp.BcpLines;
import io.github.fbcp.cli.bcp.BcpSyntax;
import io.github.fbcp.cli.job.JobFiles;
import io.github.fbcp.cli.options.Parsers;
import io.github.fbcp.cli.terminal.Json;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

/** Holds the examples and links in README.md and docs against the product. */
class DocsTest {
  /** The example service's GuideTest finds this page's Java in code that the build compiles. */
  private static final String COMPILED_ELSEWHERE = "docs/services.md";

  /** What a Java block may use without declaring it. */
  private static final String AROUND_JAVA =
      """
      import io.github.fbcp.*;
      import io.github.fbcp.local.*;
      import java.nio.file.*;
      import java.sql.*;
      import java.time.*;
      import java.util.*;
      import org.junit.jupiter.api.extension.RegisterExtension;

      class %s {
        record Event(long id, Instant at, String kind) {}

        Warehouse warehouse;
        Path path;
        String url;
        String secret;
        ResultSet resultSet;
        javax.sql.DataSource dataSource;
        com.azure.core.credential.TokenCredential credential;

        %s
      }
      """;

  @TempDir Path folder;

  @Test
  void everyLinkLeadsSomewhere() throws IOException {
    SoftAssertions all = new SoftAssertions();
    for (Page page : Page.all()) {
      for (String link : page.relativeLinks()) {
        String[] parts = link.split("#", 2);
        Path target = parts[0].isEmpty() ? page.file() : page.file().resolveSibling(parts[0]);
        all.assertThat(target).as("%s in %s", link, page).exists();
        if (parts.length == 2 && Files.exists(target)) {
          all.assertThat(Page.of(target).anchors()).as("%s in %s", link, page).contains(parts[1]);
        }
      }
    }
    all.assertAll();
  }

  @Test
  void theIndexHasEveryPage() throws IOException {
    Page index = Page.of(Page.ROOT.resolve("docs/README.md"));

    assertThat(index.relativeLinks())
        .containsAll(
            Page.all().stream()
                .filter(page -> page.toString().startsWith("docs/") && !page.equals(index))
                .map(page -> page.file().getFileName().toString())
                .toList());
  }

  @Test
  void everyErrorCodeIsExplained() throws IOException {
    assertThat(Page.of(Page.ROOT.resolve("docs/results.md")).text())
        .contains(Stream.of(ErrorCode.values()).map(code -> "`" + Json.word(code) + "`").toList());
  }

  @Test
  void everyCommandParses() throws IOException {
    CommandLine fbcp = Parsers.configured(Main.model());
    SoftAssertions all = new SoftAssertions();
    List<ShownCommand> shown = new ArrayList<>();
    for (Page page : Page.all()) {
      for (ShownCommand command : commands(page)) {
        shown.add(command);
        all.assertThatCode(() -> parse(fbcp, command.args()))
            .as("%s in %s", command, page)
            .doesNotThrowAnyException();
      }
    }
    all.assertThat(shown).hasSizeGreaterThan(40);
    all.assertAll();
  }

  private static void parse(CommandLine fbcp, List<String> args) {
    if (BcpSyntax.recognises(args, fbcp.getSubcommands().keySet())) {
      BcpLines.parse(args, Terminals.silent(Map.of()));
    } else {
      fbcp.parseArgs(args.toArray(String[]::new));
    }
  }

  @Test
  void everyJobFileIsAccepted() throws IOException {
    List<Page.Block> jobs =
        Page.all().stream().flatMap(page -> page.blocks("yaml").stream()).toList();
    assertThat(jobs).isNotEmpty();
    // Checking a job connects to nothing.
    try (Warehouse unused =
        Warehouse.builder().host("127.0.0.1").database("unused").accessToken("unused").build()) {
      for (Page.Block job : jobs) {
        Path file = Files.writeString(folder.resolve("job.yaml"), job.code());
        Map<String, String> secrets =
            Pattern.compile("\\$\\{(\\w+)}")
                .matcher(job.code())
                .results()
                .collect(toMap(name -> name.group(1), name -> "secret", (one, same) -> one));
        assertThatCode(() -> JobFiles.check(file, Terminals.silent(secrets), unused))
            .as(job.code())
            .doesNotThrowAnyException();
      }
    }
  }

  static List<Page> pagesToFollow() throws IOException {
    return Page.all().stream()
        .filter(page -> commands(page).stream().anyMatch(ShownCommand::isSelfContained))
        .toList();
  }

  @Tag("slow")
  @ParameterizedTest
  @MethodSource("pagesToFollow")
  void commandsDoWhatThePageShows(Page page) {
    for (Page.Block block : page.blocks("sh")) {
      List<ShownCommand> commands =
          ShownCommand.in(block.code()).stream().filter(ShownCommand::isSelfContained).toList();
      StringBuilder printed = new StringBuilder();
      for (ShownCommand command : commands) {
        Outcome outcome = Outcome.of(Map.of(), command.argsWritingTo(folder));
        assertThat(outcome.exit())
            .as("%s in %s: %s", command, page, outcome)
            .isEqualTo(command.exit());
        printed.append(outcome.err()).append(outcome.out());
      }
      if (!commands.isEmpty() && !block.output().isEmpty()) {
        assertThat(comparable(printed.toString()))
            .as("%s in %s", commands, page)
            .isEqualTo(comparable(block.output()));
      }
    }
  }

  /** Without what differs from run to run. */
  private String comparable(String output) {
    return output
        .replace(folder + File.separator, "")
        .replace(Page.ROOT + File.separator, "")
        .replaceAll("\\d+\\.\\d s\\b", "N s")
        .replaceAll("[ \r]+\n", "\n");
  }

  @Tag("slow")
  @Test
  void everyJavaBlockCompiles() throws IOException {
    List<String> args = new ArrayList<>(List.of("-proc:none", "-encoding", "UTF-8"));
    args.addAll(List.of("-cp", System.getProperty("java.class.path"), "-d", folder.toString()));
    for (Page page : Page.all()) {
      if (!page.toString().equals(COMPILED_ELSEWHERE)) {
        for (Page.Block block : page.blocks("java")) {
          String name = page.toString().replaceAll("\\W", "_") + args.size();
          String member =
              block.code().startsWith("@")
                  ? block.code()
                  : "void example() throws Exception {\n" + block.code() + "}";
          Path file = folder.resolve(name + ".java");
          args.add(Files.writeString(file, AROUND_JAVA.formatted(name, member)).toString());
        }
      }
    }
    ByteArrayOutputStream said = new ByteArrayOutputStream();

    int exit =
        ToolProvider.getSystemJavaCompiler().run(null, said, said, args.toArray(String[]::new));

    assertThat(exit).as(said.toString(Charset.defaultCharset())).isZero();
  }

  private static List<ShownCommand> commands(Page page) {
    return page.blocks("sh").stream()
        .flatMap(block -> ShownCommand.in(block.code()).stream())
        .toList();
  }
}
