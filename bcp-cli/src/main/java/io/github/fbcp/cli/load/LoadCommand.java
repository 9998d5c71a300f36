package io.github.fbcp.cli.load;

import io.github.fbcp.Load;
import io.github.fbcp.LoadResult;
import io.github.fbcp.Source;
import io.github.fbcp.cli.options.JsonOption;
import io.github.fbcp.cli.options.WarehouseOptions;
import io.github.fbcp.cli.terminal.ExitCode;
import io.github.fbcp.cli.terminal.LoadReport;
import io.github.fbcp.cli.terminal.Terminal;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "load",
    description = "Loads files or a query into a table: every value exact, and all rows or none.",
    footer = {
      "%nExamples:",
      "  fbcp load orders.csv --table dbo.orders --create --local .warehouse",
      "  fbcp load orders.csv --table dbo.orders -S abc.datawarehouse.fabric.microsoft.com -d Sales",
      "  fbcp load export.txt --table dbo.t --no-header --null NA --round=price --map id='#2'",
      "%nExit codes: 0 committed, 1 failed and the table is as it was, 2 wrong usage,",
      "3 stopped with something committed, 4 the outcome is not known."
    })
public final class LoadCommand implements Callable<Integer> {
  @Option(
      names = "--table",
      required = true,
      paramLabel = "NAME",
      description = "The target, such as dbo.orders.")
  String table = "";

  @Mixin WarehouseOptions warehouse;
  @Mixin ReadingOptions reading;
  @Mixin JdbcOptions jdbc = new JdbcOptions();
  @Mixin ShapingOptions shaping = new ShapingOptions();
  @Mixin WritingOptions writing = new WritingOptions();
  @Mixin SafetyOptions safety = new SafetyOptions();
  @Mixin JsonOption json = new JsonOption();

  private final Terminal terminal;

  public LoadCommand(Terminal terminal) {
    this.terminal = terminal;
    reading = new ReadingOptions(terminal);
    warehouse = new WarehouseOptions(terminal);
  }

  @Override
  public Integer call() throws IOException {
    Source source = source(terminal.environment());
    return warehouse.with(opened -> run(applyTo(opened.load(source).into(table))));
  }

  public String table() {
    return table;
  }

  public Source source(Map<String, String> environment) {
    return jdbc.sourceOr(reading, environment);
  }

  /** Gives a load every option. A job's loads get theirs here too. */
  public Load applyTo(Load load) {
    return safety.applyTo(writing.applyTo(shaping.applyTo(load)));
  }

  private int run(Load load) {
    terminal.interrupts().accept(load::stop);
    LoadResult result;
    try (ProgressBar bar = new ProgressBar(terminal)) {
      result = load.onProgress(bar).run();
    }
    LoadReport.print(result, terminal, json.wanted());
    return ExitCode.OK;
  }
}
