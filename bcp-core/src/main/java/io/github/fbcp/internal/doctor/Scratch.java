package io.github.fbcp.internal.doctor;

import io.github.fbcp.internal.commit.Ledger;
import io.github.fbcp.internal.commit.LedgerCommitter;
import io.github.fbcp.internal.commit.Run;
import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.server.Connector;
import io.github.fbcp.internal.server.Engine;
import io.github.fbcp.internal.server.Errand;
import io.github.fbcp.internal.server.Session;
import io.github.fbcp.internal.type.Digests;
import io.github.fbcp.internal.type.TableName;
import java.util.List;

/**
 * Tables to try things on. They are the work tables of a claim, like a load's, so `clean` leaves
 * them alone while they are in use and drops them if the process is killed.
 */
public final class Scratch {
  private static final String ID_PREFIX = "fbcp-scratch-";

  /** A condition on the ledger: the row comes from a trial, and not from a user's load. */
  public static final String LEDGER_ROW = "load_id LIKE '" + ID_PREFIX + "%'";

  private final Connector connector;
  private final Run run = Run.of(newLoadId(), new TableName(Ledger.SCHEMA, "scratch"));
  private final Ledger ledger;
  private final LedgerCommitter committer;

  public Scratch(Connector connector, Engine engine) {
    this.connector = connector;
    ledger = new Ledger(engine, run);
    committer = new LedgerCommitter(engine, run);
  }

  static String newLoadId() {
    return ID_PREFIX + Digests.random();
  }

  /** Takes the claim. It needs the same rights as a load with the ledger. */
  public void open(Errand errand) {
    errand.run(
        session ->
            LedgerCommitter.start(
                session, List.of(ledger.state(false).after(committer.opening(false, true)))));
  }

  /** Makes a new table with these column definitions. */
  TableName table(Session session, String columns) {
    TableName name = newName();
    session.execute("CREATE TABLE " + name.sql() + " (" + columns + ")");
    return name;
  }

  TableName newName() {
    TableName name = run.newWorkTable();
    committer.workTables().adopt(List.of(name));
    return name;
  }

  /** Drops the tables and the claim, even after a cancellation, and says whether it could. */
  public boolean remove() {
    try (Errand errand = new Errand(connector, new Cancellation())) {
      errand.run(session -> committer.end(errand.sessions(), List.of(), null));
      return true;
    } catch (Failure failure) {
      return false;
    }
  }
}
