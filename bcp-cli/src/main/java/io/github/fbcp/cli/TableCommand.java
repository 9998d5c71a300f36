package io.github.fbcp.cli;

import io.github.fbcp.Tables;
import io.github.fbcp.internal.failure.Wording;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "table",
    description = "Works with tables.",
    subcommands = TableCommand.Create.class)
final class TableCommand {
  @Command(
      name = "create",
      description = "Makes a table from a SQL Server one, mapping the types that Fabric lacks.",
      footer = {
        "%nExample:",
        "  fbcp table create dbo.Sales --layout sales.sql --local .warehouse"
      })
  static final class Create implements Callable<Integer> {
    @Parameters(paramLabel = "NAME", description = "The new table, such as dbo.Sales.")
    String table = "";

    @Option(
        names = "--layout",
        required = true,
        paramLabel = "FILE",
        description = "A CREATE TABLE script or a bcp format file.")
    Path layout = Path.of("");

    @Option(names = "--layout-table", paramLabel = "NAME", description = LayoutOptions.WHICH_TABLE)
    @Nullable String layoutTable;

    @Mixin WarehouseOptions warehouse;
    @Mixin JsonOption json = new JsonOption();

    private final Terminal terminal;

    Create(Terminal terminal) {
      this.terminal = terminal;
      warehouse = new WarehouseOptions(terminal);
    }

    @Override
    public Integer call() throws IOException {
      String wanted = layoutTable == null ? table : layoutTable;
      return warehouse.with(opened -> print(opened.tables().create(table, layout, wanted)));
    }

    private int print(List<Tables.MappedColumn> columns) {
      if (json.wanted) {
        Map<String, Object> report = new LinkedHashMap<>();
        report.put("table", table);
        report.put("columns", columns.stream().map(Create::members).toList());
        Json.print(terminal.out(), report);
        return ExitCode.OK;
      }
      terminal
          .out()
          .println(
              Wording.printable(
                  "Created table "
                      + table
                      + " with "
                      + Wording.count(columns.size(), "column")
                      + "."));
      columns.stream()
          .filter(column -> !column.sourceType().equals(column.type()))
          .map(
              column ->
                  "  " + column.name() + ": " + column.sourceType() + " became " + column.type())
          .forEach(line -> terminal.out().println(Wording.printable(line)));
      return ExitCode.OK;
    }

    private static Map<String, Object> members(Tables.MappedColumn column) {
      Map<String, Object> members = new LinkedHashMap<>();
      members.put("name", column.name());
      members.put("type", column.type());
      members.put("sourceType", column.sourceType());
      members.put("nullable", column.nullable());
      return members;
    }
  }
}
