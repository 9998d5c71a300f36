package io.github.fbcp.cli.upkeep;

import io.github.fbcp.Checkup;
import io.github.fbcp.Warehouse;
import io.github.fbcp.cli.options.JsonOption;
import io.github.fbcp.cli.options.WarehouseOptions;
import io.github.fbcp.cli.terminal.ExitCode;
import io.github.fbcp.cli.terminal.Json;
import io.github.fbcp.cli.terminal.Terminal;
import io.github.fbcp.internal.failure.Wording;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "doctor",
    description =
        "Checks the sign-in, its rights and what this server really does, on scratch tables that it removes. Exits with 1 if loads will not work.",
    footer = {
      "%nExamples:",
      "  fbcp doctor -S abc.datawarehouse.fabric.microsoft.com -d Sales",
      "  fbcp doctor --local .warehouse --json"
    })
public final class DoctorCommand implements Callable<Integer> {
  @Mixin WarehouseOptions warehouse;
  @Mixin JsonOption json = new JsonOption();

  private final Terminal terminal;

  DoctorCommand(Terminal terminal) {
    this.terminal = terminal;
    warehouse = new WarehouseOptions(terminal);
  }

  @Override
  public Integer call() throws IOException {
    return warehouse.with(this::examine);
  }

  private int examine(Warehouse opened) {
    terminal.interrupts().accept(opened::close);
    if (terminal.interactive()) {
      terminal.err().println("Checking. This takes about a minute on Fabric.");
    }
    Checkup checkup = opened.doctor();
    if (json.wanted()) {
      Map<String, Object> report = new LinkedHashMap<>();
      report.put("passed", checkup.passed());
      report.put("findings", checkup.findings().stream().map(DoctorCommand::fields).toList());
      Json.print(terminal.out(), report);
    } else {
      checkup.findings().forEach(this::print);
      terminal.out().println();
      terminal.out().println(verdict(checkup));
    }
    return checkup.passed() ? ExitCode.OK : ExitCode.FAILED;
  }

  private void print(Checkup.Finding finding) {
    String answer = finding.stopsLoads() ? "FAILED" : Json.word(finding.answer());
    terminal
        .out()
        .println(
            String.format(Locale.ROOT, "%-9s  %s %s", answer, finding.question(), finding.detail())
                .stripTrailing());
  }

  private static String verdict(Checkup checkup) {
    if (!checkup.passed()) {
      return "Loads will not work until what is marked FAILED is put right.";
    }
    long unchecked =
        checkup.findings().stream()
            .filter(finding -> finding.answer() == Checkup.Answer.UNCHECKED)
            .count();
    return unchecked == 0
        ? "Loads will work. No answer above stops them."
        : "Nothing was found that stops loads, but "
            + Wording.count(unchecked, "question")
            + " could not be checked.";
  }

  private static Map<String, Object> fields(Checkup.Finding finding) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("name", finding.name());
    fields.put("question", finding.question());
    fields.put("needed", finding.needed());
    fields.put("answer", Json.word(finding.answer()));
    fields.put("detail", finding.detail());
    return fields;
  }
}
