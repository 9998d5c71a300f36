package io.github.fbcp.internal.upkeep;

import io.github.fbcp.Cleaning;
import io.github.fbcp.internal.commit.Ledger;
import io.github.fbcp.internal.commit.WorkTables;
import io.github.fbcp.internal.doctor.ConflictQuestions;
import io.github.fbcp.internal.doctor.Scratch;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.load.Destination;
import io.github.fbcp.internal.route.Stage;
import io.github.fbcp.internal.server.Connector;
import io.github.fbcp.internal.server.Engine;
import io.github.fbcp.internal.server.Errand;
import io.github.fbcp.internal.server.ServerErrors;
import io.github.fbcp.internal.server.Session;
import io.github.fbcp.internal.storage.Blob;
import io.github.fbcp.internal.storage.Storage;
import io.github.fbcp.internal.type.TableName;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Removes the tables and staged files that no load needs, and prunes the ledger, beside any live
 * loads.
 */
public final class Cleaner {
  /** A load dropped a table of its own just as it was being read or dropped here. */
  private static final Set<Integer> RACES = Set.of(208, 3701);

  private static final int MOST_RACES = 10;

  private final Connector connector;
  private final Storage storage;
  private final Errand errand;
  private final Duration olderThan;
  private final boolean dryRun;
  private final Engine engine;
  private final List<Cleaning.Leftover> dropped = new ArrayList<>();
  private final List<Cleaning.Leftover> kept = new ArrayList<>();
  private final List<String> notices = new ArrayList<>();
  private final Set<String> keysInUse = new HashSet<>();
  private final List<Remains> running = new ArrayList<>();

  public Cleaner(Destination destination, Errand errand, Duration olderThan, boolean dryRun) {
    if (olderThan.isNegative()) {
      throw Failure.usage("the age of abandoned loads cannot be negative");
    }
    connector = destination.connector();
    storage = destination.storage();
    this.errand = errand;
    this.olderThan = olderThan;
    this.dryRun = dryRun;
    engine = errand.get(Engine::of);
  }

  public Cleaning clean() {
    Stocktaking stock = despiteRaces(Stocktaking::take);
    stock.remains().forEach(this::clean);
    long pruned = 0;
    if (stock.own().hasLedger()) {
      Targets targets = errand.get(Targets::new);
      stock.own().of("target").forEach(claim -> cleanTargetClaim(claim, targets, stock));
      pruned =
          prune(
              new Pruning(
                  stock.ago(olderThan), keysInUse, busyTargets(), targets.droppedObjects()));
    }
    List<String> files = engine.fabric() ? cleanStage() : List.of();
    return new Cleaning(
        List.copyOf(dropped), List.copyOf(kept), pruned, files, List.copyOf(notices));
  }

  /** A load that is alive after all fails its COPY INTO or the count after it. */
  private List<String> cleanStage() {
    List<String> removed = new ArrayList<>();
    try {
      storage
          .existingStage()
          .ifPresent(
              store -> {
                for (Blob file : Stage.abandoned(store, Instant.now().minus(olderThan))) {
                  if (!dryRun) {
                    store.delete(file.name());
                  }
                  removed.add(store.location().resolve(file.name()).toString());
                }
              });
    } catch (Failure failure) {
      notices.add("The stage was not cleaned. " + failure.messageWithAdvice());
    }
    return List.copyOf(removed);
  }

  private void clean(Remains remains) {
    List<TableName> unneeded = remains.unneeded(olderThan);
    boolean takenSince =
        !unneeded.isEmpty()
            && !dryRun
            && !despiteRaces(session -> remains.drop(session, engine, unneeded));
    for (OwnTables.Own table : remains.tables()) {
      boolean gone = !takenSince && unneeded.contains(table.name());
      (gone ? dropped : kept).add(remains.leftover(table.name()));
      if (!gone) {
        keysInUse.add(remains.key());
      }
    }
    if (takenSince || remains.mayBeRunning(olderThan)) {
      running.add(remains);
    }
  }

  private Set<String> busyTargets() {
    return running.stream()
        .flatMap(remains -> remains.runs().stream())
        .map(Remains.PastRun::target)
        .collect(Collectors.toSet());
  }

  /** A load makes its target's claim before it records its start, or makes the target. */
  private void cleanTargetClaim(OwnTables.Own claim, Targets targets, Stocktaking stock) {
    List<String> names = targets.recordedNames(claim.name());
    if (!targets.isGone(claim.name())
        || running.stream().anyMatch(remains -> remains.runs().isEmpty())
        || !Collections.disjoint(names, busyTargets())) {
      return;
    }
    String drop =
        "IF NOT EXISTS (SELECT 1 FROM %s WHERE recorded >= %s AND %s) BEGIN %s SELECT 1 END"
            .formatted(
                Ledger.TABLE.sql(),
                stock.ago(Duration.ZERO),
                Stocktaking.among("target", names),
                WorkTables.drop(List.of(claim.name())));
    if (dryRun || !despiteRaces(session -> session.query(drop, row -> true)).isEmpty()) {
      dropped.add(new Cleaning.Leftover(claim.name().toString(), Optional.empty(), claim.age()));
    }
  }

  private long prune(Pruning pruning) {
    long rows = errand.get(pruning::count);
    if (rows == 0 || dryRun) {
      return rows;
    } else if (engine.fabric() && !running.isEmpty() && !deletesSpareInserts()) {
      notices.add(
          "The ledger was not pruned: on this server that would make a running load start again. Run fbcp clean when none is running.");
      return 0;
    }
    return errand.get(session -> pruning.run(session, engine));
  }

  /** Fabric does not document it. */
  private boolean deletesSpareInserts() {
    Scratch scratch = new Scratch(connector, engine);
    try {
      scratch.open(errand);
      return ConflictQuestions.deletesSpareInserts(errand, scratch);
    } finally {
      scratch.remove();
    }
  }

  private <T> T despiteRaces(Function<Session, T> step) {
    for (int race = 1; ; race++) {
      try {
        return errand.get(step);
      } catch (Failure failure) {
        if (race == MOST_RACES || !RACES.contains(ServerErrors.number(failure))) {
          throw failure;
        }
      }
    }
  }
}
