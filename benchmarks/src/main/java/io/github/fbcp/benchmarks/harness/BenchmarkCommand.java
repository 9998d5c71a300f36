package io.github.fbcp.benchmarks.harness;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** A subcommand of {@code benchmarks/run}. Wrong usage exits with 2, and a failed load with 1. */
@Command(sortOptions = false, usageHelpWidth = 100)
public abstract class BenchmarkCommand implements Callable<Integer> {
  @SuppressWarnings("UnusedVariable") // picocli acts on it.
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  private boolean help;

  protected final void execute(String[] args) {
    CommandLine command =
        new CommandLine(this)
            .setOverwrittenOptionsAllowed(true)
            .setExecutionExceptionHandler(
                (failure, line, parsed) -> {
                  if (!(failure instanceof IllegalArgumentException
                      || failure instanceof IOException)) {
                    throw failure;
                  }
                  System.err.println(failure.getMessage());
                  return failure instanceof IOException ? 1 : 2;
                });
    System.exit(command.execute(args));
  }
}
