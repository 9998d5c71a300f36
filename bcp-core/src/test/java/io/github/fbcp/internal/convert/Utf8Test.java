package io.github.fbcp.internal.convert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fbcp.internal.source.Cell;
import io.github.fbcp.internal.type.Utf8;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The text readers against the JDK's strict decoder. */
class Utf8Test {
  private static final byte[] EDGES =
      HexFormat.of().parseHex("007f808f909fa0bfc0c1c2dfe0e1ecedeeeff0f1f3f4f5ff");

  private static String decoded(byte[] bytes, int start, int end) {
    CharBuffer text = CharBuffer.allocate(end - start);
    boolean bad =
        UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes, start, end - start), text, true).isError();
    return bad ? null : text.flip().toString();
  }

  @Test
  void everySequenceOfEdgeBytesIsJudgedAsTheJdkJudgesIt() {
    byte[] bytes = new byte[4];
    for (int n = 0; n < Math.pow(EDGES.length, 4); n++) {
      for (int i = 0, rest = n; i < 4; i++, rest /= EDGES.length) {
        bytes[i] = EDGES[rest % EDGES.length];
      }
      for (int end = 1; end <= 4; end++) {
        String text = decoded(bytes, 0, end);
        if (Utf8.units(bytes, 0, end) != (text == null ? -1 : text.length())) {
          throw new AssertionError(HexFormat.of().formatHex(bytes, 0, end));
        }
      }
    }
  }

  @Test
  void textOfEveryLengthIsKeptOrRefusedWhole() {
    Random random = new Random(8);
    List<Conversion> columns =
        List.of(
            new Conversion("varchar(200)"),
            new Conversion("varchar(max)"),
            new Conversion("nvarchar(200)"),
            new Conversion("nvarchar(max)"));
    for (int i = 0; i < 5000; i++) {
      StringBuilder text = new StringBuilder("x".repeat(i % 150));
      text.insert(
          random.nextInt(text.length() + 1),
          List.of("", "", "é", "あ", "😀").get(random.nextInt(5)));
      Cell cell = Conversion.amongDigits(text.toString(), random);
      Arrays.fill(cell.bytes, cell.end, cell.bytes.length, (byte) (i % 2 == 0 ? 'x' : 0xA9));
      if (cell.length() > 0 && random.nextInt(3) == 0) {
        cell.bytes[cell.start + random.nextInt(cell.length())] =
            EDGES[random.nextInt(EDGES.length)];
      }
      String expected = decoded(cell.bytes, cell.start, cell.end);
      for (Conversion column : columns) {
        if (expected == null) {
          assertThat(column.outcomeOf(cell)).startsWith("!holds bytes that are not valid text");
        } else {
          assertThat(column.valueOf(cell)).isEqualTo(expected);
        }
      }
    }
  }
}
