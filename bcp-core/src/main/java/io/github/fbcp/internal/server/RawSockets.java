package io.github.fbcp.internal.server;

import io.github.fbcp.internal.type.Digests;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import javax.net.SocketFactory;

/**
 * Gives the driver plain sockets and keeps hold of them. Only closing the socket under the TLS
 * layer ends a write that is blocked: the driver's own abort waits behind it.
 */
public final class RawSockets extends SocketFactory {
  private static final Map<String, Collection<Socket>> CONNECTING = new ConcurrentHashMap<>();

  private final Collection<Socket> made;

  /** The driver calls this, with the key that {@link #collect} gave it. */
  public RawSockets(String key) {
    made = CONNECTING.getOrDefault(key, new ArrayList<>());
  }

  /** Connects with properties that make the driver add each socket to the collection. */
  static Connection collect(
      Collection<Socket> sockets, Function<Map<String, String>, Connection> connect) {
    String key = Digests.random();
    CONNECTING.put(key, sockets);
    try {
      return connect.apply(
          Map.of(
              "socketFactoryClass",
              RawSockets.class.getName(),
              "socketFactoryConstructorArg",
              key));
    } finally {
      CONNECTING.remove(key);
    }
  }

  @Override
  public Socket createSocket() {
    return noted(new GatheringSocket());
  }

  @Override
  public Socket createSocket(String host, int port) throws IOException {
    return noted(new Socket(host, port));
  }

  @Override
  public Socket createSocket(String host, int port, InetAddress local, int localPort)
      throws IOException {
    return noted(new Socket(host, port, local, localPort));
  }

  @Override
  public Socket createSocket(InetAddress host, int port) throws IOException {
    return noted(new Socket(host, port));
  }

  @Override
  public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort)
      throws IOException {
    return noted(new Socket(host, port, local, localPort));
  }

  private Socket noted(Socket socket) {
    made.add(socket);
    return socket;
  }
}
