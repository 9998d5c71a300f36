package io.github.fbcp;

import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The ways of committing that the fault test runs. */
enum LoadKind {
  APPEND(load -> load),
  EACH_BATCH(Load::commitEachBatch),
  STREAMS(load -> load.streams(2)),
  STREAMS_EACH_BATCH(load -> load.streams(2).commitEachBatch()),
  OVERWRITE(load -> load.mode(Mode.OVERWRITE)),
  RECREATE(load -> load.mode(Mode.OVERWRITE).recreate()),
  MERGE(load -> load.mode(Mode.MERGE).key("id")),
  VERIFY(Load::verify),
  NEW_FILES(Load::newFiles),
  NO_LEDGER(Load::noLedger),
  NO_LEDGER_EACH_BATCH(load -> load.noLedger().commitEachBatch()),
  PIPED(load -> load),
  CREATE(Load::create);

  @SuppressWarnings("ImmutableEnumChecker") // None has any state.
  private final UnaryOperator<Load> options;

  LoadKind(UnaryOperator<Load> options) {
    this.options = options;
  }

  Load applyTo(Load load) {
    return options.apply(load);
  }

  boolean hasLedger() {
    return this != NO_LEDGER && this != NO_LEDGER_EACH_BATCH;
  }

  boolean commitsEachBatch() {
    return this == EACH_BATCH || this == STREAMS_EACH_BATCH || this == NO_LEDGER_EACH_BATCH;
  }

  /** What a table with the old rows holds once the new ones are committed. Rows are "id|name". */
  List<String> after(List<String> old, List<String> added) {
    Set<String> keys = added.stream().map(LoadKind::key).collect(Collectors.toSet());
    Stream<String> kept =
        switch (this) {
          case OVERWRITE, RECREATE -> Stream.empty();
          case MERGE -> old.stream().filter(row -> !keys.contains(key(row)));
          default -> old.stream();
        };
    return Stream.concat(kept, added.stream()).sorted().toList();
  }

  private static String key(String row) {
    return row.substring(0, row.indexOf('|'));
  }
}
