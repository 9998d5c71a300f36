package io.github.fbcp;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Shorthand for tests that load a few lines of text. */
public final class TextLoads {
  private TextLoads() {}

  static FileSource csv(Path folder, String text) {
    try {
      return Source.file(Files.writeString(Files.createTempFile(folder, "rows", ".csv"), text));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static FbcpException refusal(Load load) {
    return assertThatExceptionOfType(FbcpException.class).isThrownBy(load::run).actual();
  }
}
