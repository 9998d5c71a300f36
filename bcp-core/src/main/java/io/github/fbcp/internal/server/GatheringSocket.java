package io.github.fbcp.internal.server;

import java.io.BufferedOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import org.jspecify.annotations.Nullable;

/**
 * Sends the packets of a long message several at a time. The driver writes each on its own, and the
 * calls into the system then cost more than encrypting them.
 *
 * <p>Only a write the size of a full packet is held back. A shorter one ends a message or cancels
 * one, and a read shows that a message has ended on a full packet, so both send what is held.
 */
final class GatheringSocket extends Socket {
  private static final int FULL_PACKET = 16_384;

  /** The most that the JDK passes to the system in one call. */
  private static final int MOST_HELD = 128 << 10;

  private @Nullable Gathered out;

  @Override
  public synchronized OutputStream getOutputStream() throws IOException {
    if (out == null) {
      out = new Gathered(super.getOutputStream());
    }
    return out;
  }

  @Override
  public InputStream getInputStream() throws IOException {
    Gathered request = (Gathered) getOutputStream();
    return new FilterInputStream(super.getInputStream()) {
      @Override
      public int read() throws IOException {
        request.send();
        return in.read();
      }

      @Override
      public int read(byte[] to, int offset, int length) throws IOException {
        request.send();
        return in.read(to, offset, length);
      }
    };
  }

  private static final class Gathered extends OutputStream {
    private final BufferedOutputStream held;

    Gathered(OutputStream socket) {
      held = new BufferedOutputStream(socket, MOST_HELD);
    }

    @Override
    public void write(int value) throws IOException {
      held.write(value);
      send();
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      held.write(bytes, offset, length);
      if (length < FULL_PACKET) {
        send();
      }
    }

    /** TLS flushes after every record, so that cannot be the sign to send. */
    void send() throws IOException {
      held.flush();
    }

    @Override
    public void close() throws IOException {
      held.close();
    }
  }
}
