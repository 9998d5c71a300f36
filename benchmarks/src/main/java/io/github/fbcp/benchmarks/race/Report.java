package io.github.fbcp.benchmarks.race;

import static io.github.fbcp.benchmarks.harness.Reports.format;
import static io.github.fbcp.benchmarks.harness.Reports.machine;

import io.github.fbcp.benchmarks.data.Dataset;
import io.github.fbcp.benchmarks.data.Format;
import io.github.fbcp.benchmarks.harness.Timing;
import io.github.fbcp.benchmarks.race.Race.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Collection;
import java.util.List;
import java.util.OptionalDouble;

/** The results as Markdown. */
final class Report {
  private final StringBuilder table =
      new StringBuilder(
          """
          | Input | Client | Wall s | Client CPU s | Server CPU s | Peak RSS MiB | k rows/s | Times the best peer | Wall against the first line |
          | --- | --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |
          """);

  private final Bars bars = new Bars();

  /** Adds one race. Each of fbcp's lines is compared with the fastest peer in it. */
  void add(Dataset data, List<Result> results) throws IOException {
    OptionalDouble bestPeer =
        results.stream()
            .filter(result -> result.contender().isPeer())
            .flatMap(result -> result.timing().stream())
            .mapToDouble(Timing::wallSeconds)
            .min();
    double megabytes = Files.size(data.file(Format.CSV)) / 1e6;
    String input = format("%s: %,d rows, %,.0f MB as CSV", data.shape(), data.rows(), megabytes);
    bars.add(input, data.rows(), results);
    for (Result result : results) {
      OptionalDouble rival = result.contender().isPeer() ? OptionalDouble.empty() : bestPeer;
      String figures =
          result
              .timing()
              .map(timing -> figures(timing, data.rows(), rival) + " | " + share(timing, results))
              .orElse("failed | | | | | |");
      String name = result.contender().name().replace("|", "\\|");
      table.append(format("| %s | %s | %s |\n", input, name, figures));
      input = "";
    }
  }

  String chart() {
    return bars.svg();
  }

  /** The table, then how, on what and with which versions it was measured. */
  String finish(String method, Collection<String> versions) throws IOException {
    return format("%s\n%s\n%s.\n%s.\n", table, method, machine(), String.join("; ", versions));
  }

  private static String figures(Timing timing, long rows, OptionalDouble rivalSeconds) {
    double wall = timing.wallSeconds();
    return format(
        "%.2f | %.2f | %.2f | %.0f | %,.0f | %s",
        wall,
        timing.cpuSeconds(),
        timing.serverCpuSeconds(),
        timing.peakMiB(),
        rows / wall / 1000,
        rivalSeconds.isPresent() ? format("**%.1f**", rivalSeconds.getAsDouble() / wall) : "");
  }

  /** The first line is fbcp with no options, so this is what an option costs or saves. */
  private static String share(Timing timing, List<Result> results) {
    return results
        .get(0)
        .timing()
        .map(first -> format("%.1f%%", 100 * timing.wallSeconds() / first.wallSeconds()))
        .orElse("");
  }
}
