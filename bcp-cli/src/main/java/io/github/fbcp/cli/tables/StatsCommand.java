package io.github.fbcp.cli.tables;

import io.github.fbcp.Statistics;
import io.github.fbcp.Statistics.Distribution;
import io.github.fbcp.Statistics.Statistic;
import io.github.fbcp.Statistics.Step;
import io.github.fbcp.Warehouse;
import io.github.fbcp.cli.terminal.CommandFailure;
import io.github.fbcp.cli.terminal.Json;
import io.github.fbcp.cli.terminal.ResultRows;
import io.github.fbcp.cli.terminal.RowPrinter;
import io.github.fbcp.cli.terminal.Terminal;
import io.github.fbcp.cli.terminal.Times;
import io.github.fbcp.internal.failure.Wording;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "stats",
    description = "Makes, updates, shows and drops the statistics that queries are planned from.",
    footer = {
      "%nExamples:",
      "  fbcp stats create dbo.sales --column day --local .warehouse",
      "  fbcp stats show dbo.sales --column day --local .warehouse"
    },
    subcommands = {
      StatsCommand.Create.class,
      StatsCommand.Update.class,
      StatsCommand.Show.class,
      StatsCommand.ListAll.class,
      StatsCommand.Drop.class
    })
public final class StatsCommand {
  private static final List<String> MEMBERS =
      List.of("table", "name", "column", "origin", "updated");
  private static final String SAMPLE = "Read this share of the rows. Default: 100.";

  private static List<@Nullable Object> row(Statistic each) {
    return Arrays.asList(
        each.table(),
        each.name(),
        each.column(),
        Json.word(each.origin()),
        each.updated().map(Times::text).orElse(null));
  }

  private static String named(Statistic each) {
    return each.name() + " on column " + each.column() + " of " + each.table();
  }

  private static void report(StepCommand command, String verb, List<Statistic> done) {
    command.report(
        done.stream().map(each -> Json.object(MEMBERS, row(each).toArray())).toList(),
        done.isEmpty()
            ? List.of("The table has no such statistics. stats create makes them.")
            : done.stream().map(each -> verb + " statistics " + named(each) + ".").toList());
  }

  /** Which of a table's statistics are meant. */
  static final class Choice {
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

  @Command(
      name = "create",
      description = "Makes statistics on columns, or updates those it made before.")
  static final class Create extends StepCommand {
    @Parameters(paramLabel = "TABLE", description = TABLE)
    String table = "";

    @Option(
        names = "--column",
        required = true,
        paramLabel = "COLUMN",
        description = "A column to make statistics on. Repeatable.")
    List<String> columns = new ArrayList<>();

    @Option(
        names = "--name",
        paramLabel = "NAME",
        description = "Their name. Default: stats_ and the column's name.")
    @Nullable String name;

    @Option(names = "--sample", paramLabel = "PERCENT", description = SAMPLE)
    int percent = 100;

    Create(Terminal terminal) {
      super(terminal);
    }

    @Override
    void run(Warehouse opened) {
      if (name != null && columns.size() > 1) {
        throw CommandFailure.usage(
            "Each --column gets its own statistics, so --name takes just one.");
      }
      Statistics statistics = statistics(opened).sampling(percent);
      StatsCommand.report(
          this,
          "Made",
          name == null
              ? statistics.create(table, columns)
              : List.of(statistics.create(table, columns.get(0), name)));
    }
  }

  @Command(
      name = "update",
      description = "Updates a table's statistics: all of them, or those chosen.")
  static final class Update extends StepCommand {
    @Mixin Choice choice = new Choice();

    @Option(names = "--sample", paramLabel = "PERCENT", description = SAMPLE)
    int percent = 100;

    Update(Terminal terminal) {
      super(terminal);
    }

    @Override
    void run(Warehouse opened) {
      Statistics statistics = statistics(opened).sampling(percent);
      StatsCommand.report(
          this,
          "Updated",
          choice.isGiven()
              ? choice.names(statistics).stream()
                  .map(name -> statistics.update(choice.table, name))
                  .toList()
              : statistics.update(choice.table));
    }
  }

  @Command(name = "show", description = "Shows the counts, density and histogram of statistics.")
  static final class Show extends StepCommand.Listing {
    private static final List<String> STEP =
        List.of("upperBound", "rangeRows", "equalRows", "distinctRangeValues", "averageRangeRows");

    @Mixin Choice choice = new Choice();

    Show(Terminal terminal) {
      super(terminal);
    }

    @Override
    void run(Warehouse opened) throws IOException {
      Statistics statistics = statistics(opened);
      Distribution shown = statistics.show(choice.table, choice.names(statistics).get(0));
      if (chosenFormat() == RowPrinter.Format.JSON) {
        Json.print(terminal.out(), members(shown));
        return;
      } else if (chosenFormat() == RowPrinter.Format.TABLE) {
        report(shown, heading(shown));
      }
      print(STEP, shown.histogram(), Show::step);
    }

    private static List<String> heading(Distribution shown) {
      return List.of(
          named(shown.statistic())
              + shown.statistic().updated().map(when -> ", updated " + Times.text(when)).orElse(""),
          "  read "
              + Wording.count(shown.rowsSampled(), "row")
              + " of "
              + Wording.count(shown.rows(), "row"),
          "  density: " + ResultRows.text(shown.density()),
          "  average length in bytes: " + ResultRows.text(shown.averageLength()),
          "");
    }

    private static Map<String, @Nullable Object> members(Distribution shown) {
      Map<String, @Nullable Object> members =
          Json.object(MEMBERS, row(shown.statistic()).toArray());
      members.put("rows", shown.rows());
      members.put("rowsSampled", shown.rowsSampled());
      members.put("density", shown.density());
      members.put("averageLength", shown.averageLength());
      members.put(
          "histogram",
          shown.histogram().stream().map(each -> Json.object(STEP, step(each).toArray())).toList());
      return members;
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

  @Command(name = "list", description = "Lists statistics.")
  static final class ListAll extends StepCommand.Listing {
    @Parameters(paramLabel = "TABLE", arity = "0..1", description = "Only those of this table.")
    @Nullable String table;

    @Option(names = "--column", paramLabel = "COLUMN", description = "Only those of this column.")
    @Nullable String column;

    ListAll(Terminal terminal) {
      super(terminal);
    }

    @Override
    void run(Warehouse opened) throws IOException {
      print(MEMBERS, chosen(statistics(opened)), StatsCommand::row);
    }

    private List<Statistic> chosen(Statistics statistics) {
      if (table != null) {
        return column == null ? statistics.list(table) : statistics.list(table, column);
      } else if (column != null) {
        throw CommandFailure.usage("--column needs a table.");
      }
      return statistics.list();
    }
  }

  @Command(name = "drop", description = "Drops statistics.")
  static final class Drop extends StepCommand {
    @Mixin Choice choice = new Choice();

    /**
     * Statistics can be made again, so nothing is asked, but a script may treat all drops alike.
     */
    @Option(
        names = {"-y", "--yes"},
        hidden = true)
    boolean yes;

    Drop(Terminal terminal) {
      super(terminal);
    }

    @Override
    void run(Warehouse opened) {
      Statistics statistics = statistics(opened);
      StatsCommand.report(
          this,
          "Dropped",
          choice.names(statistics).stream()
              .map(name -> statistics.drop(choice.table, name))
              .toList());
    }
  }
}
