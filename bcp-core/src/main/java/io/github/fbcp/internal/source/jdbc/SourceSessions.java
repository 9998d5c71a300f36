package io.github.fbcp.internal.source.jdbc;

import io.github.fbcp.internal.failure.Failure;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The few connections of one reading. They are opened as they are needed. */
final class SourceSessions {
  private static final int MOST = 4;

  private final Database database;
  private final Faults faults;
  private final Deque<SourceSession> idle = new ArrayDeque<>();
  private final Set<Connection> busy = Collections.newSetFromMap(new IdentityHashMap<>());
  private @Nullable String snapshot;
  private boolean closed;

  SourceSessions(Database database, Faults faults) {
    this.database = database;
    this.faults = faults;
  }

  /** Makes every later session see what this PostgreSQL session sees. */
  void shareSnapshotOf(SourceSession first) throws SQLException {
    try (ResultSet row = first.query("SELECT pg_catalog.pg_export_snapshot()", List.of())) {
      row.next();
      snapshot = row.getString(1);
    }
  }

  /** Waits while all are in use. One thread at a time may ask. */
  SourceSession take() throws SQLException, InterruptedException {
    SourceSession session = takeIdle();
    if (session == null) {
      session = new SourceSession(register(connect()));
      session.begin(snapshot);
    }
    return session;
  }

  private synchronized @Nullable SourceSession takeIdle() throws InterruptedException {
    while (!closed && busy.size() == MOST) {
      wait();
    }
    if (closed) {
      throw Failure.cancelled();
    }
    SourceSession session = idle.poll();
    if (session != null) {
      busy.add(session.connection);
    }
    return session;
  }

  private Connection connect() {
    try {
      return database.connect();
    } catch (SQLException | RuntimeException e) {
      throw faults.failure("connecting to the source failed", e);
    }
  }

  private synchronized Connection register(Connection connection) {
    if (closed) {
      abandon(connection);
      throw Failure.cancelled();
    }
    busy.add(connection);
    return connection;
  }

  /** Takes back a session whose result has been read to its end. */
  synchronized void release(SourceSession session) {
    if (busy.remove(session.connection)) {
      idle.add(session);
      notifyAll();
    }
  }

  synchronized void close() {
    closed = true;
    notifyAll();
    busy.forEach(SourceSessions::abandon);
    busy.clear();
    for (SourceSession session : idle) {
      Connection connection = session.connection;
      try (connection) {
        session.end();
      } catch (SQLException e) {
        // Every row has been read or abandoned, so nothing depends on this.
      }
    }
    idle.clear();
  }

  /** Closing alone would wait for a thread that is reading, or read all the remaining rows. */
  private static void abandon(Connection connection) {
    try (connection) {
      connection.abort(Runnable::run);
    } catch (SQLException | UnsupportedOperationException e) {
      // The connection is closed all the same.
    }
  }
}
