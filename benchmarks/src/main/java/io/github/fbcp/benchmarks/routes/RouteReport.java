package io.github.fbcp.benchmarks.routes;

import static io.github.fbcp.benchmarks.harness.Reports.format;

import io.github.fbcp.benchmarks.data.Format;
import io.github.fbcp.benchmarks.harness.Reports;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The routes' times as Markdown and as a chart. Bulk copy's line is first, and COPY INTO's next.
 */
final class RouteReport {
  private static final String LOCAL =
      "These figures come from the local warehouse. They show the client's costs, not Fabric's.";

  private final StringBuilder text = new StringBuilder();
  private final List<Chart.Panel> panels = new ArrayList<>();

  static String title(String method) {
    return switch (method) {
      case "bulk" -> "Bulk copy";
      case "copy" -> "COPY INTO";
      case "upload" -> "Plain upload and COPY INTO";
      default -> method;
    };
  }

  void addSizes(Format format, List<Chart.Line> lines) {
    add(new Chart.Panel(format.title(), "Rows", lines));
    for (Chart.Line other : lines.subList(1, lines.size())) {
      text.append(crossing(lines.get(0), other)).append('\n');
    }
    text.append('\n');
  }

  void addBatches(Format format, long rows, List<Chart.Line> lines) {
    add(
        new Chart.Panel(
            format("%s, %,d rows, a commit for each batch", format.title(), rows),
            "Batch MB",
            lines));
  }

  void addNote(String sentences) {
    text.append(sentences).append("\n\n");
  }

  void addYardstick(long rows, double copySeconds, double duckDbSeconds) {
    text.append(
        format(
            "DuckDB turns the CSV of %,d rows into Parquet in %.2f s. The whole load by COPY INTO, upload included, takes %.2f times that.\n\n",
            rows, duckDbSeconds, copySeconds / duckDbSeconds));
  }

  private void add(Chart.Panel panel) {
    panels.add(panel);
    text.append("### ").append(panel.title()).append("\n\n| ").append(panel.axis());
    panel.lines().forEach(line -> text.append(" | ").append(line.name()).append(", s"));
    text.append(" |\n").append("| ---: ".repeat(panel.lines().size() + 1)).append("|\n");
    for (long size : panel.lines().get(0).seconds().keySet()) {
      text.append(format("| %,d", size));
      panel.lines().forEach(line -> text.append(format(" | %.3f", line.at(size))));
      text.append(" |\n");
    }
    text.append('\n');
  }

  /** Finds the last change of the lead, where the chart's straight lines meet. */
  static String crossing(Chart.Line one, Chart.Line other) {
    List<Long> sizes = List.copyOf(one.seconds().descendingKeySet());
    double[] lead =
        sizes.stream().mapToDouble(size -> Math.log(other.at(size) / one.at(size))).toArray();
    String winner = (lead[0] >= 0 ? one : other).name();
    String pair = one.name() + " against " + other.name() + ": ";
    for (int i = 1; i < lead.length; i++) {
      if ((lead[i] >= 0) != (lead[0] >= 0)) {
        double share = lead[i] / (lead[i] - lead[i - 1]);
        double rows = sizes.get(i) * Math.pow((double) sizes.get(i - 1) / sizes.get(i), share);
        return format(
            "- %sthey cross at about %,.0f rows. Faster above that: %s.",
            pair, BigDecimal.valueOf(rows).round(new MathContext(2)), winner);
      }
    }
    return "- " + pair + "they do not cross. Faster at every size: " + winner + ".";
  }

  String chart() {
    return Chart.svg(panels, RouteBenchmark.isLocal() ? LOCAL : "");
  }

  String finish(String method, String serverOptions, Path chart) throws IOException {
    String server =
        RouteBenchmark.isLocal()
            ? LOCAL
                + " It ran on the same machine, as `"
                + ("fbcp local serve " + serverOptions).strip()
                + "`."
            : "These figures come from the warehouse that the FBCP_* variables name."
                + (PlainUpload.isPossible()
                    ? ""
                    : " The plain upload needs FBCP_STAGE, and was left out.");
    return format(
        "%s%s\nShape %s\n%s.\nThe chart is in %s.\n",
        text, server, method, Reports.machine(), chart);
  }
}
