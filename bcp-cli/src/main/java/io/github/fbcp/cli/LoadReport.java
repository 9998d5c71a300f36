package io.github.fbcp.cli;

import io.github.fbcp.LoadResult;
import io.github.fbcp.internal.failure.Wording;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A load's summary, for people and for scripts. */
final class LoadReport {
  private LoadReport() {}

  static void print(LoadResult result, Terminal terminal, boolean json) {
    result.notices().forEach(terminal.err()::println);
    PrintWriter out = terminal.out();
    if (json) {
      Json.print(out, fields(result));
      return;
    }
    out.println(Wording.printable(headline(result)));
    if (result.rowsRejected() > 0) {
      String place =
          result
              .rejectsFile()
              .map(file -> ": they are in " + file + ", with the reasons beside it")
              .orElse("");
      out.println(
          Wording.printable(
              "Rejected " + Wording.count(result.rowsRejected(), "row") + place + "."));
    }
    printLosses(out, "Rounded", result.rounded());
    printLosses(out, "Truncated", result.truncated());
  }

  private static String headline(LoadResult result) {
    String rows = Wording.count(result.rowsLoaded(), "row");
    String retries =
        result.retries() == 0 ? "" : ", after " + Wording.count(result.retries(), "fault");
    return switch (result.status()) {
      case ALREADY_LOADED -> "Nothing to load into " + result.table() + ".";
      case CHECKED -> "Would load " + rows + " into " + result.table() + ". Nothing was changed.";
      default ->
          String.format(
              Locale.ROOT,
              "Loaded %s into %s in %.1f s%s.",
              rows,
              result.table(),
              seconds(result),
              retries);
    };
  }

  private static void printLosses(PrintWriter out, String verb, Map<String, Long> byColumn) {
    byColumn.forEach(
        (column, count) ->
            out.println(
                verb
                    + " "
                    + Wording.count(count, "value")
                    + " in column "
                    + Wording.printable(column)
                    + "."));
  }

  /** Takes null for a load that never began, whose report has the same members. */
  static Map<String, @Nullable Object> fields(@Nullable LoadResult result) {
    Optional<LoadResult> load = Optional.ofNullable(result);
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    fields.put("status", Json.word(load.map(LoadResult::status).orElse(LoadResult.Status.FAILED)));
    fields.put("id", load.map(LoadResult::id).orElse(null));
    fields.put("table", load.map(LoadResult::table).orElse(null));
    fields.put("route", load.map(LoadResult::route).orElse(null));
    fields.put("rowsRead", load.map(LoadResult::rowsRead).orElse(0L));
    fields.put("rowsLoaded", load.map(LoadResult::rowsLoaded).orElse(0L));
    fields.put("rowsRejected", load.map(LoadResult::rowsRejected).orElse(0L));
    fields.put("batches", load.map(LoadResult::batches).orElse(0L));
    fields.put("bytes", load.map(LoadResult::bytes).orElse(0L));
    fields.put("seconds", load.map(LoadReport::seconds).orElse(0.0));
    fields.put("retries", load.map(LoadResult::retries).orElse(0));
    fields.put(
        "rejectsFile", load.flatMap(LoadResult::rejectsFile).map(Path::toString).orElse(null));
    fields.put("rounded", load.map(LoadResult::rounded).orElse(Map.of()));
    fields.put("truncated", load.map(LoadResult::truncated).orElse(Map.of()));
    fields.put("notices", load.map(LoadResult::notices).orElse(List.of()));
    return fields;
  }

  private static double seconds(LoadResult result) {
    return result.elapsed().toMillis() / 1000.0;
  }
}
