package io.github.fbcp.cli.tables;

import io.github.fbcp.Statistics;
import io.github.fbcp.Statistics.Statistic;
import io.github.fbcp.cli.terminal.CommandFailure;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Which of a table's statistics are meant. */
final class StatsChoice {
  @Parameters(index = "0", paramLabel = "TABLE", description = StepCommand.TABLE)
  String table = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "NAME",
      description = "The statistics' name.")
  @Nullable String name;

  @Option(
      names = "--column",
      paramLabel = "COLUMN",
      description = "Their column, in place of a name.")
  @Nullable String column;

  boolean isGiven() {
    return name != null || column != null;
  }

  /** Of a column's several statistics, those that a user made are meant first. */
  List<String> names(Statistics statistics) {
    if (name != null && column == null) {
      return List.of(name);
    } else if (name != null || column == null) {
      throw CommandFailure.usage("Give either the statistics' name or their --column.");
    }
    List<Statistic> all = statistics.list(table, column);
    Statistic.Origin first =
        all.stream().map(Statistic::origin).min(Comparator.naturalOrder()).orElseThrow();
    return all.stream().filter(each -> each.origin() == first).map(Statistic::name).toList();
  }
}
