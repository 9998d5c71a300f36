package io.github.fbcp.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.source.Utf8Stream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file that a person has written for a command, such as a script or a job. */
public final class TextFile {
  private TextFile() {}

  /** Reads UTF-8, or what a byte-order mark names. */
  public static String read(Path file, int mostMegabytes) {
    int most = mostMegabytes << 20;
    ByteBuffer bytes;
    try (InputStream raw = Files.newInputStream(file)) {
      bytes = ByteBuffer.wrap(Utf8Stream.of(raw, null).readNBytes(most + 1));
    } catch (IOException e) {
      throw unreadable(Failure.unreadable(e).in(file.toString()).getMessage());
    }
    if (bytes.limit() > most) {
      throw unreadable(file + ": the file is larger than the limit of " + mostMegabytes + " MB.");
    }
    CharBuffer text = CharBuffer.allocate(bytes.limit());
    if (UTF_8.newDecoder().decode(bytes, text, true).isError()) {
      int line = lineAfter(text.flip().toString());
      throw unreadable(file + ":" + line + ": this is not UTF-8. Save the file as UTF-8.");
    }
    return text.flip().toString();
  }

  /** The line of the character that follows this start of a file. */
  public static int lineAfter(String start) {
    return (int) (start + ".").lines().count();
  }

  private static CommandFailure unreadable(String message) {
    return new CommandFailure(ErrorCode.SOURCE_UNREADABLE, message);
  }
}
