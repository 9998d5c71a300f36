package io.github.fbcp.cli.tables;

import io.github.fbcp.Tables;
import io.github.fbcp.Warehouse;
import io.github.fbcp.cli.terminal.Json;
import io.github.fbcp.cli.terminal.Terminal;
import io.github.fbcp.cli.terminal.Times;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "table",
    description = "Makes, inspects and drops tables.",
    footer = {
      "%nExamples:",
      "  fbcp table create dbo.sales sales.parquet --local .warehouse",
      "  fbcp table read dbo.sales --rows 5 --local .warehouse"
    },
    subcommands = {
      TableCreateCommand.class,
      TableCommand.ListAll.class,
      TableCommand.Columns.class,
      TableCommand.Count.class,
      TableCommand.Read.class,
      TableCommand.Profile.class,
      TableCommand.Drop.class
    })
public final class TableCommand {
  @Command(name = "list", description = "Lists the tables.")
  static final class ListAll extends StepCommand.Listing {
    @Parameters(paramLabel = "SCHEMA", arity = "0..1", description = "Only those of this schema.")
    @Nullable String schema;

    ListAll(Terminal terminal) {
      super(terminal);
    }

    @Override
    void run(Warehouse opened) throws IOException {
      Tables tables = tables(opened);
      print(
          List.of("table", "created"),
          schema == null ? tables.list() : tables.list(schema),
          listed -> List.of(listed.table(), Times.text(listed.created())));
    }
  }

  @Command(name = "columns", description = "Lists a table's columns, with their types.")
  static final class Columns extends StepCommand.Listing {
    @Parameters(paramLabel = "TABLE", description = TABLE)
    String table = "";

    Columns(Terminal terminal) {
      super(terminal);
    }

    @Override
    void run(Warehouse opened) throws IOException {
      print(
          List.of("name", "type", "nullable"),
          tables(opened).columns(table),
          column -> List.of(column.name(), column.type(), column.nullable()));
    }
  }

  @Command(name = "count", description = "Counts a table's rows.")
  static final class Count extends StepCommand {
    @Parameters(paramLabel = "TABLE", description = TABLE)
    String table = "";

    Count(Terminal terminal) {
      super(terminal);
    }

    @Override
    void run(Warehouse opened) {
      long rows = tables(opened).count(table);
      report(Json.object(List.of("table", "rows"), table, rows), List.of(Long.toString(rows)));
    }
  }

  @Command(name = "read", description = "Shows some of a table's rows, in no particular order.")
  static final class Read extends StepCommand.Listing {
    @Parameters(paramLabel = "TABLE", description = TABLE)
    String table = "";

    @Option(names = "--rows", paramLabel = "N", description = "Show N rows. Default: 10.")
    int rows = 10;

    Read(Terminal terminal) {
      super(terminal);
    }

    @Override
    void run(Warehouse opened) throws IOException {
      Tables.Rows read = tables(opened).read(table, rows);
      print(read.columns(), read.values(), row -> row);
    }
  }

  @Command(
      name = "profile",
      description = "Shows the NULLs, range and mean of each column. It scans the whole table.")
  static final class Profile extends StepCommand.Listing {
    @Parameters(paramLabel = "TABLE", description = TABLE)
    String table = "";

    Profile(Terminal terminal) {
      super(terminal);
    }

    @Override
    void run(Warehouse opened) throws IOException {
      print(
          List.of("name", "type", "rows", "nulls", "min", "max", "mean"),
          tables(opened).profile(table),
          c -> Arrays.asList(c.name(), c.type(), c.rows(), c.nulls(), c.min(), c.max(), c.mean()));
    }
  }

  @Command(name = "drop", description = "Drops a table with all its rows.")
  static final class Drop extends StepCommand.Dropping {
    @Parameters(paramLabel = "TABLE", description = TABLE)
    String table = "";

    Drop(Terminal terminal) {
      super(terminal, "table");
    }

    @Override
    String name() {
      return table;
    }

    @Override
    boolean drop(Warehouse opened) {
      Tables tables = tables(opened);
      return drop(tables::exists, tables::drop);
    }
  }
}
