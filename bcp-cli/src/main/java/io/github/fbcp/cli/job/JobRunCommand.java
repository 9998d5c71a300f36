package io.github.fbcp.cli.job;

import io.github.fbcp.CopyJob;
import io.github.fbcp.FbcpException;
import io.github.fbcp.JobResult;
import io.github.fbcp.Warehouse;
import io.github.fbcp.cli.options.Converters;
import io.github.fbcp.cli.options.Flags;
import io.github.fbcp.cli.terminal.CommandFailure;
import io.github.fbcp.cli.terminal.ExitCode;
import io.github.fbcp.cli.terminal.Terminal;
import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.failure.Failure;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "run",
    description = "Copies the job's tables. After a run that failed, it finishes what is left.",
    footer = {
      "%nExit codes: 0 every table is copied, 1 nothing is, 2 wrong usage or a mistake in the file,",
      "3 some tables are copied and others failed, 4 the outcome for a table is not known."
    })
final class JobRunCommand extends JobCommand.OfFile {
  @Option(
      names = "--every",
      paramLabel = "TIME",
      converter = Converters.Time.class,
      description = "Run now, and then at this interval, such as 15m.")
  @Nullable Duration every;

  @Option(
      names = "--cron",
      paramLabel = "FIELDS",
      description = "Run at the times of a crontab's five fields, such as '0 6 * * *'.")
  @Nullable String cron;

  @Option(names = "--time-zone", paramLabel = "ZONE", description = "For --cron. Default: UTC.")
  ZoneId zone = ZoneOffset.UTC;

  @Option(
      names = "--parallel",
      paramLabel = "N",
      description = "Tables at a time. Default: the file's parallel, or 4.")
  @Nullable Integer parallel;

  @Option(names = "--afresh", description = "Make every full copy, even if the last run failed.")
  boolean afresh;

  @Option(names = "--dry-run", description = "Check the rows that are due, and change nothing.")
  boolean dryRun;

  private final Cancellation stopped = new Cancellation();

  JobRunCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  int run(JobFile file, Warehouse opened) {
    if (every != null && cron != null) {
      throw CommandFailure.usage("Give either --every or --cron, not both.");
    }
    JobReport report = new JobReport(terminal, variables, json.wanted());
    CopyJob job = file.whole(opened).onTable(report::table);
    Optional.ofNullable(parallel).ifPresent(job::parallel);
    Flags.when(dryRun, job::dryRun);
    terminal.interrupts().accept(stopped::cancel);
    try (Cancellation.Hook ignored = stopped.onCancel(job::cancel)) {
      if (every != null) {
        Schedule schedule = Schedule.every(every, Instant.now());
        job.check();
        tryRun(afresh ? job::runAfresh : job::run, report);
        return keepRunning(job, schedule, report);
      } else if (cron != null) {
        job.check();
        return keepRunning(job, Schedule.cron(cron, zone), report);
      }
      return report.run(afresh ? job.runAfresh() : job.run());
    }
  }

  /** Each later run makes its full copies, or one table that keeps failing would stop them all. */
  private int keepRunning(CopyJob job, Schedule schedule, JobReport report) {
    while (!stopped.isCancelled() && awaited(schedule.after(Instant.now()))) {
      tryRun(job::runAfresh, report);
    }
    return ExitCode.OK;
  }

  /** Returns false if the command is stopped first. */
  private boolean awaited(Instant time) {
    terminal.err().println("The next run is at " + time.truncatedTo(ChronoUnit.SECONDS) + ".");
    try {
      // In short steps, since the machine may sleep or have its clock set.
      for (Instant now = Instant.now(); now.isBefore(time); now = Instant.now()) {
        stopped.pause(
            Collections.min(
                List.of(Duration.between(now, time).plusMillis(1), Duration.ofSeconds(10))));
      }
      return true;
    } catch (Failure cancelled) {
      return false;
    }
  }

  private static void tryRun(Supplier<JobResult> run, JobReport report) {
    try {
      report.run(run.get());
    } catch (FbcpException e) {
      report.noRun(e);
    }
  }
}
