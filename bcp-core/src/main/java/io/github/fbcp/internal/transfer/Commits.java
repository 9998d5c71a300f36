package io.github.fbcp.internal.transfer;

import static java.util.Objects.requireNonNull;

import io.github.fbcp.internal.batch.Supply;
import io.github.fbcp.internal.commit.Committer;
import io.github.fbcp.internal.commit.Entry;
import io.github.fbcp.internal.commit.Transaction;
import io.github.fbcp.internal.commit.WorkTable;
import io.github.fbcp.internal.commit.WorkTables;
import io.github.fbcp.internal.meter.LoadMeters;
import io.github.fbcp.internal.server.Session;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A load's commits, one at a time: how far the source is safe, and what is still in doubt. */
public final class Commits {
  private record Pending(Checkpoint point, boolean changesTarget, long since) {
    Pending(Checkpoint point, boolean changesTarget) {
      this(point, changesTarget, System.nanoTime());
    }
  }

  private final Committer committer;
  private final Supply supply;
  private final Bookkeeping books;
  private final LoadMeters meters;
  private final Checkpoint before;
  private Checkpoint committed;
  private Checkpoint safe;
  private volatile @Nullable Pending pending;
  private boolean superseded;

  /** Takes what earlier runs have committed, and how much further they have staged. */
  public Commits(
      Committer committer,
      Supply supply,
      Bookkeeping books,
      LoadMeters meters,
      Checkpoint committed,
      Checkpoint safe) {
    this.committer = committer;
    this.supply = supply;
    this.books = books;
    this.meters = meters;
    this.before = committed;
    this.committed = committed;
    this.safe = safe;
    meters.startFrom(committed.tally());
  }

  /** What the target is known to hold. */
  public Checkpoint committed() {
    return committed;
  }

  /** Where a retry starts. */
  public Checkpoint safe() {
    return safe;
  }

  /** Whether this run has changed the target. */
  public boolean changedTarget() {
    return !committed.equals(before);
  }

  /** Whether a commit that changes the target has been sent, and its fate is not known. */
  public boolean inDoubt() {
    Pending sent = pending;
    return sent != null && sent.changesTarget;
  }

  /** Whether any commit has been sent whose fate is not known, be it only of a staging. */
  public boolean unsettled() {
    return pending != null;
  }

  /** Whether another run has taken the claim. */
  public boolean superseded() {
    return superseded;
  }

  /** Commits the transaction that has put the rows read so far into the target. */
  void commit(Session session, Transaction changes, boolean appended) {
    commit(session, changes, appended, supply.tally().rows() - committed.tally().rows());
  }

  /** The same, for a transaction that has written that many of them. */
  void commit(Session session, Transaction changes, boolean appended, long written) {
    List<Entry> entries = new ArrayList<>(entries(Entry.Event.COMMIT, ""));
    Entry entry = books.withRowsWritten(entries.get(0), written);
    entries.set(0, entry);
    long rows = appended ? written : 0;
    pending = new Pending(Checkpoint.of(entry, entry.step(), List.of()), true);
    committer.commit(
        session, changes, entries, rows, entry.tally().bytes() - committed.tally().bytes());
    land();
  }

  /** Notes that the rows read so far are in work tables: in the ledger too, if given a way in. */
  void stage(Session session, List<WorkTable> tables, @Nullable Transaction record) {
    Entry entry =
        entries(Entry.Event.STAGED, WorkTables.describe(safe.tally().rowsRead(), tables)).get(0);
    List<WorkTable> all = Stream.concat(safe.staged().stream(), tables.stream()).toList();
    pending = new Pending(Checkpoint.of(entry, entry.step(), all), false);
    if (record != null) {
      committer.commit(session, record, List.of(entry), 0, 0);
    }
    land();
  }

  private List<Entry> entries(Entry.Event event, String detail) {
    return books.entries(event, safe.step() + 1, supply.tally(), detail);
  }

  private void land() {
    Pending landed = requireNonNull(pending);
    safe = landed.point;
    if (landed.changesTarget) {
      committed = safe;
      meters.committed(safe.tally(), Duration.ofNanos(System.nanoTime() - landed.since));
    }
    supply.mark();
    pending = null;
  }

  /** After a failure, shuts out whatever is in flight and finds out whether it landed. */
  void settle(Session session) {
    Committer.Settled found = committer.settle(session, safe.step() + 1);
    if (found.landed() && pending != null) {
      land();
    }
    pending = null;
    superseded = !found.held();
  }

  /** Goes back to where a retry starts, and returns false if the source cannot. */
  boolean rewind() {
    books.rewindTo(safe);
    return supply.rewind();
  }
}
