package io.github.fbcp.internal.server;

import com.microsoft.sqlserver.jdbc.SQLServerConnection;
import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Threads;
import java.net.Socket;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A connection borrowed from a data source. While it is ours it is set up as our own would be. It
 * goes back as it came, or else closed, so that a pool evicts it.
 */
final class Loan implements Tenure {
  /** Properties that must not be in force, each with the setting to use in its place. */
  private static final Map<String, String> HARMFUL =
      Map.of(
          // Rows would be declared as the table was before its last change.
          "cacheBulkCopyMetadata=true", "cacheBulkCopyMetadata=false",
          "columnEncryptionSetting=Enabled", "columnEncryptionSetting=Disabled",
          "selectMethod=cursor", "selectMethod=direct");

  /** Selects 0 inside somebody's transaction, and 2 where transactions begin implicitly. */
  private static final String PROBE =
      """
      IF @@TRANCOUNT > 0 SELECT 0
      ELSE BEGIN BEGIN TRAN; SELECT @@TRANCOUNT; ROLLBACK END;
      SELECT CAST(SERVERPROPERTY('EngineEdition') AS int);
      """;

  private static final int XACT_ABORT_BIT = 16_384;
  private static final int RESET_MILLIS = 10_000;

  private final Connection borrowed;
  private final SQLServerConnection driver;
  private final @Nullable DriverInternals internals;
  private final List<Socket> sockets;
  private DriverInternals.@Nullable Settings driverSettings;
  private String reset = "IF @@TRANCOUNT > 0 ROLLBACK;";

  private Loan(Connection borrowed, boolean testedDriver) throws SQLException {
    this.borrowed = borrowed;
    if (!borrowed.isWrapperFor(SQLServerConnection.class)) {
      throw Failure.usage("the data source's connections are not those of mssql-jdbc");
    }
    driver = borrowed.unwrap(SQLServerConnection.class);
    internals = testedDriver ? new DriverInternals(driver) : null;
    sockets = internals == null ? List.of() : List.of(internals.socket());
    checkProperties();
  }

  static Session begin(Connection borrowed, boolean testedDriver, Dialing dialing) {
    Loan loan;
    try {
      loan = new Loan(borrowed, testedDriver);
    } catch (SQLException | Failure e) {
      giveBack(borrowed);
      throw e instanceof SQLException lost ? ServerErrors.explain(lost) : Failure.of(e);
    }
    Session session = new Session(loan.driver, loan);
    boolean free;
    try (Cancellation.Hook ignored = dialing.cancellation().onCancel(session::abort)) {
      free = loan.setUp(session, dialing.seconds() * 1000);
    } catch (SQLException | RuntimeException e) {
      session.abort();
      throw e instanceof SQLException lost ? ServerErrors.explain(lost) : Failure.of(e);
    }
    if (!free) {
      loan.reset = "";
      session.close();
      throw new Failure(
              ErrorCode.UNSUPPORTED, "the data source gave a connection inside an open transaction")
          .advise(
              "fbcp commits on its own, so give it the pool itself and not a proxy that joins.");
    }
    return session;
  }

  /** The URL is the driver's one public account of its properties. It may hold secrets. */
  private void checkProperties() throws SQLException {
    String url = driver.getMetaData().getURL().toLowerCase(Locale.ROOT) + ";";
    HARMFUL.forEach((harmful, instead) -> require(!has(url, harmful), instead));
    require(!url.contains(";retryexec="), "no retryExec");
    if (internals == null) {
      // A silent reconnection would lose the transaction, and the next batch would commit alone.
      require(has(url, "connectRetryCount=0"), "connectRetryCount=0");
      require(
          !has(url, "sendTemporalDataTypesAsStringForBulkCopy=false"),
          "sendTemporalDataTypesAsStringForBulkCopy=true");
    }
  }

  private static boolean has(String url, String property) {
    return url.contains(";" + property.toLowerCase(Locale.ROOT) + ";");
  }

  private static void require(boolean met, String setting) {
    if (!met) {
      throw Failure.usage("the data source's connections could lose or spoil rows")
          .use(setting + " in its properties");
    }
  }

  /** Returns false, with nothing sent that changes it, if the connection is in a transaction. */
  private boolean setUp(Session session, int patienceMillis) throws SQLException {
    if (internals != null) {
      driverSettings = internals.swap(new DriverInternals.Settings(false, 0));
    }
    int usualPatience = driver.getNetworkTimeout();
    driver.setNetworkTimeout(Runnable::run, patienceMillis);
    List<Integer> found = session.query(PROBE, row -> row.getInt(1));
    int depth = found.get(0);
    if (depth > 0) {
      if (found.get(1) != Engine.SYNAPSE_OR_FABRIC
          && (session.number("SELECT @@OPTIONS") & XACT_ABORT_BIT) == 0) {
        reset += " SET XACT_ABORT OFF;";
      }
      // In SQL, which is all that setAutoCommit does, so that the pool's own view never changes.
      if (depth > 1 || !driver.getAutoCommit()) {
        session.execute("SET IMPLICIT_TRANSACTIONS OFF");
        reset += " SET IMPLICIT_TRANSACTIONS ON;";
      }
    }
    driver.setNetworkTimeout(Runnable::run, usualPatience);
    return depth > 0;
  }

  @Override
  public void release() {
    try {
      if (!reset.isEmpty()) {
        int usualPatience = driver.getNetworkTimeout();
        driver.setNetworkTimeout(Runnable::run, RESET_MILLIS);
        new Session(driver).execute(reset);
        driver.setNetworkTimeout(Runnable::run, usualPatience);
      }
    } catch (SQLException | Failure e) {
      LoggerFactory.getLogger(Loan.class).debug("Evicting a connection: {}", e.getMessage());
      Tenure.super.release();
      return;
    }
    if (internals != null && driverSettings != null) {
      internals.swap(driverSettings);
    }
    giveBack(borrowed);
  }

  @Override
  public List<Socket> sockets() {
    return sockets;
  }

  @Override
  public void drop() {
    if (sockets.isEmpty()) {
      // With no socket to close, the driver waits behind a blocked write. Our caller must not.
      Threads.start("fbcp-evict", this::evict);
    } else {
      evict();
    }
  }

  private void evict() {
    new Tenure.Own(driver, sockets).drop();
    try {
      borrowed.createStatement().close();
    } catch (SQLException e) {
      // As meant: a pool learns that a connection is dead from an error that passes through it.
    }
    giveBack(borrowed);
  }

  private static void giveBack(Connection borrowed) {
    try {
      borrowed.close();
    } catch (SQLException e) {
      // It is dead, and the pool has it.
    }
  }
}
