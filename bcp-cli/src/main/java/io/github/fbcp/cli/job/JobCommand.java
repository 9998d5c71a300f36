package io.github.fbcp.cli.job;

import io.github.fbcp.CopyJob;
import io.github.fbcp.FbcpException;
import io.github.fbcp.Warehouse;
import io.github.fbcp.cli.options.JsonOption;
import io.github.fbcp.cli.options.WarehouseOptions;
import io.github.fbcp.cli.terminal.CommandFailure;
import io.github.fbcp.cli.terminal.ExitCode;
import io.github.fbcp.cli.terminal.Terminal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "job",
    description = "Copies many tables, in full or by what is new, as a YAML file describes.",
    subcommands = {JobRunCommand.class, JobCommand.Status.class, JobCommand.Reset.class},
    footer = {
      "%nExamples:",
      "  fbcp job run sales.yaml --local .warehouse",
      "  fbcp job run sales.yaml --every 15m",
      "  fbcp job status sales.yaml",
      "  fbcp job reset sales.yaml dbo.orders"
    })
public final class JobCommand {
  private JobCommand() {}

  /** What the subcommands share. */
  abstract static class OfFile implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "FILE", description = "The job's YAML file.")
    Path file = Path.of("");

    @Mixin WarehouseOptions warehouse;
    @Mixin JsonOption json = new JsonOption();

    final Terminal terminal;
    final Variables variables;

    OfFile(Terminal terminal) {
      this.terminal = terminal;
      warehouse = new WarehouseOptions(terminal);
      variables = new Variables(terminal.environment());
    }

    abstract int run(JobFile job, Warehouse opened);

    @Override
    public Integer call() throws IOException {
      try {
        JobFile job = new JobFile(file, terminal, variables);
        return warehouse.with(opened -> run(job, opened));
      } catch (CommandFailure e) {
        throw new CommandFailure(e.code(), variables.hiddenIn(String.valueOf(e.getMessage())));
      } catch (FbcpException e) {
        String message = String.valueOf(e.getMessage()).replace('\n', ' ');
        throw new CommandFailure(e.code(), variables.hiddenIn(message));
      }
    }
  }

  @Command(name = "status", description = "Shows each table's last runs, the latest first.")
  static final class Status extends OfFile {
    @Option(names = "--limit", paramLabel = "N", description = "Runs for each table. Default: 3.")
    int limit = 3;

    Status(Terminal terminal) {
      super(terminal);
    }

    @Override
    int run(JobFile job, Warehouse opened) {
      new JobReport(terminal, variables, json.wanted()).status(job.named(opened).status(limit));
      return ExitCode.OK;
    }
  }

  @Command(
      name = "reset",
      description = "Starts tables over: the next run copies everything, and replaces their rows.")
  static final class Reset extends OfFile {
    @Parameters(index = "1..*", paramLabel = "TABLE", description = "A target. Default: all.")
    List<String> tables = new ArrayList<>();

    @Option(names = "--table", paramLabel = "TABLE", description = "The same, as an option.")
    List<String> moreTables = new ArrayList<>();

    @Option(
        names = "--yes",
        description = "Go on even if a table has rows that this job did not copy.")
    boolean yes;

    Reset(Terminal terminal) {
      super(terminal);
    }

    @Override
    int run(JobFile job, Warehouse opened) {
      CopyJob named = job.named(opened);
      terminal.interrupts().accept(named::cancel);
      List<String> wanted = Stream.concat(tables.stream(), moreTables.stream()).toList();
      new JobReport(terminal, variables, json.wanted()).reset(named.reset(wanted, yes));
      return ExitCode.OK;
    }
  }
}
