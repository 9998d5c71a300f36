package io.github.fbcp.local.tds.transport;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** Writes messages to the client, a packet at a time. Numbers are little-endian. */
public final class MessageWriter {
  public static final int DEFAULT_PACKET_BYTES = 4096;
  public static final int MIN_PACKET_BYTES = 512;
  public static final int MAX_PACKET_BYTES = 32767;

  static final int HEADER_BYTES = 8;
  static final int END_OF_MESSAGE = 0x01;

  private final Channel channel;
  private final short sessionId;
  private ByteBuffer packet = ByteBuffer.allocate(DEFAULT_PACKET_BYTES);
  private int type;
  private long packetsSent;

  public MessageWriter(Channel channel, int sessionId) {
    this.channel = channel;
    this.sessionId = (short) sessionId;
  }

  /** Changes the size of packets, between messages. */
  public void setPacketSize(int bytes) {
    packet = ByteBuffer.allocate(bytes);
  }

  public void begin(int messageType) {
    type = messageType;
    packetsSent = 0;
    packet.clear().position(HEADER_BYTES);
  }

  /** Takes back what the message holds so far, unless part of it has been sent. */
  public boolean retract() {
    if (packetsSent == 0) {
      begin(type);
    }
    return packetsSent == 0;
  }

  public void end() {
    send(END_OF_MESSAGE);
  }

  public MessageWriter u8(int value) {
    makeRoom();
    packet.put((byte) value);
    return this;
  }

  public MessageWriter u16(int value) {
    return number(value, 2);
  }

  /** Writes the low bytes of a number. */
  public MessageWriter number(long value, int bytes) {
    for (int i = 0; i < bytes; i++) {
      u8((int) (value >>> (8 * i)));
    }
    return this;
  }

  public MessageWriter bytes(byte[] bytes) {
    return bytes(bytes, bytes.length);
  }

  MessageWriter bytes(byte[] bytes, int count) {
    for (int done = 0; done < count; ) {
      makeRoom();
      int run = Math.min(count - done, packet.remaining());
      packet.put(bytes, done, run);
      done += run;
    }
    return this;
  }

  /** Writes UTF-16 text after its length in units, which takes {@code lengthBytes}. */
  public MessageWriter text(String text, int lengthBytes) {
    return number(text.length(), lengthBytes).bytes(text.getBytes(StandardCharsets.UTF_16LE));
  }

  private void makeRoom() {
    if (!packet.hasRemaining()) {
      send(0);
    }
  }

  private void send(int status) {
    packetsSent++;
    packet.flip().put(0, (byte) type).put(1, (byte) status).putShort(2, (short) packet.limit());
    packet.putShort(4, sessionId).put(6, (byte) packetsSent);
    channel.write(packet);
    packet.clear().position(HEADER_BYTES);
  }
}
