package io.github.fbcp.internal.server;

import com.microsoft.sqlserver.jdbc.SQLServerDriver;
import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Opens connections to one warehouse, always with TLS. */
public final class Connector {
  private static final Set<Integer> NO_SUCH_DATABASE = Set.of(4060, 4063, 4064, 911);
  private static final Set<Integer> LOGIN_REFUSED =
      Set.of(18456, 18452, 18470, 18486, 18487, 18488);

  private final Address address;
  private final SignIn signIn;
  private final Properties settings = new Properties();

  /**
   * Takes the certificate to trust in place of Java's authorities, if any.
   *
   * @param timesAsText whether bulk copies will give the driver dates and times as text
   * @param tuning properties of the driver's that the user has chosen
   */
  public Connector(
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
      // Made once here, so that a wrong file is named before any connection.
      set("trustManagerClass", new PinnedCertificate(certificate.toString()).getClass().getName());
      set("trustManagerConstructorArg", certificate);
    }
    // A silent reconnection would lose an open transaction, and commit would not notice.
    set("connectRetryCount", 0);
    set("transparentNetworkIPResolution", false);
    set("sendTemporalDataTypesAsStringForBulkCopy", timesAsText);
    tuning.forEach(this::set);
  }

  private void set(String name, Object value) {
    if (!value.toString().isEmpty()) {
      settings.setProperty(name, value.toString());
    }
  }

  public Connection connect() {
    return connect(Map.of());
  }

  /** Connects with further properties of the driver's. */
  Connection connect(Map<String, String> further) {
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
    for (Throwable cause = e; cause != null; cause = cause.getCause()) {
      if (cause instanceof CertificateException) {
        return new Failure(
                ErrorCode.CERTIFICATE_REFUSED,
                "the certificate of " + address + " is not trusted: " + cause.getMessage(),
                e)
            .use("--server-certificate with the server's own certificate");
      }
    }
    if (NO_SUCH_DATABASE.contains(e.getErrorCode()) || message.contains("database was not found")) {
      return new Failure(
              ErrorCode.DATABASE_NOT_FOUND,
              "there is no database "
                  + Wording.quote(address.database())
                  + " on "
                  + address
                  + " that this login may use",
              e)
          .advise("The server said: " + message);
    }
    if (LOGIN_REFUSED.contains(e.getErrorCode())) {
      return new Failure(
              ErrorCode.SIGN_IN_FAILED,
              "the server " + address + " refused the login: " + message,
              e)
          .advise(
              "Check the password, or that the token is fresh and for https://database.windows.net.");
    }
    return new Failure(
        ErrorCode.CONNECTION_FAILED, "could not connect to " + address + ": " + message, e);
  }

  @Override
  public String toString() {
    return address + (address.database().isEmpty() ? "" : "/" + address.database());
  }
}
