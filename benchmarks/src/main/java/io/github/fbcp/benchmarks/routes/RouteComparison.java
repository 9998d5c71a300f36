package io.github.fbcp.benchmarks.routes;

import io.github.fbcp.benchmarks.data.Format;
import io.github.fbcp.benchmarks.data.Shape;
import io.github.fbcp.benchmarks.harness.BenchmarkCommand;
import io.github.fbcp.benchmarks.harness.Commands;
import io.github.fbcp.benchmarks.harness.ServeWith;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The command behind {@code benchmarks/run routes}. */
@Command(
    name = "benchmarks/run routes",
    description = {
      "Times bulk copy, COPY INTO and a plain upload with JMH. Prints tables and the size at which the routes cross, and draws a chart.",
      "It uses the warehouse that the FBCP_* variables name, or else a local one."
    })
public final class RouteComparison extends BenchmarkCommand {
  @Option(
      names = "--rows",
      split = ",",
      paramLabel = "N",
      description = "Default: 1000 to 10000000, by tens.")
  private List<Long> rows = List.of(1_000L, 10_000L, 100_000L, 1_000_000L, 10_000_000L);

  @Option(
      names = "--batch-sizes",
      split = ",",
      arity = "0..1",
      paramLabel = "MB",
      description =
          "Tried on the most rows, with a commit for each batch. Default: 1,10,100,400,1000. Give no value for none.")
  private List<Long> batchSizes = List.of(1L, 10L, 100L, 400L, 1000L);

  @Option(
      names = "--formats",
      split = ",",
      paramLabel = "FORMAT",
      description = "Default: csv,parquet.")
  private List<Format> formats = List.of(Format.CSV, Format.PARQUET);

  @Option(names = "--shape", description = "One of ${COMPLETION-CANDIDATES}. Default: lineitem.")
  private Shape shape = Shape.LINEITEM;

  @Option(
      names = "--warmups",
      paramLabel = "N",
      description = "Untimed loads of each kind. Default: 2.")
  private int warmups = 2;

  @Option(
      names = "--repeats",
      paramLabel = "N",
      description = "Timed loads of each kind, for a median. Default: 3.")
  private int repeats = 3;

  @Mixin private ServeWith serveWith = new ServeWith();

  @Option(
      names = "--chart",
      paramLabel = "FILE",
      description = "Default: benchmarks/target/routes.svg.")
  private Path chart = Commands.CHECKOUT.resolve("benchmarks/target/routes.svg");

  public static void main(String[] args) {
    new RouteComparison().execute(args);
  }

  @Override
  public Integer call() throws IOException, RunnerException {
    if (repeats < 1
        || warmups < 0
        || formats.contains(Format.JSONL)
        || Stream.concat(rows.stream(), batchSizes.stream()).anyMatch(size -> size < 1)) {
      throw new IllegalArgumentException(
          "It needs at least one run, sizes above 0, and CSV or Parquet.");
    }
    long most = Collections.max(rows);
    RouteReport report = new RouteReport();
    for (Format format : formats) {
      List<Chart.Line> lines =
          new ArrayList<>(List.of(bySize("bulk", format), bySize("copy", format)));
      try {
        if (PlainUpload.isPossible()) {
          lines.add(bySize("upload", format));
        }
      } catch (RunnerException e) {
        // Nothing fits the file to the server here, so it may refuse a type that a load converts.
        report.addNote(
            "The plain upload of "
                + format.title()
                + " failed, and is left out. The log says why.");
      }
      report.addSizes(format, lines);
      if (format == Format.CSV && RouteBenchmark.isLocal()) {
        Chart.Line duckDb =
            measure(
                DuckDbBenchmark.class,
                "convert",
                "rows",
                options().param("rows", Long.toString(most)));
        report.addYardstick(most, lines.get(1).at(most), duckDb.at(most));
      }
      if (!batchSizes.isEmpty()) {
        report.addBatches(
            format, most, List.of(byBatch("bulk", format, most), byBatch("copy", format, most)));
      }
    }
    Files.writeString(chart, report.chart());
    System.out.print(
        report.finish(
            "%s, median of %d after %d to warm up.".formatted(shape, repeats, warmups),
            serveWith.options(),
            chart));
    return 0;
  }

  private Chart.Line bySize(String method, Format format) throws RunnerException {
    return measure(
        RouteBenchmark.class, method, "rows", options(format).param("rows", texts(rows)));
  }

  private Chart.Line byBatch(String method, Format format, long rowCount) throws RunnerException {
    return measure(
        RouteBenchmark.class,
        method,
        "batchMegabytes",
        options(format)
            .param("rows", Long.toString(rowCount))
            .param("batchMegabytes", texts(batchSizes))
            .param("commitEachBatch", "true"));
  }

  private ChainedOptionsBuilder options(Format format) {
    return options().param("format", format.name()).param("serveWith", serveWith.options());
  }

  private ChainedOptionsBuilder options() {
    return new OptionsBuilder()
        .param("shape", shape.name())
        .warmupIterations(warmups)
        .measurementIterations(repeats)
        .shouldFailOnError(true);
  }

  /** JMH's own log goes to standard error. */
  private static Chart.Line measure(
      Class<?> suite, String method, String varied, ChainedOptionsBuilder options)
      throws RunnerException {
    options.include(Pattern.quote(suite.getName() + "." + method) + "$");
    TreeMap<Long, Double> seconds = new TreeMap<>();
    for (RunResult result :
        new Runner(
                options.build(),
                OutputFormatFactory.createFormatInstance(System.err, VerboseMode.NORMAL))
            .run()) {
      seconds.put(
          Long.valueOf(result.getParams().getParam(varied)),
          result.getPrimaryResult().getStatistics().getPercentile(50));
    }
    return new Chart.Line(RouteReport.title(method), seconds);
  }

  private static String[] texts(List<Long> numbers) {
    return numbers.stream().map(String::valueOf).toArray(String[]::new);
  }
}
