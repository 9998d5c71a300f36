package io.github.fbcp.internal.server;

import java.io.IOException;
import java.net.Socket;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collection;

/** The two ways in which a session lets go of its connection. Only one is called, once. */
interface Tenure {
  /** Ends the connection, whatever another thread is doing with it, once its sockets are closed. */
  void drop();

  /** Parts with a connection that is between requests. */
  default void release() {
    closeAll(sockets());
    drop();
  }

  /** The sockets under the connection, as far as they are known. */
  Collection<Socket> sockets();

  /** A connection that nobody else will use. */
  record Own(Connection connection, Collection<Socket> sockets) implements Tenure {
    @Override
    public void drop() {
      try (connection) {
        connection.abort(Runnable::run);
      } catch (SQLException e) {
        // It is closed already.
      }
    }
  }

  static void closeAll(Collection<Socket> sockets) {
    for (Socket socket : sockets) {
      try {
        socket.close();
      } catch (IOException e) {
        // Nothing more can be done with it.
      }
    }
  }
}
