package io.github.fbcp.cli.tables;

import io.github.fbcp.Statistics;
import io.github.fbcp.Statistics.Distribution;
import io.github.fbcp.Statistics.Step;
import io.github.fbcp.Warehouse;
import io.github.fbcp.cli.terminal.Json;
import io.github.fbcp.cli.terminal.ResultRows;
import io.github.fbcp.cli.terminal.RowPrinter;
import io.github.fbcp.cli.terminal.Terminal;
import io.github.fbcp.cli.terminal.Times;
import io.github.fbcp.internal.failure.Wording;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "show", description = "Shows the counts, density and histogram of statistics.")
final class StatsShowCommand extends StepCommand.Listing {
  private static final List<String> STEP =
      List.of("upperBound", "rangeRows", "equalRows", "distinctRangeValues", "averageRangeRows");

  @Mixin StatsChoice choice = new StatsChoice();

  StatsShowCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  void run(Warehouse opened) throws IOException {
    Statistics statistics = statistics(opened);
    Distribution shown = statistics.show(choice.table, choice.names(statistics).get(0));
    if (chosenFormat() == RowPrinter.Format.JSON) {
      Json.print(terminal.out(), fields(shown));
      return;
    } else if (chosenFormat() == RowPrinter.Format.TABLE) {
      report(shown, heading(shown));
    }
    print(STEP, shown.histogram(), StatsShowCommand::step);
  }

  private static List<String> heading(Distribution shown) {
    return List.of(
        StatsCommand.named(shown.statistic())
            + shown.statistic().updated().map(when -> ", updated " + Times.text(when)).orElse(""),
        "  read "
            + Wording.count(shown.rowsSampled(), "row")
            + " of "
            + Wording.count(shown.rows(), "row"),
        "  density: " + ResultRows.text(shown.density()),
        "  average length in bytes: " + ResultRows.text(shown.averageLength()),
        "");
  }

  private static Map<String, @Nullable Object> fields(Distribution shown) {
    Map<String, @Nullable Object> fields = StatsCommand.fields(shown.statistic());
    fields.put("rows", shown.rows());
    fields.put("rowsSampled", shown.rowsSampled());
    fields.put("density", shown.density());
    fields.put("averageLength", shown.averageLength());
    fields.put(
        "histogram",
        shown.histogram().stream().map(each -> Json.object(STEP, step(each).toArray())).toList());
    return fields;
  }

  private static List<@Nullable Object> step(Step step) {
    return Arrays.asList(
        step.upperBound(),
        step.rangeRows(),
        step.equalRows(),
        step.distinctRangeValues(),
        step.averageRangeRows());
  }
}
