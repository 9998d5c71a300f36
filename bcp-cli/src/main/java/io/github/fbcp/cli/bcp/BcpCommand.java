package io.github.fbcp.cli.bcp;

import io.github.fbcp.Load;
import io.github.fbcp.Warehouse;
import io.github.fbcp.cli.load.LayoutOptions;
import io.github.fbcp.cli.load.SafetyOptions;
import io.github.fbcp.cli.load.ShapingOptions;
import io.github.fbcp.cli.load.WritingOptions;
import io.github.fbcp.cli.options.JsonOption;
import io.github.fbcp.cli.options.Parsers;
import io.github.fbcp.cli.options.WarehouseOptions;
import io.github.fbcp.cli.terminal.CommandFailure;
import io.github.fbcp.cli.terminal.ExitCode;
import io.github.fbcp.cli.terminal.Json;
import io.github.fbcp.cli.terminal.Terminal;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** What bcp's four directions do, with fbcp's long options beside bcp's. */
@Command(name = "fbcp load")
final class BcpCommand {
  @Mixin WarehouseOptions warehouse;
  @Mixin LayoutOptions layout = new LayoutOptions();
  @Mixin ShapingOptions shaping = new ShapingOptions();
  @Mixin WritingOptions writing = new WritingOptions();
  @Mixin SafetyOptions safety = new SafetyOptions();
  @Mixin JsonOption json = new JsonOption();

  @Option(names = "--allow-terminators")
  boolean allowTerminators;

  private final Terminal terminal;

  BcpCommand(Terminal terminal) {
    this.terminal = terminal;
    warehouse = new WarehouseOptions(terminal);
  }

  void run(BcpArguments arguments, CommandSpec parsed, PrintWriter out) throws IOException {
    boolean in = arguments.direction() == BcpArguments.Direction.IN;
    if (!in) {
      refuseOptionsOfLoads(parsed);
    }
    BcpSignIn signIn = new BcpSignIn(arguments);
    BcpOutput lines = new BcpOutput(json.wanted() ? new PrintWriter(Writer.nullWriter()) : out);
    signIn
        .applyTo(warehouse, terminal)
        .with(
            opened -> {
              Map<String, @Nullable Object> report =
                  in
                      ? new BcpIn(arguments, lines, signIn.packetSize())
                          .run(load(opened, arguments), terminal)
                      : new BcpOut(arguments, lines, signIn.packetSize())
                          .run(opened, allowTerminators, terminal);
              if (json.wanted()) {
                Json.print(out, report);
              }
              return ExitCode.OK;
            });
  }

  private Load load(Warehouse opened, BcpArguments arguments) {
    Load load = opened.load(layout.applyTo(BcpIn.source(arguments))).into(arguments.table());
    return safety.applyTo(writing.applyTo(shaping.applyTo(load)));
  }

  private static void refuseOptionsOfLoads(CommandSpec parsed) {
    Optional<String> given =
        Parsers.givenOf(parsed, "layout", "shaping", "writing", "safety").findFirst();
    if (given.isPresent()) {
      throw CommandFailure.usage(given.get() + " goes only with in.");
    }
  }
}
