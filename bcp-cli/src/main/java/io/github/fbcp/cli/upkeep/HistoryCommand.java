package io.github.fbcp.cli.upkeep;

import io.github.fbcp.PastLoad;
import io.github.fbcp.cli.options.JsonOption;
import io.github.fbcp.cli.options.WarehouseOptions;
import io.github.fbcp.cli.terminal.ExitCode;
import io.github.fbcp.cli.terminal.Json;
import io.github.fbcp.cli.terminal.TablePrinter;
import io.github.fbcp.cli.terminal.Terminal;
import io.github.fbcp.cli.terminal.Times;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "history",
    description = "Lists past and unfinished loads, the most recently active first.",
    footer = {
      "%nExamples:",
      "  fbcp history --local .warehouse",
      "  fbcp history --table dbo.orders --limit 5 --json"
    })
public final class HistoryCommand implements Callable<Integer> {
  private static final List<String> HEADINGS =
      List.of(
          "id",
          "table",
          "state",
          "started (UTC)",
          "last active",
          "loaded",
          "rejected",
          "runs",
          "cause");

  @Option(names = "--table", paramLabel = "TABLE", description = "Only loads into this table.")
  @Nullable String table;

  @Option(names = "--id", paramLabel = "NAME", description = "Only the load with this id.")
  @Nullable String id;

  @Option(names = "--limit", paramLabel = "N", description = "At most this many. Default: 20.")
  int limit = 20;

  @Mixin WarehouseOptions warehouse;
  @Mixin JsonOption json = new JsonOption();

  private final Terminal terminal;

  HistoryCommand(Terminal terminal) {
    this.terminal = terminal;
    warehouse = new WarehouseOptions(terminal);
  }

  @Override
  public Integer call() throws IOException {
    return warehouse.with(opened -> print(opened.history(table, id, limit)));
  }

  private int print(List<PastLoad> loads) {
    if (json.wanted()) {
      Json.print(terminal.out(), loads.stream().map(HistoryCommand::fields).toList());
    } else if (loads.isEmpty()) {
      terminal
          .err()
          .println(
              table == null && id == null ? "No load is recorded." : "No such load is recorded.");
    } else {
      TablePrinter.print(
          terminal.out(), HEADINGS, loads.stream().map(HistoryCommand::row).toList());
    }
    if (loads.size() == limit) {
      terminal.err().println("There may be more. Use --limit to see them.");
    }
    return ExitCode.OK;
  }

  private static List<?> row(PastLoad load) {
    return List.of(
        load.id(),
        load.table(),
        Json.word(load.state()),
        Times.text(load.started()),
        Times.text(load.lastActive()),
        load.rowsLoaded(),
        load.rowsRejected(),
        load.runs(),
        load.cause().map(Json::word).orElse(""));
  }

  private static Map<String, @Nullable Object> fields(PastLoad load) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    fields.put("id", load.id());
    fields.put("table", load.table());
    fields.put("state", Json.word(load.state()));
    fields.put("started", load.started().toString());
    fields.put("lastActive", load.lastActive().toString());
    fields.put("rowsLoaded", load.rowsLoaded());
    fields.put("rowsRejected", load.rowsRejected());
    fields.put("runs", load.runs());
    fields.put("cause", load.cause().map(Json::word).orElse(null));
    return fields;
  }
}
