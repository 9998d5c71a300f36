package io.github.fbcp.local.tds.login;

import io.github.fbcp.local.Profile;
import io.github.fbcp.local.tds.transport.MessageReader;
import io.github.fbcp.local.tds.transport.MessageType;
import io.github.fbcp.local.tds.transport.MessageWriter;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** The first exchange, in the clear, in which the server insists on TLS. */
public final class Prelogin {
  private static final int VERSION = 0;
  private static final int ENCRYPTION = 1;
  private static final int INSTANCE = 2;
  private static final int MARS = 4;
  private static final int FEDERATED_AUTHENTICATION = 6;
  private static final byte END = (byte) 0xFF;
  private static final int OPTION_BYTES = 5;

  private static final byte ENCRYPT_OFF = 0;
  private static final byte ENCRYPT_ON = 1;
  private static final byte ENCRYPT_UNSUPPORTED = 2;
  private static final byte ENCRYPT_REQUIRED = 3;

  private Prelogin() {}

  /** Answers the client, and returns whether it is able to encrypt. */
  public static boolean answer(MessageReader in, MessageWriter out, Profile profile) {
    Map<Integer, Byte> asked = firstByteOfEachOption(in.wholeMessage(MessageType.PRELOGIN));
    byte encryption = asked.getOrDefault(ENCRYPTION, ENCRYPT_UNSUPPORTED);
    boolean wanted = encryption == ENCRYPT_ON || encryption == ENCRYPT_REQUIRED;

    Map<Integer, byte[]> options = new LinkedHashMap<>();
    options.put(VERSION, Arrays.copyOf(serverVersion(profile), 6));
    options.put(ENCRYPTION, new byte[] {wanted ? ENCRYPT_ON : ENCRYPT_REQUIRED});
    options.put(INSTANCE, new byte[] {0});
    options.put(MARS, new byte[] {0});
    if (profile == Profile.FABRIC && asked.containsKey(FEDERATED_AUTHENTICATION)) {
      options.put(FEDERATED_AUTHENTICATION, new byte[] {1});
    }
    write(options, out);
    return wanted || encryption == ENCRYPT_OFF;
  }

  /** Major, minor and build: 12.0.2000 as Fabric reports, or 16.0.1000. */
  static byte[] serverVersion(Profile profile) {
    return ByteBuffer.allocate(4)
        .putInt(profile == Profile.FABRIC ? 0x0C0007D0 : 0x100003E8)
        .array();
  }

  private static Map<Integer, Byte> firstByteOfEachOption(byte[] message) {
    Map<Integer, Byte> options = new HashMap<>();
    ByteBuffer fields = ByteBuffer.wrap(message);
    try {
      for (int at = 0; fields.get(at) != END; at += OPTION_BYTES) {
        if (fields.getChar(at + 3) > 0) {
          options.put((int) fields.get(at), fields.get(fields.getChar(at + 1)));
        }
      }
    } catch (IndexOutOfBoundsException e) {
      throw MessageReader.incorrect("An option of PRELOGIN lies outside the message.");
    }
    return options;
  }

  private static void write(Map<Integer, byte[]> options, MessageWriter out) {
    ByteBuffer directory = ByteBuffer.allocate(options.size() * OPTION_BYTES + 1);
    int offset = directory.capacity();
    for (Map.Entry<Integer, byte[]> option : options.entrySet()) {
      int length = option.getValue().length;
      directory.put(option.getKey().byteValue()).putShort((short) offset).putShort((short) length);
      offset += length;
    }
    out.begin(MessageType.REPLY);
    out.bytes(directory.put(END).array());
    options.values().forEach(out::bytes);
    out.end();
  }
}
