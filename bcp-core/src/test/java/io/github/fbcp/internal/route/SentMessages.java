package io.github.fbcp.internal.route;

import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/**
 * Records bulk copies before TLS hides them, from the driver's log of the packets that it sends.
 */
final class SentMessages extends Handler implements AutoCloseable {
  private static final int SQL_BATCH = 1;
  private static final int BULK_LOAD = 7;
  private static final int HEADER = 8;
  private static final int HEX_COLUMNS = 48;

  /** Each INSERT BULK statement. */
  final List<String> statements = new ArrayList<>();

  /** Each bulk-load message in hex: column metadata, rows and the closing token. */
  final List<String> loads = new ArrayList<>();

  private final Logger packets =
      Logger.getLogger("com.microsoft.sqlserver.jdbc.internals.TDS.DATA");
  private final ByteArrayOutputStream message = new ByteArrayOutputStream();

  /** Sees the connections that are opened from now on. */
  SentMessages() {
    packets.setLevel(Level.FINEST);
    packets.setUseParentHandlers(false);
    packets.addHandler(this);
  }

  @Override
  public synchronized void publish(LogRecord entry) {
    List<String> lines = entry.getMessage().lines().toList();
    if (!lines.get(0).contains("sending packet")) {
      return;
    }
    StringBuilder hex = new StringBuilder();
    lines.stream()
        .skip(1)
        .forEach(line -> hex.append(line.substring(0, HEX_COLUMNS).replace(" ", "")));
    byte[] packet = HexFormat.of().parseHex(hex);
    message.write(packet, HEADER, packet.length - HEADER);
    boolean last = (packet[1] & 1) != 0;
    if (last) {
      String text = message.toString(UTF_16LE);
      if (packet[0] == BULK_LOAD) {
        loads.add(HexFormat.of().formatHex(message.toByteArray()));
      } else if (packet[0] == SQL_BATCH && text.contains("INSERT BULK")) {
        statements.add(text.substring(text.indexOf("INSERT BULK")));
      }
      message.reset();
    }
  }

  @Override
  public void flush() {}

  @Override
  public void close() {
    packets.removeHandler(this);
    packets.setLevel(null);
    packets.setUseParentHandlers(true);
  }
}
