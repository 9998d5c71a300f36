package io.github.fbcp.internal.export;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.layout.LayoutFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A file that is written under a hidden name, and takes its own once it is whole. A pipe or a
 * device is written as it is.
 */
final class WholeFile implements AutoCloseable {
  private final Path named;
  private final Path real;
  private final @Nullable Path partial;
  private final OutputStream stream;

  WholeFile(Path file) throws IOException {
    named = file;
    if (isStream(file)) {
      real = file;
      partial = null;
      stream = Files.newOutputStream(file);
      return;
    }
    boolean replaces = Files.exists(file);
    real = replaces ? file.toRealPath() : file;
    if (replaces && !Files.isWritable(real)) {
      throw new AccessDeniedException(file.toString());
    }
    partial = real.resolveSibling(".fbcp-" + UUID.randomUUID() + ".partial");
    stream = Files.newOutputStream(partial, StandardOpenOption.CREATE_NEW);
    PosixFileAttributeView older = Files.getFileAttributeView(real, PosixFileAttributeView.class);
    if (replaces && older != null) {
      Files.setPosixFilePermissions(partial, older.readAttributes().permissions());
    }
  }

  static boolean isStream(Path file) {
    return Files.exists(file) && !Files.isRegularFile(file);
  }

  OutputStream stream() {
    return stream;
  }

  /** Gives the file its name. At no moment does an older layout file lie beside it. */
  void publish(@Nullable LayoutFile layout) throws IOException {
    stream.close();
    if (partial == null) {
      return;
    }
    if (layout != null) {
      layout.writeBeside(partial);
    }
    Files.deleteIfExists(LayoutFile.beside(named));
    Files.move(partial, real, StandardCopyOption.ATOMIC_MOVE);
    if (layout != null) {
      Files.move(LayoutFile.beside(partial), LayoutFile.beside(named));
    }
  }

  static Failure explain(IOException e) {
    String reason;
    if (e instanceof NoSuchFileException) {
      reason = "its folder does not exist";
    } else if (e instanceof AccessDeniedException) {
      reason = "there is no permission to write it and its folder";
    } else {
      reason =
          "writing failed: "
              + (e instanceof FileSystemException f ? f.getReason() : e.getMessage());
    }
    return new Failure(ErrorCode.FILE_UNWRITABLE, reason, e);
  }

  @Override
  public void close() throws IOException {
    try {
      stream.close();
    } finally {
      if (partial != null) {
        Files.deleteIfExists(partial);
        Files.deleteIfExists(LayoutFile.beside(partial));
      }
    }
  }
}
