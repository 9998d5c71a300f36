package io.github.fbcp.spark;

import io.github.fbcp.DateOrder;
import io.github.fbcp.ExtraColumns;
import io.github.fbcp.Load;
import io.github.fbcp.MissingColumns;
import io.github.fbcp.Mode;
import io.github.fbcp.Route;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;

/** The options of one write. They have the command's long names, in any case. */
final class Options {
  private static final int DEFAULT_STREAMS = 8;
  private static final long DEFAULT_GATHER_BELOW = 16 << 20;

  /** Such rows travel in one message, of which Spark allows 128 MiB. */
  private static final long MOST_GATHERED = 64 << 20;

  private static final Map<String, BiConsumer<Load, OptionValue>> OF_LOAD = ofLoad();
  private static final List<String> OTHERS = List.of("table", "mode", "gather-below");

  /** Spark passes these on from a stream's writer. */
  private static final List<String> SPARKS_OWN = List.of("checkpointlocation", "queryname");

  private final Map<String, OptionValue> given = new TreeMap<>();

  Options(Map<String, String> options) {
    options.forEach(
        (key, text) -> {
          String name = key.toLowerCase(Locale.ROOT);
          if (!known().contains(name) && !SPARKS_OWN.contains(name)) {
            throw unknown(key);
          }
          given.put(name, new OptionValue(name, Objects.toString(text, "")));
        });
  }

  static Set<String> known() {
    Set<String> names = new TreeSet<>(OF_LOAD.keySet());
    names.addAll(OTHERS);
    names.addAll(WarehouseOptions.OPTIONS);
    return names;
  }

  private static Failure unknown(String name) {
    return Failure.usage("fbcp has no option " + Wording.quote(name) + " in Spark")
        .advise("Its options are " + String.join(", ", known()) + ".");
  }

  private static Map<String, BiConsumer<Load, OptionValue>> ofLoad() {
    Map<String, BiConsumer<Load, OptionValue>> all = new HashMap<>();
    all.put("map", (load, value) -> value.pairs().forEach(load::map));
    all.put("set", (load, value) -> value.pairs().forEach(load::set));
    all.put("ignore", (load, value) -> value.list().forEach(load::ignore));
    all.put("extra-columns", (load, value) -> load.extraColumns(value.of(ExtraColumns.class)));
    all.put(
        "missing-columns", (load, value) -> load.missingColumns(value.of(MissingColumns.class)));

    all.put("null", (load, value) -> value.list().forEach(load::nullText));
    all.put("round", (load, value) -> value.columnsOrAll(load::round, load::round));
    all.put("truncate", (load, value) -> value.columnsOrAll(load::truncate, load::truncate));
    all.put("date-order", (load, value) -> load.dateOrder(value.of(DateOrder.class)));
    all.put("date-format", (load, value) -> value.pairs().forEach(load::dateFormat));
    all.put("decimal-mark", (load, value) -> load.decimalMark(value.character()));

    all.put("create", (load, value) -> value.ifTrue(load::create));
    all.put("all-varchar", (load, value) -> value.ifTrue(load::allVarchar));
    all.put("varchar-length", (load, value) -> load.varcharLength(value.length()));
    all.put("cluster-by", (load, value) -> value.list().forEach(load::clusterBy));

    all.put("recreate", (load, value) -> value.ifTrue(load::recreate));
    all.put("allow-empty", (load, value) -> value.ifTrue(load::allowEmpty));
    all.put("key", (load, value) -> value.list().forEach(load::key));
    all.put("latest-by", (load, value) -> load.latestBy(value.text()));
    all.put("batch-size", (load, value) -> load.batchSize(value.bytes()));
    all.put("streams", (load, value) -> load.streams(value.number()));
    all.put("update-stats", (load, value) -> value.ifTrue(load::updateStatistics));

    all.put("id", (load, value) -> load.id(value.text()));
    all.put("max-errors", (load, value) -> load.maxErrors(value.count()));
    all.put("rejects", (load, value) -> load.rejects(value.path()));
    all.put("dry-run", (load, value) -> value.ifTrue(load::dryRun));
    all.put("verify", (load, value) -> value.ifTrue(load::verify));
    all.put("retries", (load, value) -> load.retries(value.number()));
    all.put("stall-timeout", (load, value) -> load.stallTimeout(value.time()));
    return all;
  }

  Optional<OptionValue> find(String name) {
    return Optional.ofNullable(given.get(name));
  }

  String table() {
    return find("table")
        .orElseThrow(() -> Failure.usage("the write names no table").use("the option table"))
        .text();
  }

  boolean merges() {
    return mode().equals(Optional.of(Mode.MERGE));
  }

  private Optional<Mode> mode() {
    return find("mode").map(value -> value.of(Mode.class));
  }

  long gatherBelow() {
    long bytes = find("gather-below").map(OptionValue::bytes).orElse(DEFAULT_GATHER_BELOW);
    if (bytes > MOST_GATHERED) {
      throw Failure.usage("the option gather-below is at most 64MB");
    }
    return bytes;
  }

  /** Takes whether Spark's own mode replaces the table's rows. */
  void applyTo(Load load, boolean overwrites) {
    Mode mode = mode().orElse(overwrites ? Mode.OVERWRITE : Mode.APPEND);
    if (overwrites != (mode == Mode.OVERWRITE)) {
      throw Failure.usage("the option mode and Spark's own mode are at odds")
          .advise(
              "A merge goes with Spark's mode append or update, and an overwrite with overwrite or complete.");
    } else if (overwrites && find("truncate").filter(OptionValue::isTrue).isPresent()) {
      // Jobs that come from Spark's JDBC writer have this pair, and would silently lose digits.
      throw Failure.usage("the option truncate cuts values here, and does not empty the table")
          .advise(
              "Leave it out: an overwrite keeps the table anyway. To cut values, name their columns in it.");
    }
    load.into(table()).mode(mode).route(Route.BULK).streams(DEFAULT_STREAMS);
    OF_LOAD.forEach((name, option) -> find(name).ifPresent(value -> option.accept(load, value)));
  }
}
