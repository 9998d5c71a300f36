package io.github.fbcp.internal.server;

import com.microsoft.sqlserver.jdbc.SQLServerDriver;
import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import java.net.InetAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Opens connections to one warehouse, always with TLS. */
public final class DriverConnector implements Connector {
  private final Address address;
  private final SignIn signIn;
  private final Properties settings = new Properties();
  private volatile boolean everAnswered;

  /**
   * Takes the certificate to trust in place of Java's authorities, if any.
   *
   * @param timesAsText whether bulk copies will give the driver dates and times as text
   * @param tuning properties of the driver's that the user has chosen
   */
  public DriverConnector(
      Address address,
      SignIn signIn,
      @Nullable Path certificate,
      boolean trustAnyCertificate,
      boolean timesAsText,
      Map<String, Object> tuning) {
    this.address = address;
    this.signIn = signIn;
    set("serverName", address.host());
    set("instanceName", address.instance());
    set("portNumber", address.port() == 0 ? "" : address.port());
    set("databaseName", address.database());
    set("applicationName", "fbcp");
    set("encrypt", true);
    set("trustServerCertificate", trustAnyCertificate);
    if (certificate != null && !trustAnyCertificate) {
      set("trustManagerClass", PinnedCertificate.class.getName());
      set("trustManagerConstructorArg", PinnedCertificate.read(certificate).content());
    }
    // A silent reconnection would lose an open transaction, and commit would not notice.
    set("connectRetryCount", 0);
    set("transparentNetworkIPResolution", false);
    set("sendTemporalDataTypesAsStringForBulkCopy", timesAsText);
    tuning.forEach(this::set);
  }

  /** All that another process needs for one login. */
  Login login() {
    Properties properties = new Properties();
    properties.putAll(settings);
    signIn.addTo(properties);
    return new Login(address, properties);
  }

  private void set(String name, Object value) {
    if (!value.toString().isEmpty()) {
      settings.setProperty(name, value.toString());
    }
  }

  @Override
  public Connection connect() {
    return connect(Map.of());
  }

  @Override
  public Session open(Dialing dialing) {
    Collection<Socket> sockets = new CopyOnWriteArrayList<>();
    try (Cancellation.Hook ignored =
        dialing.cancellation().onCancel(() -> Tenure.closeAll(sockets))) {
      Connection connection =
          RawSockets.collect(
              sockets,
              properties -> {
                Map<String, String> all = new HashMap<>(properties);
                all.put(
                    "loginTimeout",
                    settings.getProperty("loginTimeout", Integer.toString(dialing.seconds())));
                return connect(all);
              });
      return new Session(connection, new Tenure.Own(connection, sockets));
    } finally {
      if (sockets.stream().anyMatch(Socket::isConnected)) {
        everAnswered = true;
      }
    }
  }

  @Override
  public boolean everAnswered() {
    return everAnswered;
  }

  /** Connects with further properties of the driver's. */
  private Connection connect(Map<String, String> further) {
    try {
      // The driver would try an unknown host again and again, before and after asking for a token.
      InetAddress.getAllByName(address.host());
    } catch (UnknownHostException e) {
      throw new Failure(ErrorCode.CONNECTION_FAILED, "there is no host called " + address.host(), e)
          .advise("Copy the SQL connection string from the warehouse's settings.");
    }
    Properties properties = new Properties();
    properties.putAll(settings);
    properties.putAll(further);
    signIn.addTo(properties);
    try {
      return new SQLServerDriver().connect("jdbc:sqlserver://", properties);
    } catch (SQLException e) {
      throw explain(e);
    }
  }

  private Failure explain(SQLException e) {
    String message = ServerErrors.message(e);
    ErrorCode code = LoginErrors.codeOf(e);
    return switch (code) {
      case CERTIFICATE_REFUSED ->
          new Failure(
                  code,
                  "the certificate of "
                      + address
                      + " is not trusted: "
                      + LoginErrors.certificateFault(e).orElseThrow().getMessage(),
                  e)
              .use("--server-certificate with the server's own certificate");
      case DATABASE_NOT_FOUND ->
          new Failure(
                  code,
                  "there is no database "
                      + Wording.quote(address.database())
                      + " on "
                      + address
                      + " that this login may use",
                  e)
              .advise("The server said: " + message);
      case SIGN_IN_FAILED ->
          new Failure(code, "the server " + address + " refused the login: " + message, e)
              .advise(
                  "Check the password, or that the token is fresh and for https://database.windows.net.");
      default -> new Failure(code, "could not connect to " + address + ": " + message, e);
    };
  }

  @Override
  public String toString() {
    return address + (address.database().isEmpty() ? "" : "/" + address.database());
  }
}
