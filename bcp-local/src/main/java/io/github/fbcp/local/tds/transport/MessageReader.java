package io.github.fbcp.local.tds.transport;

import io.github.fbcp.local.type.SqlError;
import java.io.ByteArrayOutputStream;
import java.io.UncheckedIOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * Reads the client's messages as a stream, across their packets. Numbers are little-endian. Reading
 * past a message's end or allowance raises a {@link SqlError}, after which {@link #drain} finds the
 * next message.
 */
public final class MessageReader {
  /** How far past {@link #limit} the {@link #window} may be read without leaving the array. */
  private static final int SLACK_BYTES = 16;

  private static final int LOGIN_BYTES = 128 * 1024;
  private static final int IGNORE = 0x02;
  private static final int RESET = 0x08;

  private final Channel channel;
  private final byte[] window = new byte[Channel.RECORD_BYTES + SLACK_BYTES];
  private final ByteBuffer decrypted = ByteBuffer.wrap(window, 0, Channel.RECORD_BYTES).slice();
  private IntConsumer packetListener = bytes -> {};
  private int packetSize = MessageWriter.MAX_PACKET_BYTES;

  private int position;
  private int limit;
  private int packetBytesPastLimit;
  private int type;
  private int firstStatus;
  private int status;
  private long allowedBytes;
  private long allowanceLeft;

  public MessageReader(Channel channel) {
    this.channel = channel;
  }

  public void setPacketSize(int bytes) {
    packetSize = bytes;
  }

  /** Waits for a message, of which {@code maxBytes} may be read, and returns its type. */
  public int nextMessage(long maxBytes) {
    packetListener = bytes -> {};
    allow(maxBytes);
    type = headerByte();
    readRestOfHeader();
    firstStatus = status;
    return type;
  }

  /** Reads one of the small messages that come before a session. */
  public byte[] wholeMessage(int expectedType) {
    if (nextMessage(LOGIN_BYTES) != expectedType) {
      throw malformed("a message out of turn");
    }
    return rest();
  }

  /** Renews the number of bytes that may be read from here on. */
  public void allow(long maxBytes) {
    allowedBytes = maxBytes;
    allowanceLeft = maxBytes;
  }

  /** Tells the listener the size of each further packet of this message. */
  public void onPacket(IntConsumer listener) {
    packetListener = listener;
  }

  /** Whether the client wants its session reset before this message runs. */
  public boolean asksForReset() {
    return (firstStatus & RESET) != 0;
  }

  /** Whether the client withdrew the message. Only its last packet says so. */
  public boolean isWithdrawn() {
    return (status & IGNORE) != 0;
  }

  public boolean hasMore() {
    return position < limit || advance();
  }

  /** Skips the rest of the message. */
  public void drain() {
    allow(Long.MAX_VALUE);
    while (hasMore()) {
      position = limit;
    }
  }

  public int peek() {
    available(1);
    return window[position] & 0xFF;
  }

  public int u8() {
    int value = peek();
    position++;
    return value;
  }

  public int u16() {
    return (int) number(2);
  }

  /** Reads up to eight bytes, without extending their sign. */
  public long number(int bytes) {
    long value = 0;
    for (int i = 0; i < bytes; i++) {
      value |= (long) u8() << (8 * i);
    }
    return value;
  }

  public byte[] bytes(long count) {
    if (count <= limit - position) {
      int start = position;
      position += (int) count;
      return Arrays.copyOfRange(window, start, position);
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    copy(count, bytes);
    return bytes.toByteArray();
  }

  /** Copies bytes as they arrive, so that a false count reserves no memory. */
  public void copy(long count, ByteArrayOutputStream into) {
    while (count > 0) {
      int run = available(count);
      into.write(window, position, run);
      position += run;
      count -= run;
    }
  }

  public byte[] rest() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    while (hasMore()) {
      copy(limit - position, bytes);
    }
    return bytes.toByteArray();
  }

  public void skip(long count) {
    while (count > 0) {
      int run = available(count);
      position += run;
      count -= run;
    }
  }

  /** The array that holds the message's next bytes, from {@link #position} to {@link #limit}. */
  public byte[] window() {
    return window;
  }

  public int position() {
    return position;
  }

  public int limit() {
    return limit;
  }

  /** The error for a message whose content breaks the protocol. */
  public static SqlError incorrect(String detail) {
    return new SqlError(
        4002, "The incoming tabular data stream (TDS) protocol stream is incorrect. " + detail);
  }

  private int available(long wanted) {
    if (!hasMore()) {
      throw incorrect("The stream ended unexpectedly.");
    }
    return (int) Math.min(wanted, limit - position);
  }

  private boolean advance() {
    while (packetBytesPastLimit == 0) {
      if ((status & MessageWriter.END_OF_MESSAGE) != 0) {
        return false;
      }
      if (headerByte() != type) {
        throw malformed("a message inside another");
      }
      readRestOfHeader();
      packetListener.accept(packetBytesPastLimit);
    }
    refill();
    int run = Math.min(packetBytesPastLimit, decrypted.position() - position);
    limit = position + run;
    packetBytesPastLimit -= run;
    allowanceLeft -= run;
    if (allowanceLeft < 0) {
      throw SqlError.unsupported("a request or a row of more than " + allowedBytes + " bytes");
    }
    return true;
  }

  private void readRestOfHeader() {
    status = headerByte();
    int length = (headerByte() << 8) | headerByte();
    if (length < MessageWriter.HEADER_BYTES || length > packetSize) {
      throw malformed("a packet of " + length + " bytes");
    }
    for (int unused = 4; unused < MessageWriter.HEADER_BYTES; unused++) {
      headerByte();
    }
    packetBytesPastLimit = length - MessageWriter.HEADER_BYTES;
  }

  private int headerByte() {
    refill();
    int value = window[position++] & 0xFF;
    limit = position;
    return value;
  }

  private void refill() {
    if (position == decrypted.position()) {
      position = 0;
      limit = 0;
      channel.read(decrypted.clear());
    }
  }

  private static UncheckedIOException malformed(String what) {
    return new UncheckedIOException(new ProtocolException("The client sent " + what + "."));
  }
}
