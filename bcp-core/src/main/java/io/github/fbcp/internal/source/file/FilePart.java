package io.github.fbcp.internal.source.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.fbcp.FileFormat;
import io.github.fbcp.internal.source.Expected;
import io.github.fbcp.internal.source.Part;
import io.github.fbcp.internal.source.PartReader;
import io.github.fbcp.internal.source.delimited.DelimitedReader;
import io.github.fbcp.internal.source.delimited.TextOptions;
import io.github.fbcp.internal.source.parquet.ParquetReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One file. */
public record FilePart(Path path, @Nullable FileFormat format, TextOptions options)
    implements Part {

  @Override
  public String name() {
    return path.toString();
  }

  @Override
  public PartReader open(Expected expected) throws IOException {
    if (format == null ? isParquet() : format == FileFormat.PARQUET) {
      return ParquetReader.open(path);
    }
    FileChannel file = FileChannel.open(path);
    try {
      return DelimitedReader.open(
          Channels.newInputStream(file), () -> position(file), options, expected);
    } catch (IOException | RuntimeException e) {
      file.close();
      throw e;
    }
  }

  private boolean isParquet() throws IOException {
    try (InputStream in = Files.newInputStream(path)) {
      return name().toLowerCase(Locale.ROOT).endsWith(".parquet")
          || new String(in.readNBytes(4), ISO_8859_1).equals("PAR1");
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
