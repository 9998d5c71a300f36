package io.github.fbcp.internal.server;

import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.failure.Failure;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;

/** Borrows connections from a user's data source, which decides on TLS and the sign-in. */
public final class DataSourceConnector implements Connector {
  private final DataSource source;
  private final boolean testedDriver;
  private volatile boolean everAnswered;

  /** Takes whether the driver's internals may be used. */
  public DataSourceConnector(DataSource source, boolean testedDriver) {
    this.source = source;
    this.testedDriver = testedDriver;
  }

  @Override
  public Connection connect() {
    try {
      Connection connection = source.getConnection();
      everAnswered = true;
      return connection;
    } catch (SQLException e) {
      // A pool that finds no driver quotes its URL, password and all.
      String message = ServerErrors.message(e).replaceAll("(?s)jdbc:.*", "its URL");
      throw new Failure(LoginErrors.codeOf(e), "the data source gave no connection: " + message, e);
    }
  }

  @Override
  public Session open(Dialing dialing) {
    return Loan.begin(await(dialing.cancellation()), testedDriver, dialing);
  }

  @Override
  public boolean everAnswered() {
    return everAnswered;
  }

  @Override
  public boolean borrows() {
    return true;
  }

  /** Only an interrupt ends the wait for a pool that is exhausted. */
  private Connection await(Cancellation cancellation) {
    try (Interruption interruption = new Interruption();
        Cancellation.Hook ignored = cancellation.onCancel(interruption::strike)) {
      return connect();
    }
  }

  /** Interrupts the thread that made it, and leaves no trace there once it is closed. */
  private static final class Interruption implements AutoCloseable {
    private final Thread waiter = Thread.currentThread();
    private boolean struck;
    private boolean over;

    synchronized void strike() {
      if (!over && !waiter.isInterrupted()) {
        struck = true;
        waiter.interrupt();
      }
    }

    @Override
    public synchronized void close() {
      over = true;
      if (struck) {
        Thread.interrupted();
      }
    }
  }

  /** A data source's own toString may show its password. */
  @Override
  public String toString() {
    return source.getClass().getSimpleName();
  }
}
