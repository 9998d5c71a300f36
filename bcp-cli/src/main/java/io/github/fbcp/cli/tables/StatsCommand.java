package io.github.fbcp.cli.tables;

import io.github.fbcp.Statistics;
import io.github.fbcp.Statistics.Statistic;
import io.github.fbcp.Warehouse;
import io.github.fbcp.cli.terminal.CommandFailure;
import io.github.fbcp.cli.terminal.Json;
import io.github.fbcp.cli.terminal.Terminal;
import io.github.fbcp.cli.terminal.Times;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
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
      StatsShowCommand.class,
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

  static Map<String, @Nullable Object> fields(Statistic each) {
    return Json.object(MEMBERS, row(each).toArray());
  }

  static String named(Statistic each) {
    return each.name() + " on column " + each.column() + " of " + each.table();
  }

  private static void report(StepCommand command, String verb, List<Statistic> done) {
    command.report(
        done.stream().map(StatsCommand::fields).toList(),
        done.isEmpty()
            ? List.of("The table has no such statistics. stats create makes them.")
            : done.stream().map(each -> verb + " statistics " + named(each) + ".").toList());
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
    @Mixin StatsChoice choice = new StatsChoice();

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
    @Mixin StatsChoice choice = new StatsChoice();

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
