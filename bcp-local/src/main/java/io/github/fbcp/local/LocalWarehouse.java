package io.github.fbcp.local;

import io.github.fbcp.local.engine.Database;
import io.github.fbcp.local.engine.store.Folder;
import io.github.fbcp.local.fault.Fault;
import io.github.fbcp.local.storage.Containers;
import io.github.fbcp.local.storage.OtherStorage;
import io.github.fbcp.local.storage.Stage;
import io.github.fbcp.local.tds.Service;
import io.github.fbcp.local.tds.TdsServer;
import io.github.fbcp.local.tds.login.Account;
import io.github.fbcp.local.tds.transport.ServerCertificate;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A running local warehouse: a TDS server on loopback, with a certificate and credentials made for
 * this run. Any thread may use it.
 *
 * <pre>{@code
 * try (LocalWarehouse warehouse = LocalWarehouse.builder().start();
 *     Connection connection =
 *         DriverManager.getConnection(warehouse.jdbcUrl(), warehouse.jdbcProperties())) {
 *   ...
 * }
 * }</pre>
 */
public final class LocalWarehouse implements AutoCloseable {
  private static final String DATABASE = "warehouse";

  private final Service service;
  private final Stage stage;
  private final TdsServer server;
  private final ClientAccess access;
  private boolean closed;

  private LocalWarehouse(Service service, Stage stage, int port) throws IOException {
    this.stage = stage;
    this.service = service;
    server = TdsServer.start(service, port);
    try {
      access = new ClientAccess(service, server.port());
    } catch (IOException e) {
      server.close();
      throw e;
    }
  }

  public static Builder builder() {
    return new Builder();
  }

  public Profile profile() {
    return service.profile();
  }

  public int port() {
    return server.port();
  }

  /** The {@code FBCP_} variables that reach this warehouse as its owner. They hold a secret. */
  public Map<String, String> environment() {
    return access.environment(Account.OWNER);
  }

  /** Like {@link #environment()}, for a user who has only INSERT and SELECT rights. */
  public Map<String, String> appendOnlyEnvironment() {
    return access.environment(Account.APPENDER);
  }

  /**
   * The URL of a Blob Storage container that COPY INTO can read, with a secret in its query. Its
   * server has the warehouse's certificate, and starts on the first call.
   */
  public String stage() {
    return stage.url();
  }

  /** The folder whose files are the blobs of {@link #stage()}. */
  public Path stageFolder() {
    return stage.folder();
  }

  /**
   * Writes {@link #environment()}, and {@link #stage()} as {@code FBCP_STAGE}, in {@code
   * NAME=value} lines. The file appears whole, and where the file system has POSIX permissions,
   * only its owner can read it.
   */
  public void writeEnvironment(Path file) throws IOException {
    access.writeEnvironment(file, stage());
  }

  /** The URL for mssql-jdbc, to be used with {@link #jdbcProperties()}. It holds no secret. */
  public String jdbcUrl() {
    return access.jdbcUrl();
  }

  /** A new set of mssql-jdbc's properties: the database, verified TLS and the owner's login. */
  public Properties jdbcProperties() {
    return access.jdbcProperties();
  }

  /**
   * Makes a new access token for the owner, good for logins during the given time.
   *
   * @throws IllegalStateException unless the profile is {@link Profile#FABRIC}
   */
  public String issueToken(Duration life) {
    if (profile() != Profile.FABRIC) {
      throw new IllegalStateException("Only the fabric profile takes access tokens.");
    }
    return service.credentials().issue(Account.OWNER, Instant.now().plus(life));
  }

  /**
   * Adds a fault, such as {@code cut@after-commit} or {@code transient=24556@request:3}. Its steps
   * are counted from now. docs/local-warehouse.md lists the actions and steps.
   *
   * @throws IllegalArgumentException if the text is not a fault
   */
  public void inject(String spec) {
    service.faults().add(Fault.parse(spec));
  }

  /** The faults that have struck since {@link #clearFaults}, as written, once for each strike. */
  public List<String> firedFaults() {
    return service.faults().fired();
  }

  public void clearFaults() {
    service.faults().clear();
  }

  /** How many logins have succeeded. */
  public long logins() {
    return service.logins().get();
  }

  /** How many round trips sessions have made after logging in. */
  public long requests() {
    return service.requests().get();
  }

  /** How many connections are open, counting any whose last request still runs. */
  public int connections() {
    return server.connections();
  }

  /** Ends all connections, rolling back their transactions, and closes the database. */
  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    server.close();
    stage.close();
    service.database().close();
    access.close();
  }

  /** Options of a local warehouse. Without any, it is a Fabric in memory on a free port. */
  public static final class Builder {
    private final Set<Quirk> quirks = EnumSet.noneOf(Quirk.class);
    private final List<Fault> faults = new ArrayList<>();
    private @Nullable Path directory;
    private @Nullable Profile profile;
    private @Nullable OtherStorage storage;
    private int port;
    private boolean discard;
    private long bulkBytesPerSecond;
    private Duration requestDelay = Duration.ZERO;

    private Builder() {}

    /** Keeps the tables in a folder, which is made if it is missing. */
    public Builder directory(Path directory) {
      this.directory = directory;
      return this;
    }

    /** Without this, a folder keeps the profile that it was made with, and a new one is Fabric. */
    public Builder profile(Profile profile) {
      this.profile = profile;
      return this;
    }

    /** The port on 127.0.0.1, or 0 for any free one. */
    public Builder port(int port) {
      require(port >= 0 && port <= 0xFFFF, "The port must be from 0 to 65535, not " + port);
      this.port = port;
      return this;
    }

    /**
     * Whether the rows of bulk loads and COPY INTO are checked for their framing and counted, but
     * not stored.
     */
    public Builder discard(boolean discard) {
      this.discard = discard;
      return this;
    }

    public Builder quirk(Quirk quirk) {
      quirks.add(quirk);
      return this;
    }

    /**
     * Lets COPY INTO read one more container, and write error files to it, with the statement's own
     * signature. It is for tests against Azurite.
     *
     * @param url on loopback, as in {@code https://127.0.0.1:10000/account/container}
     * @param certificate a PEM file with the one certificate to trust
     * @throws IllegalArgumentException if the URL is any other, or the certificate is unreadable
     */
    public Builder storage(String url, Path certificate) {
      storage = new OtherStorage(url, certificate);
      return this;
    }

    /** Adds a fault as {@link LocalWarehouse#inject} does. */
    public Builder fault(String spec) {
      faults.add(Fault.parse(spec));
      return this;
    }

    /**
     * Holds each connection's bulk data, and each upload to the stage, to a rate; 0 lifts the
     * limit.
     */
    public Builder bulkBytesPerSecond(long rate) {
      require(rate >= 0, "The bulk rate must not be negative, but is " + rate);
      bulkBytesPerSecond = rate;
      return this;
    }

    /** Makes every request wait before it runs, as a distant server would. */
    public Builder requestDelay(Duration delay) {
      require(!delay.isNegative(), "The request delay must not be negative, but is " + delay);
      requestDelay = delay;
      return this;
    }

    /**
     * Starts a warehouse, which accepts connections when this returns.
     *
     * @throws IOException with a message for the user, if the folder or the port cannot be used
     */
    public LocalWarehouse start() throws IOException {
      Profile profile = chosenProfile();
      // Both are slow in a cold JVM, so they overlap.
      CompletableFuture<ServerCertificate> certificate =
          CompletableFuture.supplyAsync(ServerCertificate::generate);
      Stage stage = new Stage(directory, certificate::join, bulkBytesPerSecond);
      Database database = null;
      try {
        database =
            Database.open(
                new Database.Settings(
                    directory,
                    DATABASE,
                    profile,
                    discard,
                    Set.copyOf(quirks),
                    new Containers(stage, storage)));
        stage.tidy();
        Service service =
            new Service(database, profile, certificate.join(), bulkBytesPerSecond, requestDelay);
        faults.forEach(service.faults()::add);
        return new LocalWarehouse(service, stage, port);
      } catch (IOException | RuntimeException e) {
        stage.close();
        if (database != null) {
          database.close();
        }
        throw e;
      }
    }

    private Profile chosenProfile() throws IOException {
      if (profile != null) {
        return profile;
      }
      return directory == null
          ? Profile.FABRIC
          : Folder.profileOf(directory).orElse(Profile.FABRIC);
    }

    private static void require(boolean valid, String complaint) {
      if (!valid) {
        throw new IllegalArgumentException(complaint + ".");
      }
    }
  }
}
