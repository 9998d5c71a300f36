package io.github.fbcp.internal.load;

import io.github.fbcp.Route;
import io.github.fbcp.internal.commit.Folding;
import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.meter.Meters;
import io.github.fbcp.internal.route.Door;
import io.github.fbcp.internal.route.Routes;
import io.github.fbcp.internal.route.Routing;
import io.github.fbcp.internal.server.Connector;
import io.github.fbcp.internal.storage.Storage;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * What the loads into one warehouse share.
 *
 * @param closing is cancelled when the warehouse is closed
 * @param bulkRollsBack what the test of the server's rollback found, once it has run
 */
public record Destination(
    Connector connector,
    Routes routes,
    Meters meters,
    Cancellation closing,
    AtomicReference<@Nullable Boolean> bulkRollsBack,
    Folding folding) {

  public Destination(Connector connector, Storage storage, Door door, Meters meters) {
    this(
        connector,
        new Routes(door, storage),
        meters,
        new Cancellation(),
        new AtomicReference<>(),
        new Folding());
  }

  /** The route of one run, which closes it when it ends. */
  public Routing routing(Route asked, Cancellation cancellation) {
    return new Routing(asked, routes, cancellation);
  }

  public Door door() {
    return routes.door();
  }

  public Storage storage() {
    return routes.storage();
  }
}
