package io.github.fbcp.benchmarks.race;

import java.util.List;
import java.util.Locale;

/** The rows a second of each race's contenders, as an SVG picture. */
final class Bars {
  private static final int WIDTH = 760;
  private static final int LABELS = 260;
  private static final int LONGEST_BAR = 400;
  private static final int LINE = 22;

  private final StringBuilder picture = new StringBuilder();
  private int y;

  /** Each race has its own scale, on which its fastest fills the width. */
  void add(String input, long rows, List<Race.Result> results) {
    List<Race.Result> timed =
        results.stream().filter(result -> result.timing().isPresent()).toList();
    double fastest = timed.stream().mapToDouble(Bars::seconds).min().orElse(1);
    y += LINE + 6;
    text(10, "font-weight='bold'", input);
    for (Race.Result result : timed) {
      y += LINE;
      long length = Math.round(LONGEST_BAR * fastest / seconds(result));
      Contender contender = result.contender();
      String colour =
          contender.isPeer() ? "#d9822b" : contender instanceof Limit ? "#c4c9cf" : "#1f6fb2";
      picture.append(
          "<rect x='%s' y='%s' width='%s' height='16' fill='%s'/>\n"
              .formatted(LABELS, y - 13, length, colour));
      text(LABELS - 8, "text-anchor='end'", contender.name().replace("`", ""));
      text(
          LABELS + length + 6,
          "",
          String.format(Locale.ROOT, "%,.0f k rows/s", rows / seconds(result) / 1000));
    }
  }

  private static double seconds(Race.Result result) {
    return result.timing().orElseThrow().wallSeconds();
  }

  private void text(long x, String attributes, String words) {
    String escaped = words.replace("&", "&amp;").replace("<", "&lt;");
    picture.append("<text x='%s' y='%s' %s>%s</text>\n".formatted(x, y, attributes, escaped));
  }

  String svg() {
    return """
        <svg xmlns='http://www.w3.org/2000/svg' width='%s' height='%s' font-family='sans-serif' font-size='12'>
        <rect width='100%%' height='100%%' fill='white'/>
        %s</svg>
        """
        .formatted(WIDTH, y + LINE, picture);
  }
}
