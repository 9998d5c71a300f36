package io.github.fbcp.cli.upkeep;

import io.github.fbcp.Cleaning;
import io.github.fbcp.cli.options.Converters;
import io.github.fbcp.cli.options.JsonOption;
import io.github.fbcp.cli.options.WarehouseOptions;
import io.github.fbcp.cli.terminal.ExitCode;
import io.github.fbcp.cli.terminal.Json;
import io.github.fbcp.cli.terminal.Terminal;
import io.github.fbcp.internal.failure.Wording;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "clean",
    description =
        "Drops the tables that loads have left in the schema fbcp, removes their staged files, and prunes the ledger. It is safe beside live loads.",
    footer = {"%nExamples:", "  fbcp clean --dry-run", "  fbcp clean --older-than 6h"})
public final class CleanCommand implements Callable<Integer> {
  @Option(
      names = "--older-than",
      paramLabel = "TIME",
      converter = Converters.Time.class,
      description = "A load that has been silent for this long is abandoned. Default: 1d.")
  Duration olderThan = Duration.ofDays(1);

  @Option(names = "--dry-run", description = "List what would go, and change nothing.")
  boolean dryRun;

  @Mixin WarehouseOptions warehouse;
  @Mixin JsonOption json = new JsonOption();

  private final Terminal terminal;

  CleanCommand(Terminal terminal) {
    this.terminal = terminal;
    warehouse = new WarehouseOptions(terminal);
  }

  @Override
  public Integer call() throws IOException {
    return warehouse.with(
        opened -> print(dryRun ? opened.previewClean(olderThan) : opened.clean(olderThan)));
  }

  private int print(Cleaning cleaning) {
    cleaning.notices().forEach(terminal.err()::println);
    PrintWriter out = terminal.out();
    if (json.wanted()) {
      Json.print(out, fields(cleaning));
      return ExitCode.OK;
    }
    String verb = dryRun ? "Would drop " : "Dropped ";
    cleaning.dropped().forEach(table -> out.println(verb + describe(table) + "."));
    cleaning
        .files()
        .forEach(
            file -> out.println(Wording.printable((dryRun ? "Would remove " : "Removed ") + file)));
    if (cleaning.ledgerRows() > 0) {
      out.println(
          (dryRun ? "Would prune " : "Pruned ")
              + Wording.count(cleaning.ledgerRows(), "row")
              + " from the ledger.");
    } else if (cleaning.dropped().isEmpty() && cleaning.files().isEmpty()) {
      out.println(dryRun ? "Nothing would be removed." : "Nothing was removed.");
    }
    cleaning
        .kept()
        .forEach(
            table ->
                out.println(
                    "Left " + describe(table) + ", active " + time(table.idle()) + " ago."));
    if (!cleaning.kept().isEmpty()) {
      out.println(
          "These loads may be running, or may go on later. If they will not, use a shorter --older-than.");
    }
    return ExitCode.OK;
  }

  private static String describe(Cleaning.Leftover table) {
    return Wording.printable(
        table.table() + table.loadId().map(id -> " of load " + Wording.quote(id)).orElse(""));
  }

  private static String time(Duration time) {
    return time.toHours() > 0
        ? time.toHours() + "h"
        : time.toMinutes() > 0 ? time.toMinutes() + "m" : time.toSeconds() + "s";
  }

  private Map<String, Object> fields(Cleaning cleaning) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("dryRun", dryRun);
    fields.put("dropped", cleaning.dropped().stream().map(CleanCommand::fields).toList());
    fields.put("kept", cleaning.kept().stream().map(CleanCommand::fields).toList());
    fields.put("ledgerRows", cleaning.ledgerRows());
    fields.put("files", cleaning.files());
    fields.put("notices", cleaning.notices());
    return fields;
  }

  private static Map<String, @Nullable Object> fields(Cleaning.Leftover table) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    fields.put("table", table.table());
    fields.put("id", table.loadId().orElse(null));
    fields.put("idleSeconds", table.idle().toSeconds());
    return fields;
  }
}
