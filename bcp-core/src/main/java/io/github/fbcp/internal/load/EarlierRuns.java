package io.github.fbcp.internal.load;

import static java.util.Objects.requireNonNull;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.batch.Tally;
import io.github.fbcp.internal.commit.Entry;
import io.github.fbcp.internal.commit.Ledger;
import io.github.fbcp.internal.commit.WorkTable;
import io.github.fbcp.internal.commit.WorkTables;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.plan.Plan;
import io.github.fbcp.internal.plan.Series;
import io.github.fbcp.internal.server.Catalog;
import io.github.fbcp.internal.source.StoredPart;
import io.github.fbcp.internal.transfer.Checkpoint;
import io.github.fbcp.internal.type.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the ledger says of earlier runs under a load's claim, and so where this one starts. */
final class EarlierRuns {
  private final Plan plan;
  private final Fingerprint fingerprint;
  private final List<Ledger.Recorded> state;
  private final long step;
  private final Ledger.@Nullable Recorded lastCommit;
  private final Entry.Journal lastRejects;

  EarlierRuns(Plan plan, Fingerprint fingerprint, List<Ledger.Recorded> state) {
    this.plan = plan;
    this.fingerprint = fingerprint;
    this.state = state;
    step = state.stream().mapToLong(row -> row.entry().step()).max().orElse(0);
    Ledger.Recorded last =
        state.stream().filter(row -> row.entry().changedTarget()).findFirst().orElse(null);
    Series series = plan.safety().series();
    if (series != null && series.step() != step) {
      throw new Failure(
          ErrorCode.SUPERSEDED, "another run of the job has moved this table's position");
    }
    // Each load of new files or of a job starts afresh, but for the rejects of one that was killed.
    lastCommit = plan.safety().newFiles() || series != null ? null : last;
    lastRejects = last == null ? Entry.Journal.NONE : last.entry().rejects();
  }

  /** Of a stream, the epoch that was committed last. */
  Epoch lastEpoch() {
    return Epoch.last(state);
  }

  /** What the target holds of the source. */
  Checkpoint committed() {
    return lastCommit == null
        ? new Checkpoint(step, Tally.NONE, lastRejects, List.of(), false)
        : Checkpoint.of(lastCommit.entry(), step, List.of());
  }

  /** Refuses an id that was used for another table, or for one that has been dropped since. */
  void checkTarget(@Nullable Table table) {
    Series series = plan.safety().series();
    if (series != null) {
      series.checkTarget(table);
    } else if (lastCommit != null
        && (table == null || table.objectId() != lastCommit.targetObject())) {
      throw used("loaded another table, or one of this name that has been dropped since");
    }
  }

  /** Takes all that the source came to, if the fingerprint needs its rows. */
  void checkFinishedSource(Tally tally) {
    if (!fingerprint.isSourceOf(requireNonNull(lastCommit).entry().fingerprint(), tally)) {
      throw used("has loaded a different source, or this one with other options");
    }
  }

  /** The furthest point from which this source can go on. */
  Checkpoint resume(Table table, Catalog catalog) {
    Checkpoint from = committed();
    if (lastCommit != null && !StoredPart.all(plan.parts())) {
      throw used(
          "has committed "
              + Wording.count(from.tally().rows(), "row")
              + ", and a stream or a query cannot go on part-way");
    } else if (lastCommit != null && !matches(lastCommit.entry(), table)) {
      throw used(
          "has committed "
              + Wording.count(from.tally().rows(), "row")
              + ", but the source, the options or the table's columns have changed since");
    }
    List<Entry> chain = new ArrayList<>();
    for (Ledger.Recorded row : state) {
      Entry entry = row.entry();
      if (entry.event() == Entry.Event.STAGED && plan.resumable() && StoredPart.all(plan.parts())) {
        // A run that could not use what was staged started again from an earlier point.
        chain.removeIf(earlier -> WorkTables.start(earlier) >= WorkTables.start(entry));
        chain.add(entry);
      }
    }
    for (Entry staging : chain) {
      boolean follows =
          WorkTables.start(staging) == from.tally().rowsRead() && matches(staging, table);
      List<WorkTable> tables =
          follows ? WorkTables.find(staging, catalog, table).orElse(null) : null;
      if (tables == null) {
        break;
      }
      from =
          Checkpoint.of(
              staging, step, Stream.concat(from.staged().stream(), tables.stream()).toList());
    }
    return from;
  }

  private boolean matches(Entry entry, Table table) {
    return entry.fingerprint().equals(fingerprint.of(Tally.NONE, table));
  }

  private Failure used(String what) {
    return new Failure(
            ErrorCode.ID_USED,
            "the id " + Wording.quote(String.valueOf(plan.safety().id())) + " " + what)
        .use("another --id for another load");
  }

  /** The checksum with which this very table last had each file, by the file's place. */
  Map<String, String> files(@Nullable Table table) {
    Map<String, String> files = new HashMap<>();
    Series series = plan.safety().series();
    state.stream()
        .filter(row -> series == null || row.entry().step() >= series.filesSince())
        .filter(
            row ->
                row.entry().event() == Entry.Event.FILE
                    && table != null
                    && row.targetObject() == table.objectId())
        .forEach(row -> files.put(row.entry().detail(), row.entry().fingerprint()));
    return files;
  }
}
