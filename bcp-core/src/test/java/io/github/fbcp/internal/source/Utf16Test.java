package io.github.fbcp.internal.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class Utf16Test {
  private static final String UNITS = "aaaaaaaaaa\0\u007F\u0080é\u07FF\u0800東\uFFFF";

  @Test
  void agreesWithTheJdkAndRefusesHalfPairs() {
    Random random = new Random(1);
    for (int round = 0; round < 20_000; round++) {
      StringBuilder text = new StringBuilder();
      random
          .ints(random.nextInt(20), 0, UNITS.length() + 1)
          .forEach(i -> text.append(i < UNITS.length() ? UNITS.charAt(i) : "🙂"));
      ByteBuffer bytes =
          ByteBuffer.allocate(2 * text.length() + 9).order(ByteOrder.LITTLE_ENDIAN).put((byte) 1);
      text.chars().forEach(unit -> bytes.putChar((char) unit));
      int end = random.nextInt(text.length() + 1);
      int start = random.nextInt(end + 1) / 2;
      String part = text.substring(start, end);
      byte[] utf8 = new byte[Utf16.mostUtf8(2 * part.length())];

      int length = Utf16.toUtf8(bytes.array(), 1 + 2 * start, 1 + 2 * end, utf8, 0);

      assertThat(length < 0 ? null : Arrays.copyOf(utf8, length))
          .isEqualTo(UTF_8.newEncoder().canEncode(part) ? part.getBytes(UTF_8) : null);
    }
  }
}
