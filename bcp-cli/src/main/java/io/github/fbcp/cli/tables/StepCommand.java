package io.github.fbcp.cli.tables;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.Schemas;
import io.github.fbcp.Statistics;
import io.github.fbcp.Tables;
import io.github.fbcp.Warehouse;
import io.github.fbcp.cli.options.JsonOption;
import io.github.fbcp.cli.options.WarehouseOptions;
import io.github.fbcp.cli.terminal.CommandFailure;
import io.github.fbcp.cli.terminal.ExitCode;
import io.github.fbcp.cli.terminal.Json;
import io.github.fbcp.cli.terminal.ResultRows;
import io.github.fbcp.cli.terminal.RowPrinter;
import io.github.fbcp.cli.terminal.Terminal;
import io.github.fbcp.internal.failure.Wording;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What the commands for schemas, tables and statistics have in common. */
abstract class StepCommand implements Callable<Integer> {
  static final String TABLE = "The table, such as dbo.sales.";

  @Mixin WarehouseOptions warehouse;
  @Mixin JsonOption json = new JsonOption();

  final Terminal terminal;

  StepCommand(Terminal terminal) {
    this.terminal = terminal;
    warehouse = new WarehouseOptions(terminal);
  }

  abstract void run(Warehouse opened) throws IOException;

  @Override
  public Integer call() throws IOException {
    return warehouse.with(
        opened -> {
          run(opened);
          return ExitCode.OK;
        });
  }

  Schemas schemas(Warehouse opened) {
    Schemas schemas = opened.schemas();
    terminal.interrupts().accept(schemas::cancel);
    return schemas;
  }

  Tables tables(Warehouse opened) {
    Tables tables = opened.tables();
    terminal.interrupts().accept(tables::cancel);
    return tables;
  }

  Statistics statistics(Warehouse opened) {
    Statistics statistics = opened.statistics();
    terminal.interrupts().accept(statistics::cancel);
    return statistics;
  }

  /** Prints the one for scripts or the other for people. */
  void report(Object forScripts, List<String> lines) {
    if (json.wanted()) {
      Json.print(terminal.out(), forScripts);
    } else {
      lines.stream().map(Wording::printable).forEach(terminal.out()::println);
    }
  }

  /** A command that prints rows. */
  abstract static class Listing extends StepCommand {
    @Option(names = "--format", paramLabel = "table|csv|json", description = "Default: table.")
    RowPrinter.Format format = RowPrinter.Format.TABLE;

    Listing(Terminal terminal) {
      super(terminal);
    }

    RowPrinter.Format chosenFormat() {
      return json.wanted() ? RowPrinter.Format.JSON : format;
    }

    <T> void print(List<String> names, List<T> items, Function<T, List<@Nullable Object>> row)
        throws IOException {
      try (RowPrinter printer = RowPrinter.of(chosenFormat(), terminal)) {
        printer.print(ResultRows.of(names, items.stream().map(row).toList()));
        printer.finish();
      } catch (SQLException e) {
        throw new IllegalStateException("These rows are in memory.", e);
      }
    }
  }

  /** A command that drops a table or a schema, once the user has agreed. */
  abstract static class Dropping extends StepCommand {
    @Option(
        names = {"-y", "--yes"},
        description = "Do not ask first.")
    boolean yes;

    @Option(names = "--if-exists", description = "Succeed if there is nothing to drop.")
    boolean ifExists;

    private final String kind;

    Dropping(Terminal terminal, String kind) {
      super(terminal);
      this.kind = kind;
    }

    abstract String name();

    /** Returns whether there was something to drop. */
    abstract boolean drop(Warehouse opened);

    /** Without {@code --if-exists}, it is the drop that says what is missing. */
    boolean drop(Predicate<String> exists, Consumer<String> drop) {
      if (ifExists && !exists.test(name())) {
        return false;
      }
      drop.accept(name());
      return true;
    }

    /** Asks before anything is open, so that Ctrl-C simply ends the command. */
    @Override
    public Integer call() throws IOException {
      if (!yes && !agreed()) {
        throw new CommandFailure(ErrorCode.CANCELLED, "Nothing was dropped.");
      }
      return super.call();
    }

    private boolean agreed() throws IOException {
      String what = kind + " " + name();
      if (!terminal.interactive()) {
        throw CommandFailure.usage("Dropping " + what + " needs --yes where nobody can be asked.");
      }
      terminal.err().print(Wording.printable("Drop " + what + "? [y/N] "));
      terminal.err().flush();
      String answer = new BufferedReader(new InputStreamReader(terminal.in(), UTF_8)).readLine();
      return answer != null && answer.strip().matches("(?i)y(es)?");
    }

    @Override
    void run(Warehouse opened) {
      boolean dropped = drop(opened);
      report(
          Json.object(List.of(kind, "dropped"), name(), dropped),
          List.of((dropped ? "Dropped " : "There is no ") + kind + " " + name() + "."));
    }
  }
}
