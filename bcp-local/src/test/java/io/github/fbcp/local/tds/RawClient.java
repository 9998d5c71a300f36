package io.github.fbcp.local.tds;

import static java.nio.charset.StandardCharsets.UTF_16LE;

import io.github.fbcp.local.LocalWarehouse;
import io.github.fbcp.local.Trust;
import io.github.fbcp.local.tds.transport.Channel;
import io.github.fbcp.local.tds.transport.Handshake;
import io.github.fbcp.local.tds.transport.MessageReader;
import io.github.fbcp.local.tds.transport.MessageType;
import io.github.fbcp.local.tds.transport.MessageWriter;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import javax.net.ssl.SSLEngine;

/** Sends a Fabric warehouse the bytes that no real client would. */
final class RawClient implements AutoCloseable {
  private final LocalWarehouse warehouse;
  private final Channel channel;
  private final MessageReader in;
  private final MessageWriter out;

  /** Connects and shakes hands. */
  RawClient(LocalWarehouse warehouse) throws Exception {
    this.warehouse = warehouse;
    Socket socket = socket(warehouse);
    socket.setTcpNoDelay(true);
    channel = new Channel(socket);
    channel.setTimeout(Duration.ofSeconds(30));
    in = new MessageReader(channel);
    out = new MessageWriter(channel, 0);
    exchange(MessageType.PRELOGIN, hex("01 0006 0001 ff 01"));

    SSLEngine engine = Trust.only(warehouse).createSSLEngine();
    engine.setUseClientMode(true);
    Handshake.run(engine, channel, in, out);
  }

  static RawClient loggedIn(LocalWarehouse warehouse) throws Exception {
    RawClient client = new RawClient(warehouse);
    client.send(MessageType.LOGIN, client.login());
    return client;
  }

  static Socket socket(LocalWarehouse warehouse) throws IOException {
    return new Socket(InetAddress.getAllByName(TdsServer.HOST)[0], warehouse.port());
  }

  static byte[] hex(String spaced) {
    return HexFormat.of().parseHex(spaced.replace(" ", ""));
  }

  /** A good LOGIN7. */
  byte[] login() {
    byte[] database = warehouse.environment().get("FBCP_DATABASE").getBytes(UTF_16LE);
    byte[] token = warehouse.environment().get("FBCP_ACCESS_TOKEN").getBytes(UTF_16LE);
    byte[] message = new byte[109 + database.length + token.length];
    ByteBuffer login = littleEndian(message);
    login.putInt(login.capacity()).putInt(0x74000004).putInt(4096).put(27, (byte) 0x10);
    login.putShort(56, (short) 94).putShort(58, (short) 4);
    login.putShort(68, (short) 98).putShort(70, (short) (database.length / 2));
    login.position(94).putInt(98 + database.length).put(database);
    login.put((byte) 2).putInt(5 + token.length).put((byte) 3).putInt(token.length).put(token);
    login.put((byte) 0xFF);
    return message;
  }

  void setPacketSize(int bytes) {
    out.setPacketSize(bytes);
  }

  List<String> batch(String sql) {
    return send(
        MessageType.SQL_BATCH, hex("04000000" + HexFormat.of().formatHex(sql.getBytes(UTF_16LE))));
  }

  /** Returns the reply's "error N", "info N" and "count N", up to any result. */
  List<String> send(int type, byte[] message) {
    ByteBuffer reply = littleEndian(exchange(type, message));
    List<String> seen = new ArrayList<>();
    while (reply.hasRemaining()) {
      int token = reply.get() & 0xFF;
      int at = reply.position();
      if (token >= 0xFD) {
        if ((reply.getShort(at) & 0x10) != 0) {
          seen.add("count " + reply.getLong(at + 4));
        }
        reply.position(at + 12);
      } else if (token == 0xAA || token == 0xAB || token == 0xE3) {
        if (token != 0xE3) {
          seen.add((token == 0xAA ? "error " : "info ") + reply.getInt(at + 2));
        }
        reply.position(at + 2 + reply.getChar(at));
      } else {
        break;
      }
    }
    return seen;
  }

  private byte[] exchange(int type, byte[] message) {
    out.begin(type);
    out.bytes(message).end();
    return in.wholeMessage(MessageType.REPLY);
  }

  private static ByteBuffer littleEndian(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  @Override
  public void close() {
    channel.close();
  }
}
