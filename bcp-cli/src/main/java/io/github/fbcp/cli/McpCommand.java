package io.github.fbcp.cli;

import io.github.fbcp.Warehouse;
import io.github.fbcp.cli.mcp.Call;
import io.github.fbcp.cli.mcp.Policy;
import io.github.fbcp.cli.mcp.Server;
import io.github.fbcp.cli.options.JsonOption;
import io.github.fbcp.cli.options.WarehouseOptions;
import io.github.fbcp.cli.terminal.ExitCode;
import io.github.fbcp.cli.terminal.Terminal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "mcp",
    description = "Serves the commands to an assistant, as MCP tools on standard input and output.",
    footer = {"%nExample:", "  fbcp mcp --root ~/exports --local .warehouse"})
final class McpCommand implements Callable<Integer> {
  @Option(
      names = "--root",
      paramLabel = "DIR",
      description = "Let tools use the files under DIR. Without it they can use no local file.")
  @Nullable Path root;

  @Option(
      names = "--allow-destructive",
      description = "Let tools drop, overwrite, merge and run any SQL.")
  boolean allowDestructive;

  @Mixin WarehouseOptions warehouse;
  @Mixin JsonOption json = new JsonOption();

  private final Terminal terminal;

  McpCommand(Terminal terminal) {
    this.terminal = terminal;
    warehouse = new WarehouseOptions(terminal);
    warehouse.tuning = Warehouse.Builder::untrustedSources;
  }

  @Override
  public Integer call() throws IOException {
    Policy policy = new Policy(root, allowDestructive);
    return warehouse.with(
        opened -> {
          Server server =
              new Server(
                  Main.model().getCommandSpec(),
                  policy,
                  (arguments, call) -> run(arguments, call, opened, policy));
          server.serve(terminal.in(), terminal.out(), terminal.interrupts());
          return ExitCode.OK;
        });
  }

  /** The command gets no input, no environment and nobody to ask. */
  private static int run(List<String> arguments, Call call, Warehouse opened, Policy policy) {
    Terminal enclosed =
        new Terminal(
            InputStream.nullInputStream(),
            call.out(),
            call.err(),
            Map.of(),
            false,
            call::onCancel,
            new Terminal.Host(opened, policy.rootFolder(), call::report));
    return Main.run(enclosed, arguments.toArray(String[]::new));
  }
}
