package io.github.fbcp.local.tds;

import io.github.fbcp.local.tds.transport.Channel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Listens on loopback, and gives each connection a thread. */
public final class TdsServer implements AutoCloseable {
  public static final String HOST = "127.0.0.1";

  /** Fabric's limit. Here it bounds the threads and buffers that clients can tie up. */
  private static final int MAX_CONNECTIONS = 724;

  private static final int WATCH_MILLIS = 50;
  private static final int FIRST_SESSION_ID = 51;

  private final Service service;
  private final ServerSocket listener;
  private final Thread acceptor;
  private final Map<Connection, Thread> connections = new ConcurrentHashMap<>();
  private int accepted;

  private TdsServer(Service service, ServerSocket listener) {
    this.service = service;
    this.listener = listener;
    acceptor = daemon("fbcp-local-listener", this::listen);
  }

  /** Starts a server on a port, or on any free one for 0. */
  public static TdsServer start(Service service, int port) throws IOException {
    ServerSocket listener = new ServerSocket();
    try {
      listener.bind(
          new InetSocketAddress(InetAddress.getAllByName(HOST)[0], port), MAX_CONNECTIONS);
      listener.setSoTimeout(WATCH_MILLIS);
    } catch (IOException e) {
      listener.close();
      throw new IOException("Cannot listen on " + HOST + "," + port + ": " + e.getMessage(), e);
    }
    TdsServer server = new TdsServer(service, listener);
    server.acceptor.start();
    return server;
  }

  public int port() {
    return listener.getLocalPort();
  }

  public int connections() {
    return connections.size();
  }

  /** Ends every connection, and returns once their sessions have rolled back. */
  @Override
  public void close() {
    try {
      listener.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    awaitEnd(acceptor, () -> {});
    connections.keySet().forEach(Connection::abort);
    connections.forEach((connection, thread) -> awaitEnd(thread, connection::abort));
  }

  private void listen() {
    while (!listener.isClosed()) {
      try {
        serve(listener.accept());
      } catch (SocketTimeoutException e) {
        // Time to look at the connections.
      } catch (IOException e) {
        Connection.logEnd(e);
      }
      connections.keySet().forEach(Connection::cancelIfAsked);
    }
  }

  private void serve(Socket socket) throws IOException {
    if (connections.size() >= MAX_CONNECTIONS) {
      socket.close();
      return;
    }
    socket.setTcpNoDelay(true);
    int sessionId = FIRST_SESSION_ID + accepted++ % 30_000;
    Connection connection = new Connection(service, new Channel(socket), sessionId);
    Thread thread =
        daemon(
            "fbcp-local-session-" + sessionId,
            () -> {
              try {
                connection.serve();
              } finally {
                connections.remove(connection);
              }
            });
    connections.put(connection, thread);
    thread.start();
  }

  private static Thread daemon(String name, Runnable work) {
    Thread thread = new Thread(work, name);
    thread.setDaemon(true);
    return thread;
  }

  /** Waits even when interrupted: the database must not close under a running session. */
  private static void awaitEnd(Thread thread, Runnable hurry) {
    boolean interrupted = false;
    while (thread.isAlive()) {
      hurry.run();
      try {
        thread.join(WATCH_MILLIS);
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
