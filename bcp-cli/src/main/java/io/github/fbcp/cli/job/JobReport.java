package io.github.fbcp.cli.job;

import io.github.fbcp.CopyResult;
import io.github.fbcp.CopyState;
import io.github.fbcp.FbcpException;
import io.github.fbcp.JobResult;
import io.github.fbcp.LoadResult;
import io.github.fbcp.PastCopy;
import io.github.fbcp.cli.terminal.Errors;
import io.github.fbcp.cli.terminal.ExitCode;
import io.github.fbcp.cli.terminal.Json;
import io.github.fbcp.cli.terminal.LoadReport;
import io.github.fbcp.cli.terminal.TablePrinter;
import io.github.fbcp.cli.terminal.Terminal;
import io.github.fbcp.cli.terminal.Times;
import io.github.fbcp.internal.failure.Wording;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a job has done, for people and for scripts. */
record JobReport(Terminal terminal, Variables variables, boolean json) {
  private static final List<String> HEADINGS =
      List.of(
          "table", "state", "started (UTC)", "read", "written", "seconds", "rows/s", "position");

  /** Tells of a table as soon as it has ended. */
  void table(CopyResult table) {
    String name = Wording.printable(table.table()) + ": ";
    Stream.concat(
            table.load().stream().flatMap(load -> load.notices().stream()),
            table.error().map(FbcpException::getMessage).stream())
        .forEach(text -> terminal.err().println(name + variables.hiddenIn(text)));
    if (!json && table.error().isEmpty()) {
      terminal.out().println(name + Wording.printable(sentences(table)));
      terminal.out().flush();
    }
  }

  private static String sentences(CopyResult table) {
    LoadResult load = table.load().orElse(null);
    if (load == null || table.state() == CopyState.UP_TO_DATE) {
      return load == null ? "copied by an earlier run, which this one finishes." : "up to date.";
    }
    String read = "read " + Wording.count(load.rowsRead(), "row");
    String headline =
        table.state() == CopyState.CHECKED
            ? read + ", and changed nothing."
            : String.format(
                Locale.ROOT,
                "%s and wrote %,d in %.1f s%s.",
                read,
                table.rowsWritten(),
                Times.seconds(load.elapsed()),
                table.position().map(position -> ", up to " + position).orElse(""));
    return Stream.of(
            Stream.of(headline), LoadReport.rejects(load, "").stream(), LoadReport.losses(load))
        .flatMap(lines -> lines)
        .collect(Collectors.joining(" "));
  }

  /** Sums a run up, and returns its exit code. */
  int run(JobResult run) {
    int failed = run.failures().size();
    LoadResult.Status status = status(run);
    long written = run.tables().stream().mapToLong(CopyResult::rowsWritten).sum();
    if (json) {
      Map<String, @Nullable Object> fields = new LinkedHashMap<>();
      fields.put("status", Json.word(status));
      fields.put("id", run.id());
      fields.put("rowsWritten", written);
      fields.put("seconds", Times.seconds(run.elapsed()));
      fields.put("tables", run.tables().stream().map(this::fields).toList());
      Json.print(terminal.out(), fields);
    } else {
      terminal
          .out()
          .printf(
              Locale.ROOT,
              "%s, %s written in %.1f s.%s%n",
              Wording.count(run.tables().size(), "table"),
              Wording.count(written, "row"),
              Times.seconds(run.elapsed()),
              failed == 0 ? "" : " " + failed + " failed. The next run finishes what is left.");
      terminal.out().flush();
    }
    return switch (status) {
      case FAILED -> ExitCode.FAILED;
      case PARTIAL -> ExitCode.PARTIAL;
      case UNKNOWN -> ExitCode.UNKNOWN;
      default -> ExitCode.OK;
    };
  }

  private static LoadResult.Status status(JobResult run) {
    List<CopyState> states = run.tables().stream().map(CopyResult::state).toList();
    if (states.contains(CopyState.UNKNOWN)) {
      return LoadResult.Status.UNKNOWN;
    } else if (states.contains(CopyState.FAILED)) {
      return states.contains(CopyState.COPIED)
          ? LoadResult.Status.PARTIAL
          : LoadResult.Status.FAILED;
    }
    return states.contains(CopyState.CHECKED) && !states.contains(CopyState.COPIED)
        ? LoadResult.Status.CHECKED
        : LoadResult.Status.COMMITTED;
  }

  /** Tells of a scheduled run that could not begin. */
  void noRun(FbcpException e) {
    terminal.err().println(variables.hiddenIn(String.valueOf(e.getMessage())));
    if (json) {
      Json.print(terminal.out(), Map.of("error", fields(e)));
    }
  }

  private Map<String, @Nullable Object> fields(CopyResult table) {
    Map<String, @Nullable Object> fields = LoadReport.fields(table.load().orElse(null));
    fields.remove("rowsLoaded");
    fields.put("status", Json.word(table.state()));
    fields.put("table", table.table());
    fields.put("source", table.source());
    fields.put("rowsWritten", table.rowsWritten());
    fields.put("position", table.position().orElse(null));
    fields.put(
        "notices",
        table.load().stream().flatMap(l -> l.notices().stream()).map(variables::hiddenIn).toList());
    table.error().ifPresent(error -> fields.put("error", fields(error)));
    return fields;
  }

  private Map<String, @Nullable Object> fields(FbcpException e) {
    Map<String, @Nullable Object> error =
        Errors.fields(e.code(), String.valueOf(e.getMessage()), e);
    error.replaceAll(
        (key, value) ->
            value instanceof String text && !key.equals("code") ? variables.hiddenIn(text) : value);
    return error;
  }

  void status(List<PastCopy> runs) {
    if (json) {
      Json.print(terminal.out(), runs.stream().map(JobReport::fields).toList());
    } else if (runs.isEmpty()) {
      terminal.err().println("No run of this job is recorded.");
    } else {
      TablePrinter.print(terminal.out(), HEADINGS, runs.stream().map(JobReport::row).toList());
    }
  }

  private static List<?> row(PastCopy run) {
    return List.of(
        run.table(),
        Json.word(run.state()) + run.cause().map(cause -> ": " + Json.word(cause)).orElse(""),
        Times.text(run.started()),
        run.rowsRead(),
        run.rowsWritten(),
        BigDecimal.valueOf(Times.seconds(run.elapsed())).setScale(1, RoundingMode.HALF_UP),
        perSecond(run.rowsRead(), run),
        run.position().orElse(""));
  }

  private static Map<String, @Nullable Object> fields(PastCopy run) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    fields.put("table", run.table());
    fields.put("id", run.id());
    fields.put("state", Json.word(run.state()));
    fields.put("started", run.started().toString());
    fields.put("seconds", Times.seconds(run.elapsed()));
    fields.put("rowsRead", run.rowsRead());
    fields.put("rowsWritten", run.rowsWritten());
    fields.put("rowsRejected", run.rowsRejected());
    fields.put("rowsPerSecond", perSecond(run.rowsRead(), run));
    fields.put("bytesPerSecond", perSecond(run.bytes(), run));
    fields.put("position", run.position().orElse(null));
    fields.put("cause", run.cause().map(Json::word).orElse(null));
    return fields;
  }

  void reset(List<String> tables) {
    if (json) {
      Json.print(terminal.out(), Map.of("reset", tables));
    } else if (tables.isEmpty()) {
      terminal.err().println("This job has copied nothing yet.");
    } else {
      tables.stream()
          .map(table -> "Reset " + Wording.printable(table) + ". The next run replaces its rows.")
          .forEach(terminal.out()::println);
    }
  }

  private static long perSecond(long amount, PastCopy run) {
    return Math.round(amount / Math.max(0.001, Times.seconds(run.elapsed())));
  }
}
