package io.github.fbcp.internal.meter;

import io.github.fbcp.LoadResult;
import io.github.fbcp.internal.type.TableName;
import java.time.Duration;

/** What loads and writers report of their work. Any thread may call it. */
@FunctionalInterface
public interface Meters {
  Meters NONE = table -> new OfTable() {};

  /** The meters that everything which writes to the table shares. */
  OfTable of(TableName table);

  /** One table's meters. Bytes are those of encoded rows. */
  interface OfTable {
    /** A batch has been sent. One that is sent again counts again. */
    default void sent(long rows, long bytes) {}

    /** Rows are in the table for good, through a commit that took that long. */
    default void committed(long rows, long bytes, Duration time) {}

    default void retried() {}

    default void rejected() {}

    default void ended(LoadResult load) {}

    /** Shows the backlog in the table's gauges, until the handle is closed. */
    default Handle watch(Backlog backlog) {
      return () -> {};
    }
  }

  /** Rows that have been taken and not yet committed. It is read by the registry's threads. */
  interface Backlog {
    long bytes();

    /** How long the oldest has waited, or zero if there is none. */
    Duration age();
  }

  /** Closing it twice does no harm. */
  interface Handle extends AutoCloseable {
    @Override
    void close();
  }
}
