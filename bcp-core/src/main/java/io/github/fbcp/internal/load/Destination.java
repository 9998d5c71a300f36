package io.github.fbcp.internal.load;

import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.route.Door;
import io.github.fbcp.internal.server.Connector;

/**
 * What the loads into one warehouse share.
 *
 * @param closing is cancelled when the warehouse is closed
 */
public record Destination(Connector connector, Door door, Meters meters, Cancellation closing) {}
