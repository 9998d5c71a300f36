package io.github.fbcp.internal.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.HexFormat;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class Utf8StreamTest {
  /** Of an odd length, so that each character falls on a buffer's edge somewhere. */
  private static final String TEXT = "aé,あ😀\n".repeat(40_000);

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
  void aMarkOutranksTheOption(String encoding) throws IOException {
    assertThat(read(("\uFEFF" + TEXT).getBytes(encoding), "windows-1252"))
        .isEqualTo(TEXT.getBytes(UTF_8));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "GB18030"})
  void readsTheEncodingThatIsNamed(String encoding) throws IOException {
    assertThat(read(TEXT.getBytes(encoding), encoding)).isEqualTo(TEXT.getBytes(UTF_8));
  }

  @ParameterizedTest
  @CsvSource({
    "windows-1252, 80812c62, e282acff2c62",
    "Shift_JIS, 61822c62, 61ff2c62",
    "UTF-16LE, 61003dd82c006200, 61ff2c62",
    "UTF-16LE, 610062, 61ff",
    "UTF-32BE, 000000610000d83d0000002c00000062, 61ff2c62",
    "UTF-16LE, '', ''"
  })
  void marksInvalidBytesAndKeepsWhatFollows(String encoding, String bytes, String utf8)
      throws IOException {
    assertThat(HexFormat.of().formatHex(read(HexFormat.of().parseHex(bytes), encoding)))
        .isEqualTo(utf8);
  }

  private static byte[] read(byte[] bytes, String encoding) throws IOException {
    try (InputStream in =
        Utf8Stream.of(new ByteArrayInputStream(bytes), Charset.forName(encoding))) {
      return in.readAllBytes();
    }
  }
}
