package io.github.fbcp.cli.tables;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.Warehouse;
import io.github.fbcp.cli.options.JsonOption;
import io.github.fbcp.cli.options.WarehouseOptions;
import io.github.fbcp.cli.terminal.CommandFailure;
import io.github.fbcp.cli.terminal.ExitCode;
import io.github.fbcp.cli.terminal.ResultRows;
import io.github.fbcp.cli.terminal.RowPrinter;
import io.github.fbcp.cli.terminal.Terminal;
import io.github.fbcp.cli.terminal.TextFile;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.server.ServerErrors;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "sql",
    description = "Runs T-SQL and prints its rows. A line that says GO ends a batch.",
    footer = {
      "%nExamples:",
      "  fbcp sql \"SELECT COUNT(*) FROM dbo.orders\" --local .warehouse",
      "  fbcp sql --file report.sql --format csv > report.csv"
    })
public final class SqlCommand implements Callable<Integer> {
  /** Java's strings hold little more. */
  private static final int MOST_MEGABYTES = 1000;

  @Parameters(paramLabel = "TEXT", arity = "0..1", description = "The statements.")
  @Nullable String text;

  @Option(names = "--file", paramLabel = "FILE", description = "A script to run in place of TEXT.")
  @Nullable Path file;

  @Option(names = "--format", paramLabel = "table|csv|json", description = "Default: table.")
  RowPrinter.Format format = RowPrinter.Format.TABLE;

  @Mixin WarehouseOptions warehouse;
  @Mixin JsonOption json = new JsonOption();

  private final Terminal terminal;
  private volatile boolean cancelled;

  SqlCommand(Terminal terminal) {
    this.terminal = terminal;
    warehouse = new WarehouseOptions(terminal);
  }

  @Override
  public Integer call() throws IOException {
    String script = script();
    int exitCode = warehouse.with(opened -> run(opened, script));
    if (terminal.out().checkError()) {
      throw new CommandFailure(
          ErrorCode.CANCELLED, "The statements ran, but their rows could not all be written.");
    }
    return exitCode;
  }

  private String script() {
    if (file == null && text != null) {
      return text;
    } else if (file == null || text != null) {
      throw CommandFailure.usage("Give the statements either as TEXT or in a --file.");
    }
    return TextFile.read(file, MOST_MEGABYTES);
  }

  private int run(Warehouse opened, String script) throws IOException {
    try (Connection connection = opened.connect();
        Statement statement = connection.createStatement();
        RowPrinter printer =
            RowPrinter.of(json.wanted() ? RowPrinter.Format.JSON : format, terminal)) {
      statement.setEscapeProcessing(false);
      terminal.interrupts().accept(() -> cancel(statement));
      for (String batch : Scripts.batches(script)) {
        checkNotCancelled();
        runBatch(statement, batch, printer);
      }
      if (script.toLowerCase(Locale.ROOT).contains("tran")) {
        refuseOpenTransaction(statement);
      }
      printer.finish();
      return ExitCode.OK;
    } catch (SQLException e) {
      checkNotCancelled();
      Failure failure = ServerErrors.explain(e);
      throw new CommandFailure(failure.code(), failure.getMessage());
    }
  }

  private void cancel(Statement statement) {
    cancelled = true;
    try {
      statement.cancel();
    } catch (SQLException e) {
      // It has ended already.
    }
  }

  private void checkNotCancelled() {
    if (cancelled) {
      throw new CommandFailure(
          ErrorCode.CANCELLED, "The statements were cancelled. What they had committed stays.");
    }
  }

  private void runBatch(Statement statement, String batch, RowPrinter printer)
      throws SQLException, IOException {
    for (boolean rows = statement.execute(batch); ; rows = statement.getMoreResults()) {
      long changed = statement.getLargeUpdateCount();
      if (rows) {
        printer.print(ResultRows.of(statement.getResultSet()));
      } else if (changed < 0) {
        break;
      } else if (changed > 0) {
        terminal.err().println(Wording.count(changed, "row") + " affected.");
      }
    }
    for (SQLWarning message = statement.getWarnings();
        message != null;
        message = message.getNextWarning()) {
      // PRINT has no number. The rest are the server's own, such as Fabric's statement ids.
      if (message.getErrorCode() == 0) {
        terminal.err().println(Wording.printable(String.valueOf(message.getMessage())));
      }
    }
  }

  private static void refuseOpenTransaction(Statement statement) throws SQLException {
    try (ResultSet open = statement.executeQuery("SELECT @@TRANCOUNT")) {
      if (open.next() && open.getInt(1) > 0) {
        throw new CommandFailure(
            ErrorCode.SERVER_ERROR,
            "The statements left a transaction open, so it was rolled back. End it with COMMIT.");
      }
    }
  }
}
