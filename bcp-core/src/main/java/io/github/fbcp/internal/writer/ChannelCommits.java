package io.github.fbcp.internal.writer;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.batch.Chunk;
import io.github.fbcp.internal.batch.HeldRows;
import io.github.fbcp.internal.batch.Tally;
import io.github.fbcp.internal.commit.Entry;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.meter.LoadMeters;
import io.github.fbcp.internal.route.Hints;
import io.github.fbcp.internal.route.Routing;
import io.github.fbcp.internal.route.Sender;
import io.github.fbcp.internal.server.Sessions;
import io.github.fbcp.internal.transfer.Checkpoint;
import io.github.fbcp.internal.transfer.Commits;
import io.github.fbcp.internal.transfer.Shipment;
import io.github.fbcp.internal.transfer.StraightIn;
import io.github.fbcp.internal.transfer.ThroughWorkTables;
import io.github.fbcp.internal.transfer.Tidying;
import io.github.fbcp.internal.transfer.Transfer;
import io.github.fbcp.internal.transfer.Way;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The commits of a channel that has its name: rows that are in memory, each time with an offset.
 */
final class ChannelCommits {
  private final Channel channel;
  private final Channel.Place place;
  private final Routing routing;
  private final HeldRows rows;
  private final Commits commits;

  /** None if the rows go through work tables. */
  private final @Nullable Sender sender;

  private volatile String offset;
  private String nextOffset = "";
  private volatile boolean inDoubt;

  ChannelCommits(
      Channel channel, Routing routing, boolean straightIn, Checkpoint from, String offset) {
    this.channel = channel;
    this.routing = routing;
    this.offset = offset;
    place = channel.place();
    sender =
        straightIn
            ? routing.toTarget(place.engine(), Hints.AS_INSERT, place.committer().workTables())
            : null;
    rows = new HeldRows(from.tally(), channel.meters()::sent);
    LoadMeters meters = new LoadMeters(channel.destination.meters(), place.target().name());
    commits = new Commits(place.committer(), rows, this::entries, meters, from, from);
  }

  private List<Entry> entries(Entry.Event event, long step, Tally tally, String detail) {
    return List.of(new Entry(event, step, tally, Entry.OF_WRITER, nextOffset, Entry.Journal.NONE));
  }

  Optional<String> offset() {
    return Optional.of(offset).filter(text -> !text.isEmpty());
  }

  /** Whether the rows of a commit that failed may be in the table all the same. */
  boolean inDoubt() {
    return inDoubt;
  }

  /** Takes a list of chunks for each set of columns. With no offset, the last one stands. */
  void commit(Sessions sessions, List<List<Chunk>> chunks, @Nullable String reached) {
    rows.hold(chunks);
    nextOffset = reached == null ? offset : reached;
    Shipment shipment =
        new Shipment(
            channel.plan,
            place.engine(),
            sessions,
            routing,
            place.target(),
            rows,
            place.committer(),
            commits,
            channel.cancellation);
    Way way =
        sender == null
            ? new ThroughWorkTables(shipment, place.committer(), null)
            : new StraightIn(shipment, sender, true);
    long before = commits.committed().step();
    Transfer transfer =
        new Transfer(shipment, way, channel.retries(sessions), point -> point.step() > before);
    Tidying tidying =
        new Tidying(
            sessions,
            channel.cancellation,
            untidy ->
                LoggerFactory.getLogger(ChannelCommits.class)
                    .debug("Writer {}: {}", channel.name(), untidy.getMessage()));
    try {
      transfer.run();
    } catch (RuntimeException | OutOfMemoryError e) {
      sessions.dropAll();
      tidying.tryTo(() -> shipment.settle(way));
      if (!transfer.isDone()) {
        inDoubt = commits.inDoubt() || way.doubt().isPresent();
        Failure failure = commits.superseded() ? superseded(e) : Failure.of(e);
        // Such rows have no offset, so going on from the last one would double them.
        way.doubt().ifPresent(doubt -> failure.note(doubt + " Look for its rows first."));
        throw failure;
      }
    }
    offset = nextOffset;
    rows.hold(List.of());
    long step = commits.committed().step();
    tidying.tryTo(
        () -> {
          way.finish(sessions);
          place.committer().tidyUp(sessions, channel.destination.folding(), before, step);
        });
  }

  private Failure superseded(Throwable cause) {
    return new Failure(
        ErrorCode.SUPERSEDED,
        "the name %s has been opened by a newer writer".formatted(Wording.quote(channel.name())),
        cause);
  }
}
