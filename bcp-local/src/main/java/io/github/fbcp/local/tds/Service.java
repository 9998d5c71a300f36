package io.github.fbcp.local.tds;

import io.github.fbcp.local.Profile;
import io.github.fbcp.local.engine.Database;
import io.github.fbcp.local.fault.FaultPlan;
import io.github.fbcp.local.tds.login.Credentials;
import io.github.fbcp.local.tds.transport.ServerCertificate;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/**
 * What all the connections of a server share.
 *
 * @param bulkBytesPerSecond the rate at which each connection takes bulk data; 0 for no limit
 * @param requestDelay the wait before each request runs
 * @param logins counts the logins that succeed
 * @param requests counts the requests of sessions
 */
public record Service(
    Database database,
    Profile profile,
    ServerCertificate certificate,
    Credentials credentials,
    FaultPlan faults,
    long bulkBytesPerSecond,
    Duration requestDelay,
    AtomicLong logins,
    AtomicLong requests) {

  /** A service that has no secrets, faults or counts yet. */
  public Service(
      Database database,
      Profile profile,
      ServerCertificate certificate,
      long bulkBytesPerSecond,
      Duration requestDelay) {
    this(
        database,
        profile,
        certificate,
        new Credentials(profile),
        new FaultPlan(),
        bulkBytesPerSecond,
        requestDelay,
        new AtomicLong(),
        new AtomicLong());
  }
}
