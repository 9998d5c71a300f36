package io.github.fbcp.local.tds.login;

import io.github.fbcp.local.Profile;
import io.github.fbcp.local.engine.Database;
import io.github.fbcp.local.tds.codec.Reply;
import io.github.fbcp.local.tds.codec.Token;
import io.github.fbcp.local.tds.codec.Utf16;
import io.github.fbcp.local.tds.transport.MessageReader;
import io.github.fbcp.local.tds.transport.MessageWriter;
import io.github.fbcp.local.type.SqlError;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** A LOGIN7 message. */
public final class LoginRequest {
  private static final int TDS_7_4 = 0x74000004;
  private static final String PRODUCT = "Microsoft SQL Server";

  // Where the message's fields lie.
  private static final int VERSION = 4;
  private static final int PACKET_SIZE = 8;
  private static final int FLAGS = 27;
  private static final int USER = 40;
  private static final int PASSWORD = 44;
  private static final int EXTENSION = 56;
  private static final int DATABASE = 68;

  private static final int HAS_FEATURES = 0x10;
  private static final byte FEATURE_FEDERATED = 0x02;
  private static final byte FEATURE_UTF8 = 0x0A;
  private static final byte FEATURES_END = (byte) 0xFF;
  private static final int LIBRARY_SECURITY_TOKEN = 1;

  final String user;
  final String password;
  final String database;
  @Nullable String token;

  private final ByteBuffer message;
  private boolean knowsUtf8;

  private LoginRequest(ByteBuffer message) {
    this.message = message;
    if (message.getInt(VERSION) != TDS_7_4) {
      throw SqlError.unsupported("versions of TDS other than 7.4");
    }
    user = Utf16.decode(field(USER));
    password = Utf16.decode(unscramble(field(PASSWORD)));
    database = Utf16.decode(field(DATABASE));
    if ((message.get(FLAGS) & HAS_FEATURES) != 0) {
      readFeatures(message.getInt(message.getChar(EXTENSION)));
    }
  }

  public static LoginRequest parse(byte[] message) {
    try {
      return new LoginRequest(ByteBuffer.wrap(message).order(ByteOrder.LITTLE_ENDIAN));
    } catch (IndexOutOfBoundsException e) {
      throw MessageReader.incorrect("A field of LOGIN7 lies outside the message.");
    }
  }

  /** The size that the client asked for, within the protocol's bounds. */
  public int packetSize() {
    int asked = message.getInt(PACKET_SIZE);
    return asked <= 0
        ? MessageWriter.DEFAULT_PACKET_BYTES
        : Math.max(MessageWriter.MIN_PACKET_BYTES, Math.min(asked, MessageWriter.MAX_PACKET_BYTES));
  }

  /** Tells the client that it is logged in. */
  public void accept(Database database, Profile profile, Reply reply) {
    reply.databaseChanged(database.name());
    reply.collationChanged(database.collation());
    int transactSql = 1;
    reply
        .token(Token.LOGIN_ACK)
        .u16(10 + 2 * PRODUCT.length())
        .u8(transactSql)
        .number(Integer.reverseBytes(TDS_7_4), 4)
        .text(PRODUCT, 1)
        .bytes(Prelogin.serverVersion(profile));
    reply.packetSizeChanged(packetSize());
    if (token != null || knowsUtf8) {
      MessageWriter features = reply.token(Token.FEATURE_ACK);
      if (token != null) {
        features.u8(FEATURE_FEDERATED).number(0, 4);
      }
      if (knowsUtf8) {
        features.u8(FEATURE_UTF8).number(1, 4).u8(1);
      }
      features.u8(FEATURES_END);
    }
  }

  private void readFeatures(int at) {
    while (message.get(at) != FEATURES_END) {
      ByteBuffer data = message.slice(at + 5, message.getInt(at + 1));
      if (message.get(at) == FEATURE_FEDERATED) {
        if (data.get(0) >> 1 != LIBRARY_SECURITY_TOKEN) {
          throw SqlError.unsupported("Entra sign-in other than with an access token");
        }
        token = Utf16.decode(bytes(at + 10, message.getInt(at + 6)));
      }
      knowsUtf8 |= message.get(at) == FEATURE_UTF8;
      at += 5 + data.capacity();
    }
  }

  /** A text field is an offset and a count of UTF-16 units. */
  private byte[] field(int at) {
    int length = 2 * message.getChar(at + 2);
    return length == 0 ? new byte[0] : bytes(message.getChar(at), length);
  }

  private byte[] bytes(int offset, int length) {
    ByteBuffer checked = message.slice(offset, length);
    byte[] bytes = new byte[length];
    checked.get(bytes);
    return bytes;
  }

  private static byte[] unscramble(byte[] password) {
    for (int i = 0; i < password.length; i++) {
      int swapped = (password[i] ^ 0xA5) & 0xFF;
      password[i] = (byte) ((swapped << 4) | (swapped >> 4));
    }
    return password;
  }
}
