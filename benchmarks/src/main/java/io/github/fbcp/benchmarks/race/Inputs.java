package io.github.fbcp.benchmarks.race;

import io.github.fbcp.benchmarks.data.Dataset;
import io.github.fbcp.benchmarks.data.Shape;
import io.github.fbcp.benchmarks.harness.Commands;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose the rows. */
final class Inputs {
  private static final long DEFAULT_ROWS = 10_000_000;
  private static final long DEFAULT_BYTES = 1_300_000_000;
  private static final Pattern SIZE = Pattern.compile("(?i)(\\d+(?:\\.\\d+)?)([MG])B");

  @Option(
      names = "--shapes",
      split = ",",
      paramLabel = "SHAPE",
      description = "Any of ${COMPLETION-CANDIDATES}. Default: the first three.")
  private List<Shape> shapes = new ArrayList<>();

  @Option(
      names = "--rows",
      paramLabel = "N",
      description =
          "At most this many rows. Without this and --size: 10 million rows or 1.3GB, whichever is less.")
  private @Nullable Long rows;

  @Option(
      names = "--size",
      split = ",",
      paramLabel = "SIZE",
      description =
          "About this much CSV at most, such as 200MB or 1.3GB. Each size is a race of its own.")
  private List<String> sizes = new ArrayList<>();

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Where generated files are kept. Default: benchmarks/target/data.")
  private Path folder = Commands.CHECKOUT.resolve("benchmarks/target/data");

  List<Dataset> forSpeed() {
    return datasets(List.of(Shape.LINEITEM, Shape.EVENTS, Shape.WIDE), sizes);
  }

  List<Dataset> forMemory() {
    return datasets(List.of(Shape.LINEITEM), sizes.isEmpty() ? List.of("1GB", "10GB") : sizes);
  }

  private List<Dataset> datasets(List<Shape> defaultShapes, List<String> chosenSizes) {
    long maxRows = rows != null ? rows : chosenSizes.isEmpty() ? DEFAULT_ROWS : Long.MAX_VALUE;
    List<Long> maxBytes =
        chosenSizes.isEmpty()
            ? List.of(rows != null ? Long.MAX_VALUE : DEFAULT_BYTES)
            : chosenSizes.stream().map(Inputs::bytes).toList();
    List<Dataset> datasets = new ArrayList<>();
    for (Shape shape : shapes.isEmpty() ? defaultShapes : shapes) {
      for (long bytes : maxBytes) {
        datasets.add(Dataset.within(shape, maxRows, bytes, folder.toAbsolutePath()));
      }
    }
    return datasets;
  }

  private static long bytes(String size) {
    Matcher parts = SIZE.matcher(size);
    if (!parts.matches()) {
      throw new IllegalArgumentException(size + " is not a size such as 200MB or 1.3GB.");
    }
    return Math.round(
        Double.parseDouble(parts.group(1)) * (parts.group(2).equalsIgnoreCase("G") ? 1e9 : 1e6));
  }
}
