package io.github.fbcp.benchmarks.routes;

import static io.github.fbcp.benchmarks.harness.Reports.format;
import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.NavigableMap;
import java.util.stream.DoubleStream;

/** Seconds against size as SVG, on logarithmic axes, two panels abreast. */
final class Chart {
  record Line(String name, NavigableMap<Long, Double> seconds) {
    double at(long size) {
      return requireNonNull(seconds.get(size));
    }
  }

  record Panel(String title, String axis, List<Line> lines) {}

  /** Whole powers of ten, laid between two pixels. */
  private record Axis(int low, int high, double from, double to) {
    static Axis around(DoubleStream values, double from, double to) {
      DoubleSummaryStatistics range = values.map(Math::log10).summaryStatistics();
      int low = (int) Math.floor(range.getMin());
      return new Axis(low, Math.max(low + 1, (int) Math.ceil(range.getMax())), from, to);
    }

    double place(double value) {
      return from + (Math.log10(value) - low) / (high - low) * (to - from);
    }
  }

  private static final int WIDTH = 480;
  private static final int HEIGHT = 340;
  private static final List<String> COLOURS = List.of("#0072b2", "#d55e00", "#009e73");

  private final StringBuilder svg = new StringBuilder();

  private Chart() {}

  static String svg(List<Panel> panels, String caption) {
    Chart chart = new Chart();
    for (int i = 0; i < panels.size(); i++) {
      chart.svg.append(format("<g transform='translate(%d %d)'>\n", i % 2 * WIDTH, i / 2 * HEIGHT));
      chart.draw(panels.get(i));
      chart.svg.append("</g>\n");
    }
    int height = (panels.size() + 1) / 2 * HEIGHT + 24;
    chart.label(10, height - 10, "start", "#555", caption);
    return format(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='12'>\n<rect width='100%%' height='100%%' fill='white'/>\n%s</svg>\n",
        2 * WIDTH, height, chart.svg);
  }

  private void draw(Panel panel) {
    Axis x =
        Axis.around(
            panel.lines.get(0).seconds.keySet().stream().mapToDouble(size -> size), 70, WIDTH - 40);
    Axis y =
        Axis.around(
            panel.lines.stream()
                .flatMap(line -> line.seconds.values().stream())
                .mapToDouble(time -> time),
            HEIGHT - 50,
            36);
    label((x.from + x.to) / 2, 22, "middle", "black", panel.title);
    label((x.from + x.to) / 2, y.from + 36, "middle", "#555", panel.axis);
    for (int power = x.low; power <= x.high; power++) {
      double at = x.place(Math.pow(10, power));
      svg.append(format("<path d='M%.1f %.1fV%.1f' stroke='#ddd'/>\n", at, y.from, y.to));
      label(at, y.from + 18, "middle", "#555", format("%,.0f", Math.pow(10, power)));
    }
    for (int power = y.low; power <= y.high; power++) {
      double at = y.place(Math.pow(10, power));
      svg.append(format("<path d='M%.1f %.1fH%.1f' stroke='#ddd'/>\n", x.from, at, x.to));
      label(
          x.from - 6,
          at + 4,
          "end",
          "#555",
          BigDecimal.ONE.movePointRight(power).toPlainString() + " s");
    }
    for (int i = 0; i < panel.lines.size(); i++) {
      draw(panel.lines.get(i), COLOURS.get(i), x, y);
      label(x.from + 8, y.to + 16 * (i + 1), "start", COLOURS.get(i), panel.lines.get(i).name);
    }
  }

  private void draw(Line line, String colour, Axis x, Axis y) {
    StringBuilder points = new StringBuilder();
    line.seconds.forEach(
        (size, time) -> {
          double left = x.place(size.doubleValue());
          points.append(format("%.1f,%.1f ", left, y.place(time)));
          svg.append(
              format(
                  "<circle cx='%.1f' cy='%.1f' r='3' fill='%s'/>\n", left, y.place(time), colour));
        });
    svg.append(
        format(
            "<polyline points='%s' fill='none' stroke='%s' stroke-width='2'/>\n", points, colour));
  }

  private void label(double x, double y, String anchor, String colour, String text) {
    svg.append(
        format(
            "<text x='%.1f' y='%.1f' text-anchor='%s' fill='%s'>%s</text>\n",
            x, y, anchor, colour, text));
  }
}
