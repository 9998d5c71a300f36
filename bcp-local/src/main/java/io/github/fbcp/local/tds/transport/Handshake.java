package io.github.fbcp.local.tds.transport;

import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult.HandshakeStatus;
import javax.net.ssl.SSLEngineResult.Status;
import javax.net.ssl.SSLException;

/** The TLS handshake, which TDS 7 carries inside PRELOGIN messages. */
public final class Handshake {
  private final SSLEngine engine;
  private final MessageReader in;
  private final MessageWriter out;
  private final ByteBuffer scratch = ByteBuffer.allocate(Channel.RECORD_BYTES);
  private ByteBuffer received = ByteBuffer.allocate(0);

  private Handshake(SSLEngine engine, MessageReader in, MessageWriter out) {
    this.engine = engine;
    this.in = in;
    this.out = out;
  }

  /** Shakes hands, after which everything on the channel is encrypted. */
  public static void run(SSLEngine engine, Channel channel, MessageReader in, MessageWriter out) {
    try {
      new Handshake(engine, in, out).run();
    } catch (SSLException e) {
      throw new UncheckedIOException(e);
    }
    channel.encryptWith(engine);
  }

  private void run() throws SSLException {
    engine.beginHandshake();
    while (true) {
      switch (engine.getHandshakeStatus()) {
        case NEED_TASK -> engine.getDelegatedTask().run();
        case NEED_WRAP -> sendFlight();
        case NEED_UNWRAP, NEED_UNWRAP_AGAIN -> takeRecord();
        case FINISHED, NOT_HANDSHAKING -> {
          return;
        }
      }
    }
  }

  private void sendFlight() throws SSLException {
    out.begin(MessageType.PRELOGIN);
    while (engine.getHandshakeStatus() == HandshakeStatus.NEED_WRAP) {
      check(engine.wrap(ByteBuffer.allocate(0), scratch.clear()).getStatus());
      out.bytes(scratch.array(), scratch.position());
    }
    out.end();
  }

  private void takeRecord() throws SSLException {
    Status status = engine.unwrap(received, scratch.clear()).getStatus();
    if (status == Status.BUFFER_UNDERFLOW) {
      byte[] more = in.wholeMessage(MessageType.PRELOGIN);
      received = ByteBuffer.allocate(received.remaining() + more.length).put(received);
      received.put(more).flip();
    } else {
      check(status);
    }
  }

  private static void check(Status status) throws SSLException {
    if (status != Status.OK) {
      throw new SSLException("The handshake stopped: " + status);
    }
  }
}
