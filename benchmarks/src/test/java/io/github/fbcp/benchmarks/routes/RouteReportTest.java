package io.github.fbcp.benchmarks.routes;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fbcp.benchmarks.data.Format;
import java.io.StringReader;
import java.util.List;
import java.util.TreeMap;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;

class RouteReportTest {
  private static final Chart.Line BULK = line("bulk", 0.1, 1, 10);

  /** At 1,000 rows, 10,000 rows and so on. */
  private static Chart.Line line(String name, double... seconds) {
    TreeMap<Long, Double> points = new TreeMap<>();
    for (int i = 0; i < seconds.length; i++) {
      points.put((long) Math.pow(10, 3 + i), seconds[i]);
    }
    return new Chart.Line(name, points);
  }

  @Test
  void theCrossingIsWhereTheLeadLastChanges() {
    assertThat(RouteReport.crossing(BULK, line("copy", 4, 4, 4)))
        .contains("about 40,000 rows", "above that: copy");
    assertThat(RouteReport.crossing(BULK, line("copy", 0.05, 2, 5))).contains("about 32,000 rows");
    assertThat(RouteReport.crossing(BULK, line("copy", 1, 2, 11)))
        .contains("do not cross", "every size: bulk");
  }

  @Test
  void theChartHasAPointForEachFigure() throws Exception {
    RouteReport report = new RouteReport();
    report.addSizes(Format.CSV, List.of(BULK, line("copy", 4, 4, 4)));
    report.addBatches(Format.CSV, 1000, List.of(line("bulk", 1), line("copy", 1)));

    Document svg =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new InputSource(new StringReader(report.chart())));
    assertThat(svg.getElementsByTagName("circle").getLength()).isEqualTo(8);
    assertThat(report.chart()).doesNotContain("NaN", "Infinity");
  }
}
