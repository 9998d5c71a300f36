package io.github.fbcp.internal.source.file;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ref.Cleaner;
import java.nio.file.Files;
import java.nio.file.Path;

/** A temporary copy, for a format that is read from its end. */
final class Spool implements Closeable {
  private static final Cleaner FORGOTTEN = Cleaner.create();

  private final Path path;
  private final Cleaner.Cleanable removal;

  /** A load that fails before it reads the copy cannot close it, so the JVM sees to that. */
  Spool(InputStream content) throws IOException {
    Path made = Files.createTempFile("fbcp-", ".parquet");
    path = made;
    made.toFile().deleteOnExit();
    removal = FORGOTTEN.register(this, made.toFile()::delete);
    try (OutputStream out = Files.newOutputStream(made)) {
      content.transferTo(out);
    } catch (IOException | RuntimeException e) {
      removal.clean();
      throw e;
    }
  }

  Path path() {
    return path;
  }

  @Override
  public void close() {
    removal.clean();
  }
}
