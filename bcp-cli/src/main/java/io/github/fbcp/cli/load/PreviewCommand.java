package io.github.fbcp.cli.load;

import io.github.fbcp.EntraAuth;
import io.github.fbcp.Load;
import io.github.fbcp.Preview;
import io.github.fbcp.Source;
import io.github.fbcp.Warehouse;
import io.github.fbcp.cli.options.Converters;
import io.github.fbcp.cli.options.JsonOption;
import io.github.fbcp.cli.options.StorageOptions;
import io.github.fbcp.cli.terminal.ExitCode;
import io.github.fbcp.cli.terminal.Json;
import io.github.fbcp.cli.terminal.TablePrinter;
import io.github.fbcp.cli.terminal.Terminal;
import io.github.fbcp.internal.failure.Wording;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "preview",
    description = "Shows how files are read, and the table that --create would make on Fabric.",
    footer = {
      "%nExamples:",
      "  fbcp preview orders.csv",
      "  fbcp preview 'drop/*.jsonl.gz' --map city=address.city --rows 3 --json"
    })
public final class PreviewCommand implements Callable<Integer> {
  @Option(names = "--rows", paramLabel = "N", description = "Show N rows. Default: 10.")
  int rows = 10;

  @Option(names = "--table", paramLabel = "NAME", description = "The name in the CREATE TABLE.")
  String table = "";

  @Option(
      names = "--auth",
      paramLabel = "WAY",
      converter = Converters.Auth.class,
      description = "The Entra sign-in for a source in storage, as for load.")
  @Nullable EntraAuth auth;

  @Mixin ReadingOptions reading;
  @Mixin StorageOptions storage = new StorageOptions();
  @Mixin ShapingOptions shaping = new ShapingOptions();
  @Mixin JsonOption json = new JsonOption();

  private final Terminal terminal;

  PreviewCommand(Terminal terminal) {
    this.terminal = terminal;
    reading = new ReadingOptions(terminal);
  }

  @Override
  public Integer call() {
    Load load = shaping.applyTo(load(reading.source()).into(table));
    terminal.interrupts().accept(load::cancel);
    Preview preview = load.preview(rows);
    if (json.wanted()) {
      Json.print(terminal.out(), fields(preview));
    } else {
      print(preview, terminal.out());
    }
    return ExitCode.OK;
  }

  /** No server is asked, but a source in storage needs a sign-in. */
  private Load load(Source source) {
    Terminal.Host host = terminal.host();
    if (host != null) {
      return host.warehouse().load(source);
    }
    Warehouse.Builder access = Warehouse.builder().environment(terminal.environment());
    storage.applyTo(access, terminal.environment());
    Optional.ofNullable(auth).ifPresent(access::auth);
    return access.withoutWarehouse(source);
  }

  private static Map<String, Object> fields(Preview preview) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("files", preview.files());
    fields.put("dialect", preview.dialect());
    fields.put(
        "columns",
        preview.columns().stream()
            .map(column -> new TreeMap<>(Map.of("name", column.name(), "type", column.type())))
            .toList());
    fields.put("rows", preview.rows());
    fields.put("notices", preview.notices());
    fields.put("createTable", preview.createTable());
    return fields;
  }

  private static void print(Preview preview, PrintWriter out) {
    int others = preview.files().size() - 1;
    out.println(
        Wording.printable(preview.files().get(0))
            + (others == 0 ? "" : " and " + Wording.count(others, "other file")));
    preview
        .dialect()
        .forEach((key, value) -> out.println(Wording.printable("  " + key + ": " + value)));
    preview.notices().forEach(out::println);
    out.println();
    List<String> names = preview.columns().stream().map(Preview.Column::name).toList();
    TablePrinter.print(out, names, preview.rows());
    out.println();
    preview.createTable().lines().map(Wording::printable).forEach(out::println);
  }
}
