package io.github.fbcp.local.tds.codec;

import io.github.fbcp.local.tds.transport.MessageReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;

/** The protocol's own text, such as statements and names, which is always UTF-16. */
public final class Utf16 {
  private Utf16() {}

  /** Reads text after its length in units, which takes {@code lengthBytes}. */
  public static String read(MessageReader in, int lengthBytes) {
    return decode(in.bytes(2 * in.number(lengthBytes)));
  }

  public static String decode(byte[] bytes) {
    try {
      return StandardCharsets.UTF_16LE.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw MessageReader.incorrect("Its text is not valid UTF-16.");
    }
  }
}
