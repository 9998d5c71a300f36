package io.github.fbcp.internal.source.file;

import io.github.fbcp.internal.source.Expected;
import io.github.fbcp.internal.source.Part;
import io.github.fbcp.internal.source.PartReader;
import io.github.fbcp.internal.source.delimited.DelimitedReader;
import io.github.fbcp.internal.source.delimited.TextOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** One file. */
public record FilePart(Path path, TextOptions options) implements Part {

  @Override
  public String name() {
    return path.toString();
  }

  @Override
  public PartReader open(Expected expected) throws IOException {
    FileChannel file = FileChannel.open(path);
    try {
      return DelimitedReader.open(
          Channels.newInputStream(file), () -> position(file), options, expected);
    } catch (IOException | RuntimeException e) {
      file.close();
      throw e;
    }
  }

  private static long position(FileChannel file) {
    try {
      return file.position();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public boolean repeatable() {
    return true;
  }

  @Override
  public long size() {
    return path.toFile().length();
  }
}
