package io.github.fbcp.benchmarks.race;

import io.github.fbcp.benchmarks.data.Dataset;
import io.github.fbcp.benchmarks.harness.BenchmarkCommand;
import io.github.fbcp.benchmarks.harness.Processes;
import io.github.fbcp.benchmarks.harness.ServeWith;
import io.github.fbcp.benchmarks.harness.Server;
import io.github.fbcp.benchmarks.race.Race.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The command behind {@code benchmarks/run}. */
@Command(
    name = "benchmarks/run",
    description = {
      "Times fbcp beside its peers and prints a Markdown table. Exits with 1 if a load failed.",
      "Needs GNU time, and FreeTDS for freebcp (on Debian: time and freetds-bin)."
    })
public final class Benchmark extends BenchmarkCommand {
  @Mixin private Inputs inputs = new Inputs();
  @Mixin private Lineup lineup = new Lineup();

  @Option(
      names = "--repeats",
      paramLabel = "N",
      description = "Runs of each, for a median. Default: 3.")
  private int repeats = 3;

  @Option(
      names = "--peer-repeats",
      paramLabel = "N",
      description = "Another number of runs for the peers, which take most of the time.")
  private @Nullable Integer peerRepeats;

  @Option(
      names = "--memory",
      description = "Loads 1GB and 10GB of lineitem with fbcp alone, to compare peak memory.")
  private boolean memory;

  @Mixin private ServeWith serveWith = new ServeWith();

  @Option(
      names = "--chart",
      paramLabel = "SVG",
      description = "Also draws the results in this file.")
  private @Nullable Path chart;

  @Option(names = "--prepare", description = "Only generates the files.")
  private boolean prepareOnly;

  public static void main(String[] args) {
    new Benchmark().execute(args);
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    List<Dataset> datasets = memory ? inputs.forMemory() : inputs.forSpeed();
    List<Contender> contenders =
        lineup.contenders().stream().filter(contender -> !(memory && contender.isPeer())).toList();
    int peerRuns = Objects.requireNonNullElse(peerRepeats, repeats);
    if (Math.min(repeats, peerRuns) < 1 || datasets.stream().anyMatch(data -> data.rows() < 1)) {
      throw new IllegalArgumentException("A benchmark needs at least one row and one run.");
    }
    if (contenders.stream().anyMatch(Contender::exports)
        && serveWith.options().contains("--discard")) {
      throw new IllegalArgumentException("An export needs stored rows. Add --serve-with ''.");
    }
    for (Dataset data : datasets) {
      System.err.println(
          "Preparing " + data.rows() + " rows of " + data.shape() + " in " + data.folder());
      Race.prepare(data, contenders);
    }
    return prepareOnly || measure(datasets, contenders, peerRuns) ? 0 : 1;
  }

  /** Prints the table, and tells whether every load succeeded. */
  private boolean measure(List<Dataset> datasets, List<Contender> contenders, int peerRuns)
      throws IOException, InterruptedException {
    // Asked first, so that a missing program shows before minutes are spent.
    Set<String> versions = new LinkedHashSet<>();
    for (Contender contender : contenders) {
      versions.add(contender.version());
    }
    String profile =
        contenders.stream().anyMatch(Contender::needsPassword) ? "sqlserver" : "fabric";
    List<String> options = Processes.words("--profile " + profile + " " + serveWith.options());

    Report report = new Report();
    boolean complete = true;
    try (Server server = Server.start(options)) {
      Race race = new Race(server, repeats, peerRuns);
      for (Dataset data : datasets) {
        List<Result> results = race.run(data, contenders);
        report.add(data, results);
        complete &= results.stream().allMatch(result -> result.timing().isPresent());
      }
    }
    String method =
        "Whole processes, over TLS, against `fbcp local serve "
            + String.join(" ", options)
            + "` on the same machine. "
            + (repeats == 1 ? "One run" : "Median of " + repeats + " runs")
            + (peerRuns == repeats ? "." : "; " + peerRuns + " for each peer.");
    System.out.print(report.finish(method, versions));
    if (chart != null) {
      Files.writeString(chart, report.chart());
    }
    return complete;
  }
}
