package io.github.fbcp.cli.terminal;

import io.github.fbcp.LoadResult;
import io.github.fbcp.internal.failure.Wording;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A load's summary, for people and for scripts. */
public final class LoadReport {
  private LoadReport() {}

  public static void print(LoadResult result, Terminal terminal, boolean json) {
    result.notices().forEach(terminal.err()::println);
    PrintWriter out = terminal.out();
    if (json) {
      Json.print(out, fields(result));
      return;
    }
    out.println(Wording.printable(headline(result)));
    if (result.status() == LoadResult.Status.COMMITTED) {
      out.println(route(result));
    }
    rejects(result, ", with the reasons beside it").map(Wording::printable).ifPresent(out::println);
    losses(result).map(Wording::printable).forEach(out::println);
  }

  public static String route(LoadResult result) {
    String name = result.route().equals("copy") ? "COPY INTO" : "bulk copy";
    return "The route was " + name + ", since " + result.routeReason() + ".";
  }

  public static Optional<String> rejects(LoadResult result, String afterFile) {
    String place = result.rejectsFile().map(file -> ", saved in " + file + afterFile).orElse("");
    return result.rowsRejected() == 0
        ? Optional.empty()
        : Optional.of("Rejected " + Wording.count(result.rowsRejected(), "row") + place + ".");
  }

  public static Stream<String> losses(LoadResult result) {
    return Stream.concat(
        losses("Rounded", result.rounded()), losses("Truncated", result.truncated()));
  }

  public static String headline(LoadResult result) {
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
              Times.seconds(result.elapsed()),
              retries);
    };
  }

  private static Stream<String> losses(String verb, Map<String, Long> byColumn) {
    return byColumn.entrySet().stream()
        .map(
            each ->
                verb
                    + " "
                    + Wording.count(each.getValue(), "value")
                    + " in column "
                    + each.getKey()
                    + ".");
  }

  /** Takes null for a load that never began, whose report has the same members. */
  public static Map<String, @Nullable Object> fields(@Nullable LoadResult result) {
    Optional<LoadResult> load = Optional.ofNullable(result);
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    fields.put("status", Json.word(load.map(LoadResult::status).orElse(LoadResult.Status.FAILED)));
    fields.put("id", load.map(LoadResult::id).orElse(null));
    fields.put("table", load.map(LoadResult::table).orElse(null));
    fields.put("route", load.map(LoadResult::route).orElse(null));
    fields.put("routeReason", load.map(LoadResult::routeReason).orElse(null));
    fields.put("rowsRead", load.map(LoadResult::rowsRead).orElse(0L));
    fields.put("rowsLoaded", load.map(LoadResult::rowsLoaded).orElse(0L));
    fields.put("rowsRejected", load.map(LoadResult::rowsRejected).orElse(0L));
    fields.put("batches", load.map(LoadResult::batches).orElse(0L));
    fields.put("bytes", load.map(LoadResult::bytes).orElse(0L));
    fields.put("seconds", load.map(LoadResult::elapsed).map(Times::seconds).orElse(0.0));
    fields.put("retries", load.map(LoadResult::retries).orElse(0));
    fields.put(
        "rejectsFile", load.flatMap(LoadResult::rejectsFile).map(Path::toString).orElse(null));
    fields.put("rounded", load.map(LoadResult::rounded).orElse(Map.of()));
    fields.put("truncated", load.map(LoadResult::truncated).orElse(Map.of()));
    fields.put("notices", load.map(LoadResult::notices).orElse(List.of()));
    return fields;
  }
}
