package io.github.fbcp.internal.type;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.UUID;

/** Names of 32 hex digits, for things whose own names are too long or too free for a table's. */
public final class Digests {
  private Digests() {}

  public static String of(Object... parts) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      for (Object part : parts) {
        String text = part.toString();
        digest.update((text.length() + ":" + text).getBytes(UTF_8));
      }
      return HexFormat.of().formatHex(digest.digest(), 0, 16);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError(e);
    }
  }

  public static String random() {
    return UUID.randomUUID().toString().replace("-", "");
  }
}
