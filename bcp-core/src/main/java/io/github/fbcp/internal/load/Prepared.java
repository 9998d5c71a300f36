package io.github.fbcp.internal.load;

import io.github.fbcp.internal.batch.Feed;
import io.github.fbcp.internal.transfer.Checkpoint;
import io.github.fbcp.internal.transfer.Shipment;
import io.github.fbcp.internal.transfer.Way;

/** What a load turns out to have before it. */
sealed interface Prepared {
  /** Takes what earlier runs have committed. */
  record NothingToDo(Checkpoint before) implements Prepared {}

  record Ready(Shipment shipment, Feed feed, Way way) implements Prepared {}

  /** Takes the shipment that makes one commit of what tasks have sent. */
  record Gathered(Shipment shipment, Way way) implements Prepared {}
}
