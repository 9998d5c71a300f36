package io.github.fbcp.internal.writer;

import static java.util.Objects.requireNonNull;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.Route;
import io.github.fbcp.internal.commit.Ledger;
import io.github.fbcp.internal.commit.LedgerCommitter;
import io.github.fbcp.internal.commit.Run;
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
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * A named run that never finishes: its table, and its claim on the name. It keeps no connection,
 * and works on those that it is lent.
 */
final class Channel {

  final Plan plan;
  final Destination destination;
  final Cancellation cancellation;
  private final String name;
  private @Nullable Described described;
  private @Nullable Routing routing;

  record Described(Engine engine, Target target, Table table, Run run, LedgerCommitter ledger) {}

  Channel(Plan plan, Destination destination, Cancellation cancellation) {
    this.plan = plan;
    this.destination = destination;
    this.cancellation = cancellation;
    name = plan.safety().idOrRandom();
  }

  String name() {
    return name;
  }

  /** Finds or makes the table. */
  void describe(Sessions sessions) {
    AtomicReference<@Nullable Target> kept = new AtomicReference<>();
    retries(sessions)
        .run(
            fault -> {
              Session session = sessions.main();
              Engine engine = Engine.of(session);
              kept.compareAndSet(null, new Target(plan.table(), engine, cancellation));
              Target target = requireNonNull(kept.get());
              Query<Optional<Table>> lookup = target.lookup();
              session.ask(0, List.of(lookup));
              target.take(lookup.answer(), plan);
              Table table = target.prepare(session, plan);
              Run run = Run.ofWriter(name, target.name());
              described =
                  new Described(engine, target, table, run, new LedgerCommitter(engine, run));
            });
  }

  Table table() {
    return described().table;
  }

  Meters.OfTable meters() {
    return destination.meters().of(described == null ? plan.table() : described.target.name());
  }

  /** Shuts out whoever had the name, and only then reads how far they came. */
  ChannelCommits claim(Sessions sessions, boolean followsReplacedTable) {
    Described known = described();
    WorkTables workTables = known.ledger.workTables();
    AtomicReference<@Nullable Opening> opened = new AtomicReference<>();
    retries(sessions)
        .run(
            fault ->
                opened.set(Opening.claiming(sessions.main(), plan, known.target, known.ledger)));
    Opening opening = requireNonNull(opened.get());
    workTables.adopt(opening.workTables());
    known.target.checkUnchanged(opening.table());
    Checkpoint from = Checkpoint.START;
    String offset = "";
    for (Ledger.Recorded last : opening.state()) {
      if (last.targetObject() != known.table.objectId() && !followsReplacedTable) {
        throw new Failure(
                ErrorCode.ID_USED,
                "the writer %s has committed to a table %s that is not the present one"
                    .formatted(Wording.quote(name), known.target.name()))
            .use("another name to start from nothing")
            .use("followReplacedTable() if the new table has the old one's rows");
      }
      from = Checkpoint.of(last.entry(), last.entry().step(), List.of());
      offset = last.entry().detail();
    }
    known.ledger.outlastCleaning(from.step());
    Routing route = destination.routing(Route.AUTO, cancellation);
    routing = route;
    AtomicBoolean straightIn = new AtomicBoolean();
    retries(sessions)
        .run(
            fault -> {
              straightIn.set(
                  StraightIn.isSafe(
                      sessions.main(),
                      route,
                      known.engine,
                      known.table,
                      workTables,
                      destination.bulkRollsBack(),
                      true));
              workTables.dropAllBut(sessions.main(), List.of());
            });
    return new ChannelCommits(this, route, straightIn.get(), from, offset);
  }

  /** Drops the claim, which also shuts out a commit that is still on its way. */
  void end(Sessions sessions, @Nullable Failure failure, Cancellation tidying) {
    if (routing != null) {
      routing.close();
    }
    Described known = described;
    if (known != null) {
      new Retries(sessions, Tidying.RETRIES, tidying)
          .run(fault -> known.ledger.end(sessions, List.of(), failure));
    }
  }

  Retries retries(Sessions sessions) {
    return new Retries(sessions, plan.safety().retries(), cancellation, () -> meters().retried());
  }

  Described described() {
    return requireNonNull(described);
  }
}
