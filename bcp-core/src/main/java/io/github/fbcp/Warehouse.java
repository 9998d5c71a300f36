package io.github.fbcp;

import com.azure.core.credential.TokenCredential;
import io.github.fbcp.internal.doctor.Doctor;
import io.github.fbcp.internal.export.Origin;
import io.github.fbcp.internal.load.Destination;
import io.github.fbcp.internal.meter.Meters;
import io.github.fbcp.internal.meter.MicrometerMeters;
import io.github.fbcp.internal.route.Door;
import io.github.fbcp.internal.server.Connector;
import io.github.fbcp.internal.server.Entra;
import io.github.fbcp.internal.server.Errand;
import io.github.fbcp.internal.server.SignIn;
import io.github.fbcp.internal.storage.Storage;
import io.github.fbcp.internal.upkeep.Cleaner;
import io.github.fbcp.internal.upkeep.History;
import io.github.fbcp.internal.writer.Writers;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * A Fabric warehouse or a SQL Server database to load. Many threads may use it at once.
 *
 * <pre>{@code
 * try (Warehouse warehouse = Warehouse.fromEnvironment()) {
 *   warehouse.load(Source.file(Path.of("orders.csv"))).into("dbo.orders").run();
 * }
 * }</pre>
 */
public final class Warehouse implements AutoCloseable {
  /** The size of a packet unless a smaller is given. TLS takes no larger one. */
  public static final int LARGEST_PACKET = 16_384;

  private final Destination destination;
  private final Writers writers;

  private Warehouse(Destination destination, long writerMemory, int writerConnections) {
    this.destination = destination;
    writers = new Writers(destination, writerMemory, writerConnections);
  }

  /** The warehouse that the {@code FBCP_*} variables name. See {@link Builder#environment}. */
  public static Warehouse fromEnvironment() {
    return builder().environment(System.getenv()).build();
  }

  /** Begins to say where a warehouse is and how to sign in. */
  public static Builder builder() {
    return new Builder();
  }

  /** Begins to describe a load. Nothing happens until it is run. */
  public Load load(Source source) {
    return new Load(destination, source);
  }

  /** Begins to describe a writer of records, beans or maps. */
  public <T> TableWriter.Builder<T> writer(String table, Class<T> rowType) {
    return new TableWriter.Builder<>(writers, table, rowType);
  }

  /** The same for maps whose keys are the table's columns, or for {@link Row}s of those columns. */
  public TableWriter.Builder<Map<String, ?>> writer(String table) {
    return new TableWriter.Builder<>(writers, table, Map.class);
  }

  /** Begins to describe the copy job of that name. Nothing happens until it is run. */
  public CopyJob job(String name) {
    return new CopyJob(destination, name);
  }

  /** Makes, describes, reads and drops tables. */
  public Tables tables() {
    return new Tables(new Chores(destination));
  }

  /** Makes, lists and drops schemas. */
  public Schemas schemas() {
    return new Schemas(new Chores(destination));
  }

  /** Makes, updates, shows and drops columns' statistics. */
  public Statistics statistics() {
    return new Statistics(new Chores(destination));
  }

  /** Begins to describe the export of a table or view to a data file of bcp. */
  public Export export(String table) {
    return new Export(
        destination,
        () ->
            new Origin.OfTable(
                Errand.tableName(table, destination.connector(), destination.closing())));
  }

  /** The same for the first result of a query, which is run once. */
  public Export exportQuery(String query) {
    return new Export(destination, () -> new Origin.OfQuery(query));
  }

  /**
   * The loads in the ledger, the most recently active first. It creates nothing.
   *
   * @param table the only table of interest, or null for all
   * @param id the only id of interest, or null for all
   */
  public List<PastLoad> history(@Nullable String table, @Nullable String id, int limit) {
    return onErrand(errand -> History.read(errand, table, id, limit));
  }

  /**
   * Drops the tables that loads have left in the schema fbcp and their files in the stage, and
   * prunes the ledger. It is safe beside live loads.
   *
   * @param olderThan how long a load must have been silent to count as abandoned. One that is alive
   *     after all is stopped before its next commit.
   */
  public Cleaning clean(Duration olderThan) {
    return onErrand(errand -> new Cleaner(destination, errand, olderThan, false).clean());
  }

  /** What {@link #clean} would remove. It changes nothing. */
  public Cleaning previewClean(Duration olderThan) {
    return onErrand(errand -> new Cleaner(destination, errand, olderThan, true).clean());
  }

  private <T> T onErrand(Function<Errand, T> work) {
    try (Errand errand = new Errand(destination.connector(), destination.closing())) {
      return FbcpException.translating(() -> work.apply(errand));
    }
  }

  /**
   * Checks the sign-in, its rights and what this server really does, on scratch tables that it
   * removes. What is wrong is in the findings, and is not thrown.
   */
  public Checkup doctor() {
    return FbcpException.translating(new Doctor(destination, this::loadSamples)::examine);
  }

  private Optional<String> loadSamples(byte[] csv, String table, String id, Route route) {
    try {
      load(Source.stream(new ByteArrayInputStream(csv), "samples.csv"))
          .into(table)
          .id(id)
          .route(route)
          .run();
      return Optional.empty();
    } catch (FbcpException e) {
      return String.valueOf(e.getMessage()).lines().findFirst();
    }
  }

  /** Opens a JDBC connection with this warehouse's sign-in, for the caller to use and close. */
  public Connection connect() {
    return FbcpException.translating(destination.connector()::connect);
  }

  /**
   * Cancels the loads and exports that are running, and closes the writers that are open.
   *
   * @throws FbcpException if a writer could not commit what it held
   */
  @Override
  public void close() {
    destination.closing().cancel();
    TableWriter.closeAll(writers.close());
  }

  @Override
  public String toString() {
    return "Warehouse[" + destination.connector() + "]";
  }

  /** Says where a warehouse is and how to sign in. Of the ways to sign in, the last one counts. */
  public static final class Builder {
    private Supplier<SignIn> signIn = () -> Entra.signIn(EntraAuth.DEFAULT, "");
    private boolean publicDriverApiOnly;
    private Meters meters = Meters.NONE;
    private long writerMemory = Math.min(1_000_000_000, Runtime.getRuntime().maxMemory() / 4);
    private int writerConnections = 16;
    private final ServerSettings server = new ServerSettings();
    final StorageSettings storage = new StorageSettings();

    private Builder() {}

    /**
     * Takes what is set among {@code FBCP_SERVER}, {@code FBCP_DATABASE}, {@code FBCP_WORKSPACE},
     * {@code FBCP_WAREHOUSE}, {@code FBCP_SERVER_CERTIFICATE}, {@code FBCP_STAGE}, {@code
     * FBCP_STORAGE_SECRET}, {@code FBCP_STORAGE_HOST}, {@code FBCP_USER} with {@code
     * FBCP_PASSWORD}, and {@code FBCP_ACCESS_TOKEN}, which outranks a user.
     */
    public Builder environment(Map<String, String> variables) {
      Function<String, Optional<String>> variable =
          name ->
              Optional.ofNullable(variables.get("FBCP_" + name)).filter(value -> !value.isEmpty());
      variable.apply("WORKSPACE").ifPresent(this::workspace);
      variable.apply("SERVER").ifPresent(this::host);
      variable.apply("DATABASE").ifPresent(this::database);
      // It leaves the server set, so that a leftover variable is refused and misleads no load.
      variable.apply("WAREHOUSE").ifPresent(name -> server.warehouse = name);
      variable.apply("SERVER_CERTIFICATE").map(Path::of).ifPresent(this::serverCertificate);
      variable.apply("USER").ifPresent(user -> login(user, variable.apply("PASSWORD").orElse("")));
      variable.apply("ACCESS_TOKEN").ifPresent(this::accessToken);
      variable.apply("STAGE").ifPresent(this::stage);
      variable.apply("STORAGE_SECRET").ifPresent(this::storageSecret);
      variable.apply("STORAGE_HOST").ifPresent(this::storageHost);
      return this;
    }

    /** Takes {@code host}, {@code host,port} or {@code host\instance}. */
    public Builder host(String host) {
      server.host = host;
      server.warehouse = null;
      return this;
    }

    /** The {@link #host}'s port, if that names none. */
    public Builder port(int port) {
      server.port = port;
      return this;
    }

    /** On Fabric, the warehouse's display name. */
    public Builder database(String database) {
      server.database = database;
      return this;
    }

    /**
     * A Fabric workspace, by name or id. It holds the {@link #warehouse}, and the staging lakehouse
     * that serves if no {@link #stage(String) stage} is named.
     */
    public Builder workspace(String nameOrId) {
      storage.workspace = nameOrId;
      return this;
    }

    /** A warehouse of the {@link #workspace}, by name or id, in place of a host and a database. */
    public Builder warehouse(String nameOrId) {
      server.warehouse = nameOrId;
      server.host = null;
      server.database = "";
      return this;
    }

    /** Signs in with Microsoft Entra, asking the credential for a token at each login. */
    public Builder credential(TokenCredential credential) {
      signIn = () -> Entra.signIn(credential);
      return this;
    }

    /** Signs in with one of azure-identity's credentials. The default is its default chain. */
    public Builder auth(EntraAuth auth) {
      return auth(auth, "");
    }

    /** The same, with an account for an interactive sign-in to suggest. */
    public Builder auth(EntraAuth auth, String account) {
      signIn = () -> Entra.signIn(auth, account);
      return this;
    }

    /** Signs in with a token got elsewhere, for {@code https://database.windows.net}. */
    public Builder accessToken(String token) {
      return accessToken(() -> token);
    }

    /** The same, asking for a token at each login, so that a long load outlives any one of them. */
    public Builder accessToken(Supplier<String> tokens) {
      signIn = () -> SignIn.token(() -> tokens.get().strip());
      return this;
    }

    /** Signs in with a SQL login, which Fabric does not have. */
    public Builder login(String user, String password) {
      signIn = () -> SignIn.password(user, password);
      return this;
    }

    /**
     * The https URL of a folder in OneLake, ADLS Gen2 or Blob Storage, in which COPY INTO's files
     * are staged. It may end in a SAS token.
     */
    public Builder stage(String url) {
      return stage(() -> url);
    }

    /** The same, asked for when a stage is first needed. */
    public Builder stage(Supplier<String> url) {
      storage.stage = url;
      return this;
    }

    /** Without this, the secret tells; with no secret either, the Entra sign-in is used. */
    public Builder storageCredential(StorageCredential kind) {
      storage.credential = kind;
      return this;
    }

    /**
     * A SAS token, a whole SAS URL or an account's key, for URLs that have no token of their own.
     * It goes to one account: that of its URL, or else that of a stage that needs it, or else the
     * first that is named to this warehouse, which then refuses any other that would need it.
     */
    public Builder storageSecret(String secret) {
      storage.secret = secret;
      return this;
    }

    /**
     * Says that others choose the sources' URLs, as a service's clients do. The {@link
     * #storageSecret} then opens a source only if it is a whole SAS URL.
     */
    public Builder untrustedSources() {
      storage.untrustedSources = true;
      return this;
    }

    /**
     * Lets sources be on this {@code host[:port]}, which is not Azure's. It is sent a SAS token or
     * a key's signature, and never an Entra token.
     */
    public Builder storageHost(String host) {
      storage.hosts.add(host);
      return this;
    }

    /**
     * Trusts the server only if it shows a certificate that is in this PEM file. A storage host
     * that is not Azure's may show one of them too.
     */
    public Builder serverCertificate(Path pem) {
      server.certificate = pem;
      return this;
    }

    /** Encrypts without checking who is at the other end. */
    public Builder trustServerCertificate(boolean trust) {
      server.trustServerCertificate = trust;
      return this;
    }

    /** Expects this name in the server's certificate, in place of the host's. */
    public Builder certificateHost(String name) {
      return tune("hostNameInCertificate", name);
    }

    /** Starts TLS before any TDS, which is TDS 8.0. */
    public Builder strictTls() {
      return tune("encrypt", "strict");
    }

    /** Asks for a readable replica, to export from. */
    public Builder readOnlyIntent() {
      return tune("applicationIntent", "ReadOnly");
    }

    /** In whole seconds. The default is the driver's. */
    public Builder loginTimeout(Duration time) {
      return tune("loginTimeout", time.toSeconds());
    }

    /** From 512 to {@link #LARGEST_PACKET}. */
    public Builder packetSize(int bytes) {
      return tune("packetSize", bytes);
    }

    private Builder tune(String property, Object value) {
      server.tuning.put(property, value);
      return this;
    }

    /**
     * Takes connections from a pool or any other data source of mssql-jdbc's, which then decides on
     * the server, the sign-in and TLS. Each connection goes back as it came, or else closed. The
     * data source itself is left open.
     */
    public Builder dataSource(DataSource connections) {
      server.dataSource = connections;
      return this;
    }

    /** Keeps to mssql-jdbc's public interface, as with an untested version. It is much slower. */
    public Builder publicDriverApiOnly(boolean only) {
      publicDriverApiOnly = only;
      return this;
    }

    /** Publishes the meters of loads and writers there, under {@code fbcp.*}. */
    public Builder meterRegistry(MeterRegistry registry) {
      meters = new MicrometerMeters(registry);
      return this;
    }

    /**
     * How many bytes of uncommitted rows all the writers together may hold. The default is a
     * quarter of the heap, and at most 1 GB.
     */
    public Builder writerMemory(long bytes) {
      writerMemory = bytes;
      return this;
    }

    /** How many connections all the writers together may have. The default is 16. */
    public Builder writerConnections(int count) {
      writerConnections = count;
      return this;
    }

    /** A load that can only be previewed, with this builder's access to storage. */
    public Load withoutWarehouse(Source source) {
      return new Load(null, () -> storage.build(server.certificate, signIn.get().tokens()), source);
    }

    /** Checks the settings, and looks up a {@link #warehouse}. It does not connect to it. */
    public Warehouse build() {
      return FbcpException.translating(
          () -> new Warehouse(destination(), writerMemory, writerConnections));
    }

    private Destination destination() {
      Door door = publicDriverApiOnly ? Door.PUBLIC : Door.forThisDriver();
      SignIn identity = signIn.get();
      Storage stores = storage.build(server.certificate, identity.tokens());
      Connector connector = server.connector(identity, door, stores.fabric(), storage.workspace);
      return new Destination(connector, stores, door, meters);
    }
  }
}
