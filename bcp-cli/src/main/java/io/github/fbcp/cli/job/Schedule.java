package io.github.fbcp.cli.job;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import io.github.fbcp.cli.terminal.CommandFailure;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;

/** When a job runs. Times that pass during a run are left out, and never made up for. */
@FunctionalInterface
interface Schedule {
  /** The first time after this one. */
  Instant after(Instant time);

  static Schedule every(Duration period, Instant start) {
    if (period.isZero()) {
      throw CommandFailure.usage("--every needs a time above zero.");
    }
    return time ->
        start.plus(period.multipliedBy(Duration.between(start, time).dividedBy(period) + 1));
  }

  /** Takes the five fields of a crontab. */
  static Schedule cron(String fields, ZoneId zone) {
    ExecutionTime times;
    try {
      CronParser parser =
          new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.UNIX));
      times = ExecutionTime.forCron(parser.parse(fields));
    } catch (IllegalArgumentException e) {
      throw CommandFailure.usage(
          "--cron takes five fields, such as '*/15 6-18 * * MON-FRI'. " + e.getMessage());
    }
    return time ->
        times
            .nextExecution(time.atZone(zone))
            .orElseThrow(() -> CommandFailure.usage("--cron names a time that never comes."))
            .toInstant();
  }
}
