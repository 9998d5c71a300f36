package io.github.fbcp;

import io.github.fbcp.internal.fabric.Fabric;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.route.Door;
import io.github.fbcp.internal.server.Address;
import io.github.fbcp.internal.server.Connector;
import io.github.fbcp.internal.server.DataSourceConnector;
import io.github.fbcp.internal.server.DriverConnector;
import io.github.fbcp.internal.server.SignIn;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** What a builder has been told about where the server is and how to reach it. */
final class ServerSettings {
  @Nullable String host;
  int port;
  String database = "";
  @Nullable String warehouse;
  @Nullable DataSource dataSource;
  @Nullable Path certificate;
  boolean trustServerCertificate;
  final Map<String, Object> tuning = new HashMap<>(Map.of("packetSize", Warehouse.LARGEST_PACKET));

  Connector connector(SignIn identity, Door door, Fabric fabric, @Nullable String workspace) {
    if (dataSource != null && (host != null || warehouse != null)) {
      throw Failure.usage("a warehouse takes a host or a data source, not both");
    } else if (dataSource != null) {
      return new DataSourceConnector(dataSource, door == Door.ENCODED);
    }
    return new DriverConnector(
        address(fabric, workspace),
        identity,
        certificate,
        trustServerCertificate,
        door == Door.PUBLIC,
        tuning);
  }

  private Address address(Fabric fabric, @Nullable String workspace) {
    if (warehouse == null && host != null) {
      return Address.parse(port == 0 ? host : host + "," + port, database);
    } else if (warehouse == null) {
      throw Failure.usage("no warehouse is named")
          .use("-S and -d")
          .use("FBCP_SERVER and FBCP_DATABASE")
          .use("--workspace and --warehouse")
          .use("--local DIR for one on this machine");
    } else if (host != null || !database.isEmpty()) {
      throw Failure.usage(
          "--warehouse (FBCP_WAREHOUSE) takes the place of a server and a database, so they cannot be named too");
    } else if (workspace == null) {
      throw Failure.usage("--warehouse needs --workspace or FBCP_WORKSPACE");
    }
    return fabric.warehouse(workspace, warehouse);
  }
}
