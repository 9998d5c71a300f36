package io.github.fbcp.internal.route;

import com.microsoft.sqlserver.jdbc.SQLServerBulkCopy;
import com.microsoft.sqlserver.jdbc.SQLServerBulkCopyOptions;
import com.microsoft.sqlserver.jdbc.SQLServerConnection;
import io.github.fbcp.internal.batch.Batch;
import io.github.fbcp.internal.server.Engine;
import io.github.fbcp.internal.server.ServerErrors;
import io.github.fbcp.internal.server.Session;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.TableName;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Sends batches over one session with SQLServerBulkCopy. After a failure, drop the session. */
public final class BulkRoute {
  private final SQLServerConnection connection;
  private final Door door;
  private final boolean fabric;

  // The driver asks for a table's metadata once for each of these, and keeps it.
  private final Map<List<Object>, SQLServerBulkCopy> copies = new HashMap<>();

  public BulkRoute(Session session, Door door, Engine engine) {
    try {
      connection = session.connection().unwrap(SQLServerConnection.class);
    } catch (SQLException e) {
      throw ServerErrors.explain(e);
    }
    this.door = door;
    fabric = engine.fabric();
  }

  /** Returns once the server has acknowledged every row. */
  public void send(Batch batch, TableName table) {
    try {
      List<Object> shape = List.of(table, batch.columns());
      SQLServerBulkCopy copy = copies.get(shape);
      if (copy == null) {
        copy = prepare(table, batch.columns());
        copies.put(shape, copy);
      }
      copy.writeToServer(
          door == Door.ENCODED
              ? new EncodedData(batch, new PacketWriter(connection))
              : new ObjectData(batch, fabric));
    } catch (SQLException e) {
      throw ServerErrors.explain(e);
    }
  }

  private SQLServerBulkCopy prepare(TableName table, List<Column> columns) throws SQLException {
    // The rows are treated as an INSERT would treat them, which is none of the driver's defaults.
    SQLServerBulkCopyOptions options = new SQLServerBulkCopyOptions();
    options.setKeepNulls(true);
    options.setKeepIdentity(true);
    options.setCheckConstraints(true);
    options.setFireTriggers(true);
    options.setBulkCopyTimeout(0);
    SQLServerBulkCopy copy = new SQLServerBulkCopy(connection);
    copy.setBulkCopyOptions(options);
    copy.setDestinationTableName(table.sql());
    for (int i = 0; i < columns.size(); i++) {
      copy.addColumnMapping(i + 1, columns.get(i).name());
    }
    return copy;
  }
}
