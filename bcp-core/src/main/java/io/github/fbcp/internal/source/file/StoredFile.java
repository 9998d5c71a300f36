package io.github.fbcp.internal.source.file;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.Optional;

/** A regular file, with its attributes as they were when it was found. */
record StoredFile(Path path, BasicFileAttributes attributes) implements Stored {
  @Override
  public String name() {
    return path.toString();
  }

  @Override
  public String identity() {
    return path.toAbsolutePath().normalize().toString();
  }

  @Override
  public InputStream open() throws IOException {
    return Files.newInputStream(path);
  }

  @Override
  public long size() {
    return attributes.size();
  }

  @Override
  public Optional<Instant> modified() {
    return Optional.of(attributes.lastModifiedTime().toInstant());
  }

  @Override
  public Optional<Path> file() {
    return Optional.of(path);
  }
}
