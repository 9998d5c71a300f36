package io.github.fbcp.internal.source.file;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.Objects;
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
  public boolean hasChanged() {
    try {
      BasicFileAttributes now = Files.readAttributes(path, BasicFileAttributes.class);
      return now.size() != attributes.size()
          || !now.lastModifiedTime().equals(attributes.lastModifiedTime())
          || !Objects.equals(now.fileKey(), attributes.fileKey());
    } catch (IOException e) {
      return true;
    }
  }

  @Override
  public Optional<Path> file() {
    return Optional.of(path);
  }
}
