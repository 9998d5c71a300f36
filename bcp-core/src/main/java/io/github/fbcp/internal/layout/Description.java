package io.github.fbcp.internal.layout;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * A file that describes data: a format file of either kind, a script or a layout file.
 *
 * @param octets its text in UTF-8, one character for each byte, since terminators are bytes
 */
public record Description(Path file, String octets) {
  private static final int LARGEST = 16 << 20;
  private static final Pattern XML = Pattern.compile("\\s*+<");
  private static final Pattern VERSION = Pattern.compile("\\s*+\\d");

  public static Description read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(LARGEST + 1);
      if (bytes.length > LARGEST) {
        throw new Failure(ErrorCode.LIMIT_EXCEEDED, "a layout is longer than the limit of 16 MB");
      }
      String octets = new String(bytes, ISO_8859_1);
      if (octets.startsWith("\377\376") || octets.startsWith("\376\377")) {
        octets = new String(new String(bytes, UTF_16).getBytes(UTF_8), ISO_8859_1);
      }
      return new Description(
          file, octets.startsWith("\357\273\277") ? octets.substring(3) : octets);
    } catch (IOException | Failure e) {
      throw Failure.of(e).in(file.toString());
    }
  }

  public boolean isFormatFile() {
    return isXml() || VERSION.matcher(octets).lookingAt();
  }

  private boolean isXml() {
    return XML.matcher(octets).lookingAt();
  }

  /** Reads it as a format file. The code page is for fields that name no collation. */
  public FileLayout formatFile(String codePage) {
    return parsed(
        () -> isXml() ? XmlFormatFile.parse(text(), codePage) : FormatFile.parse(octets, codePage));
  }

  public Script script() {
    return parsed(() -> new Script(file.toString(), new ScriptParser(text()).tables()));
  }

  String text() {
    return utf8(octets);
  }

  static String utf8(String octets) {
    return new String(octets.getBytes(ISO_8859_1), UTF_8);
  }

  <T> T parsed(Supplier<T> parser) {
    try {
      return parser.get();
    } catch (Failure failure) {
      throw failure.in(file.toString());
    }
  }

  static Failure malformed(long line, String problem) {
    return new Failure(ErrorCode.SOURCE_MALFORMED, problem).atLine(line);
  }
}
