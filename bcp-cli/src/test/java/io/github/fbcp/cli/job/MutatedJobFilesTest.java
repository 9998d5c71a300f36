package io.github.fbcp.cli.job;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.github.fbcp.FbcpException;
import io.github.fbcp.Warehouse;
import io.github.fbcp.cli.Terminals;
import io.github.fbcp.cli.terminal.CommandFailure;
import io.github.fbcp.cli.terminal.Terminal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A damaged job file gives a job or a clear error, and soon. {@code -Dfbcp.mutations} sets how many
 * are made, and {@code -Dfbcp.seed} the seed of the first.
 */
class MutatedJobFilesTest {
  private static final Duration TIME_CAP = Duration.ofSeconds(30);

  private static final String GOOD =
      """
      name: sales  # Zürich
      parallel: 2
      lease: 15s
      source: &shop {url: 'jdbc:none:shop', user: loader, password: "${PASSWORD}"}
      defaults: {create: true, batch-size: 40MB, stall-timeout: 2m, lookback: 5}
      tables:
        - query: |
            SELECT * FROM orders
          source: *shop
          to: dbo.orders
          incremental: updated_at
          mode: merge
          key: [id, day]
          map: {amount: price}
          date-format: {day: dd.MM.yy}
        - files: [drop/*.csv]
          to: '[dbo].clicks'
          delimiter: "\\t"
          encoding: UTF-8
          max-errors: 10
          rejects: bad
      """;

  private static final Pattern TOKEN = Pattern.compile("\\w+|\\W");

  /** YAML's marks, and values at their extremes. */
  private static final List<String> PIECES =
      List.of(
          ("\n·\r·\t· ·:·: ·- ·? ·,·[·]·{·}·'·\"·#·|·>·|9·%YAML 9.9·---·...·&shop ·*shop·*·!·!!binary ·!%·<<: "
                  + "·~·\\·\\x·\\uD800·\\UFFFFFFFF·\\0·\\e·\0·\u0085·\u00A0·🙂·${·${NONE}·$${·--·=·true·''·0·-1"
                  + "·2147483648·9223372036854775808·1e999999999·99999d")
              .split("·", -1));

  /** Checking a job connects to nothing. */
  @AutoClose
  static final Warehouse UNUSED =
      Warehouse.builder().host("127.0.0.1").database("unused").accessToken("unused").build();

  @TempDir Path folder;

  @Test
  void eachMutationGivesAJobOrAClearError() throws IOException {
    assertThat(refusal(GOOD.getBytes(UTF_8))).isEmpty();

    List<String> faults = new ArrayList<>();
    long first = Long.getLong("fbcp.seed", 0);
    for (long seed = first; seed < first + Integer.getInteger("fbcp.mutations", 100); seed++) {
      // Random's first number hardly differs between neighbouring seeds.
      Random random = new Random(new Random(seed).nextLong());
      try {
        refusal(damage(random).getBytes(UTF_8));
      } catch (RuntimeException | AssertionError fault) {
        faults.add("seed " + seed + ": " + fault);
      }
    }
    assertThat(String.join("\n", faults)).isEmpty();
  }

  private static String damage(Random random) {
    List<String> parts =
        new ArrayList<>(
            random.nextInt(4) == 0
                ? GOOD.lines().map(line -> line + "\n").toList()
                : TOKEN.matcher(GOOD).results().map(MatchResult::group).toList());
    for (int changes = 1 + random.nextInt(2); changes > 0; changes--) {
      int at = random.nextInt(parts.size());
      int other = random.nextInt(parts.size());
      String piece = PIECES.get(random.nextInt(PIECES.size()));
      switch (random.nextInt(6)) {
        case 0 -> parts.set(at, "");
        case 1 -> parts.add(at, parts.get(other));
        case 2 -> Collections.swap(parts, at, other);
        case 3 -> parts.set(at, parts.get(at).repeat(2 + random.nextInt(50)));
        case 4 -> parts.add(at, piece);
        default -> parts.set(at, piece);
      }
    }
    return String.join("", parts);
  }

  static List<Arguments> hardCases() {
    String entry = "name: n\ntables:\n  - {files: a, to: t, ignore: %s}\n";
    String laughs =
        IntStream.range(0, 40)
            .mapToObj(i -> "&a%d [*a%d, *a%d]".formatted(i + 1, i, i))
            .collect(joining(", ", "[&a0 x, ", "]"));
    return List.of(
        arguments("aliases written out", entry.formatted(laughs)),
        arguments(
            "aliases written out",
            entry.formatted("[&a " + "x".repeat(100_000) + ", *a".repeat(20_000) + "]")),
        arguments("nested too deeply", entry.formatted("[".repeat(100_000))),
        arguments("nested too deeply", "- ".repeat(100_000)),
        arguments("limit of 3 MB", "a,b\n".repeat(1 << 20)),
        arguments("aliases written out", entry.formatted("&a [*a]")),
        arguments(":3: this is not UTF-8", entry.formatted("Zürich")),
        arguments(":3: YAML does not allow the character U+0000", entry.formatted("a\0")),
        arguments("names no character", entry.formatted("\"\\UFFFFFFFF\"")));
  }

  @ParameterizedTest(name = "{index}: {0}")
  @MethodSource("hardCases")
  void isRefusedWithItsCause(String cause, String yaml) throws IOException {
    assertThat(refusal(yaml.getBytes(ISO_8859_1))).contains(cause);
  }

  @Test
  void aNoBreakSpaceIsPointedOut() throws IOException {
    assertThat(refusal(GOOD.replace("parallel: ", "parallel:\u00A0").getBytes(UTF_8)))
        .contains("Line 2 has a no-break space");
  }

  @Test
  void aliasesAreNotCounted() throws IOException {
    String entries =
        IntStream.range(0, 51)
            .mapToObj(i -> ", {files: a, to: t" + i + ", map: *m}")
            .collect(joining());

    assertThat(
            refusal(
                ("name: n\ntables: [{files: a, to: t, map: &m {a: b}}" + entries + "]")
                    .getBytes(UTF_8)))
        .isEmpty();
  }

  /** The error, which must be clear, or nothing for a file that is accepted. */
  private String refusal(byte[] yaml) throws IOException {
    Path file = Files.write(folder.resolve("job.yaml"), yaml);
    Terminal terminal = Terminals.silent(Map.of("PASSWORD", "hunter2"));
    try {
      assertTimeoutPreemptively(TIME_CAP, () -> JobFiles.check(file, terminal, UNUSED));
      return "";
    } catch (CommandFailure | FbcpException refusal) {
      assertThat(refusal.getMessage())
          .startsWith(file + ":")
          .hasSizeLessThan(5000)
          .doesNotContain("Exception", "java.", "hunter2");
      return refusal.getMessage();
    }
  }
}
