package io.github.fbcp.cli;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.cli.options.Converters;
import io.github.fbcp.cli.options.JsonOption;
import io.github.fbcp.cli.options.WarehouseOptions;
import io.github.fbcp.cli.terminal.CommandFailure;
import io.github.fbcp.cli.terminal.ExitCode;
import io.github.fbcp.cli.terminal.Json;
import io.github.fbcp.cli.terminal.Terminal;
import io.github.fbcp.local.LocalWarehouse;
import io.github.fbcp.local.Profile;
import io.github.fbcp.local.Quirk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "local",
    description = "The local warehouse.",
    subcommands = LocalCommand.Serve.class)
final class LocalCommand {

  static final class OtherStorage {
    @Option(
        names = "--storage",
        required = true,
        paramLabel = "URL",
        description =
            "One more blob container on loopback, such as Azurite's, that COPY INTO may use.")
    String url = "";

    @Option(
        names = "--storage-certificate",
        required = true,
        paramLabel = "PEM",
        description = "The certificate of that container's server.")
    Path certificate = Path.of("");
  }

  @Command(
      name = "serve",
      description = "Runs the local warehouse on 127.0.0.1 until it is told to end.",
      footer = {
        "%nExample:",
        "  fbcp local serve --dir .warehouse --env-file warehouse.env &",
        "  set -a; . ./warehouse.env; set +a; fbcp sql 'SELECT 1'"
      })
  static final class Serve implements Callable<Integer> {
    @Option(
        names = "--dir",
        required = true,
        paramLabel = "DIR",
        description = "Where the tables are kept.")
    Path directory = Path.of("");

    @Option(
        names = "--env-file",
        required = true,
        paramLabel = "FILE",
        description = "Appears once the server is ready, with the variables that reach it.")
    Path envFile = Path.of("");

    @Option(names = "--port", paramLabel = "N", description = "Default: any free port.")
    int port;

    @Option(
        names = "--profile",
        paramLabel = "fabric|sqlserver",
        description = "What it stands in for. Default: what DIR was made with, or fabric.")
    @Nullable Profile profile;

    @Option(
        names = "--discard",
        description = "Count the rows of bulk copy and COPY INTO without storing them.")
    boolean discard;

    @Option(
        names = "--fault",
        paramLabel = "SPEC",
        description = "Fail on cue, as in cut@after-commit.")
    List<String> faults = new ArrayList<>();

    @Option(
        names = "--quirk",
        paramLabel = "NAME",
        description = "Behave as Fabric might: ${COMPLETION-CANDIDATES}.")
    List<Quirk> quirks = new ArrayList<>();

    @Option(
        names = "--rate",
        paramLabel = "SIZE",
        converter = Converters.Size.class,
        description = "Take at most this much bulk or staged data a second on each connection.")
    @Nullable Long rate;

    @ArgGroup(exclusive = false)
    @Nullable OtherStorage storage;

    @Mixin JsonOption json = new JsonOption();

    private final Terminal terminal;

    Serve(Terminal terminal) {
      this.terminal = terminal;
    }

    @Override
    public Integer call() throws InterruptedException {
      CountDownLatch ended = new CountDownLatch(1);
      terminal.interrupts().accept(ended::countDown);
      try (LocalWarehouse warehouse = WarehouseOptions.startLocal(options())) {
        warehouse.writeEnvironment(envFile);
        String server = "127.0.0.1," + warehouse.port();
        if (json.wanted()) {
          Json.print(terminal.out(), Map.of("server", server));
        } else {
          terminal.out().println("Serving on " + server + ".");
        }
        terminal.out().flush();
        ended.await();
        Files.deleteIfExists(envFile);
      } catch (IOException e) {
        throw new CommandFailure(
            ErrorCode.FILE_UNWRITABLE, "--env-file: " + envFile + " cannot be written.");
      }
      return ExitCode.OK;
    }

    private LocalWarehouse.Builder options() {
      try {
        LocalWarehouse.Builder options =
            LocalWarehouse.builder().directory(directory).port(port).discard(discard);
        Optional.ofNullable(profile).ifPresent(options::profile);
        faults.forEach(options::fault);
        quirks.forEach(options::quirk);
        Optional.ofNullable(rate).ifPresent(options::bulkBytesPerSecond);
        if (storage != null) {
          options.storage(storage.url, storage.certificate);
        }
        return options;
      } catch (IllegalArgumentException e) {
        throw CommandFailure.usage(String.valueOf(e.getMessage()));
      }
    }
  }
}
