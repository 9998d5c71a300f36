package io.github.fbcp.internal.writer;

import static java.util.Objects.requireNonNull;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.Route;
import io.github.fbcp.internal.commit.Ledger;
import io.github.fbcp.internal.commit.LedgerCommitter;
import io.github.fbcp.internal.commit.Run;
import io.github.fbcp.internal.commit.ServerClock;
import io.github.fbcp.internal.commit.WorkTables;
import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.load.Destination;
import io.github.fbcp.internal.meter.Meters;
import io.github.fbcp.internal.plan.Plan;
import io.github.fbcp.internal.route.Routing;
import io.github.fbcp.internal.server.Engine;
import io.github.fbcp.internal.server.Query;
import io.github.fbcp.internal.server.Retries;
import io.github.fbcp.internal.server.Session;
import io.github.fbcp.internal.server.Sessions;
import io.github.fbcp.internal.transfer.Checkpoint;
import io.github.fbcp.internal.transfer.Opening;
import io.github.fbcp.internal.transfer.StraightIn;
import io.github.fbcp.internal.transfer.Target;
import io.github.fbcp.internal.transfer.Tidying;
import io.github.fbcp.internal.type.Table;
import io.github.fbcp.internal.type.TableName;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A named run that never finishes: its table, and its claim on the name. It keeps no connection,
 * and works on those that it is lent.
 */
final class Channel {

  private static final Logger LOG = LoggerFactory.getLogger(Channel.class);

  /** What the first connection settles. It outlasts retries, so that what was made is known. */
  record Place(Engine engine, Target target, LedgerCommitter committer, long sinceMillis) {}

  final Plan plan;
  final Destination destination;
  final Cancellation cancellation;
  private final String name;
  private final Routing routing;
  private @Nullable Place place;
  private @Nullable Table table;
  private boolean opened;

  Channel(Plan plan, Destination destination, Cancellation cancellation) {
    this.plan = plan;
    this.destination = destination;
    this.cancellation = cancellation;
    name = plan.safety().idOrRandom();
    routing = destination.routing(Route.AUTO, cancellation);
  }

  String name() {
    return name;
  }

  Place place() {
    return requireNonNull(place);
  }

  /** Finds or makes the table. */
  Table describe(Sessions sessions) {
    Table described = retrying(sessions, this::findOrMake);
    table = described;
    return described;
  }

  private Table findOrMake(Session session) {
    if (place == null) {
      Engine engine = Engine.of(session);
      Target target = new Target(plan.table(), engine, cancellation);
      LedgerCommitter committer = new LedgerCommitter(engine, Run.ofWriter(name, target.name()));
      place = new Place(engine, target, committer, ServerClock.now(session));
    }
    Query<Optional<Table>> lookup = place.target.lookup();
    session.ask(0, List.of(lookup));
    place.target.take(lookup.answer(), plan);
    return place.target.prepare(session, plan);
  }

  Meters.OfTable meters() {
    return destination.meters().of(place == null ? plan.table() : place.target.name());
  }

  /** Shuts out whoever had the name, and only then reads how far they came. */
  ChannelCommits claim(Sessions sessions, boolean followsReplacedTable) {
    Target target = place().target;
    LedgerCommitter committer = place().committer;
    Opening opening =
        retrying(sessions, session -> Opening.claiming(session, plan, target, committer));
    committer.workTables().adopt(opening.workTables());
    target.checkUnchanged(opening.table());

    Checkpoint from = Checkpoint.START;
    String offset = "";
    for (Ledger.Recorded last : opening.state()) {
      if (last.targetObject() != requireNonNull(table).objectId() && !followsReplacedTable) {
        throw replaced(target.name());
      }
      from = Checkpoint.of(last.entry(), last.entry().step(), List.of());
      offset = last.entry().detail();
    }
    committer.outlastCleaning(from.step());

    boolean straightIn = retrying(sessions, this::mayGoStraightIn);
    opened = true;
    return new ChannelCommits(this, routing, straightIn, from, offset);
  }

  private Failure replaced(TableName target) {
    return new Failure(
            ErrorCode.ID_USED,
            "the writer %s has committed to a table %s that is not the present one"
                .formatted(Wording.quote(name), target))
        .use("another name to start from nothing")
        .use("followReplacedTable() if the new table has the old one's rows");
  }

  /** Also drops the test's table, and those that earlier writers have left. */
  private boolean mayGoStraightIn(Session session) {
    WorkTables workTables = place().committer.workTables();
    boolean safe =
        StraightIn.isSafe(
            session,
            routing,
            place().engine,
            requireNonNull(table),
            workTables,
            destination.bulkRollsBack(),
            true);
    workTables.dropAllBut(session, List.of());
    return safe;
  }

  /**
   * Drops the claim, which also shuts out a commit that is still on its way. A channel that never
   * opened first takes away the table or the columns that it made.
   */
  void end(Sessions sessions, @Nullable Failure failure, Cancellation stop) {
    routing.close();
    Place known = place;
    if (known == null) {
      return;
    }
    if (!opened) {
      Ledger ledger = known.committer.ledger();
      known.target.undo(
          new Tidying(sessions, stop, this::warnNotUndone),
          session -> ledger.aloneAtTargetSince(session, known.sinceMillis));
    }
    if (table != null) {
      new Retries(sessions, Tidying.RETRIES, stop)
          .run(fault -> known.committer.end(sessions, List.of(), failure));
    }
  }

  private void warnNotUndone(Failure failure) {
    LOG.warn(
        "Writer {} may have left the table or columns that it made: {}",
        name,
        failure.getMessage());
  }

  Retries retries(Sessions sessions) {
    return new Retries(sessions, plan.safety().retries(), cancellation, () -> meters().retried());
  }

  private <T> T retrying(Sessions sessions, Function<Session, T> work) {
    AtomicReference<@Nullable T> result = new AtomicReference<>();
    retries(sessions).run(fault -> result.set(work.apply(sessions.main())));
    return requireNonNull(result.get());
  }
}
