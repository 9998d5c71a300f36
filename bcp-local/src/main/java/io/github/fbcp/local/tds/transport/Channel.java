package io.github.fbcp.local.tds.transport;

import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.time.Duration;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult;
import javax.net.ssl.SSLEngineResult.HandshakeStatus;
import javax.net.ssl.SSLEngineResult.Status;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** A client's socket: clear until the handshake is over, and TLS from then on. */
public final class Channel implements AutoCloseable {
  /** Room for the largest TLS record, encrypted or not. */
  static final int RECORD_BYTES = 20 * 1024;

  /** The most that the JDK takes from a socket in one call. */
  private static final int READ_BYTES = 128 * 1024;

  private final Socket socket;
  private final ByteBuffer received = ByteBuffer.allocate(READ_BYTES).flip();
  private final ByteBuffer encrypted = ByteBuffer.allocate(RECORD_BYTES);
  private @Nullable SSLEngine tls;

  public Channel(Socket socket) {
    this.socket = socket;
  }

  /** Limits the wait for each read; zero waits for ever. */
  public void setTimeout(Duration timeout) {
    try {
      socket.setSoTimeout(Math.toIntExact(timeout.toMillis()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Whether the client has sent more, or has left. Consumes nothing. */
  public boolean hasNews() {
    return hasLeft() || received.hasRemaining();
  }

  /** Whether the client has left. Consumes nothing. */
  public boolean hasLeft() {
    try {
      if (received.remaining() == received.capacity()) {
        // The end of the stream is queued behind data that we will not take. A closed socket
        // answers an urgent byte with a reset, and an open one ignores it.
        socket.sendUrgentData(0);
        return false;
      }
      int timeout = socket.getSoTimeout();
      socket.setSoTimeout(1);
      try {
        receive();
      } finally {
        socket.setSoTimeout(timeout);
      }
      return false;
    } catch (IOException e) {
      return !(e instanceof SocketTimeoutException);
    }
  }

  void encryptWith(SSLEngine engine) {
    tls = engine;
  }

  /** Puts the next bytes, at least one and at most a TLS record, into an empty buffer. */
  void read(ByteBuffer into) {
    try {
      while (into.position() == 0) {
        if (!received.hasRemaining() || !transfer(into)) {
          receive();
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void write(ByteBuffer bytes) {
    try {
      if (tls == null) {
        send(bytes);
        return;
      }
      while (bytes.hasRemaining()) {
        check(tls.wrap(bytes, encrypted.clear()));
        send(encrypted.flip());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns false when a record has not arrived whole. */
  private boolean transfer(ByteBuffer into) throws SSLException {
    if (tls == null) {
      // One byte at a time, because the first encrypted record may follow the handshake closely.
      into.put(received.get());
      return true;
    }
    SSLEngineResult result = tls.unwrap(received, into);
    if (result.getStatus() == Status.BUFFER_UNDERFLOW) {
      return false;
    }
    check(result);
    return true;
  }

  private static void check(SSLEngineResult result) throws SSLException {
    if (result.getStatus() != Status.OK
        || result.getHandshakeStatus() != HandshakeStatus.NOT_HANDSHAKING) {
      throw new SSLException("The client ended TLS, or began a second handshake.");
    }
  }

  private void receive() throws IOException {
    received.compact();
    try {
      int count =
          socket.getInputStream().read(received.array(), received.position(), received.remaining());
      if (count <= 0) {
        throw new EOFException("The client has left.");
      }
      received.position(received.position() + count);
    } finally {
      received.flip();
    }
  }

  private void send(ByteBuffer bytes) throws IOException {
    socket
        .getOutputStream()
        .write(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
  }

  /** Closes the socket. Any thread may call this, which ends a blocked read or write. */
  @Override
  public void close() {
    try {
      socket.close();
    } catch (IOException e) {
      // A socket that cannot be closed is of no further use either.
    }
  }
}
