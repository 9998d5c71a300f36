package io.github.fbcp.local.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Blobs as the files of a folder, each under its own name. A blob appears whole or not at all. No
 * name leads out of the folder, and links are never followed.
 */
final class BlobFolder {
  /** A blob, and its bytes as they were when it was opened. */
  record Opened(Blob blob, FileChannel bytes) {}

  /** Throws unless a request may go on, given the blob that it would replace or remove. */
  interface Condition {
    void check(Optional<Blob> current) throws Refusal;
  }

  private static final int MAX_NAME_LENGTH = 1024;

  /** The longest name of a file that common file systems take. */
  private static final int MAX_STEP_BYTES = 255;

  private final Path root;

  BlobFolder(Path root) {
    this.root = root;
  }

  Path fileOf(String name) throws Refusal {
    if (name.length() > MAX_NAME_LENGTH || name.contains("\\") || !Documents.canHold(name)) {
      throw invalidName();
    }
    Path file = root;
    for (String step : name.split("/", -1)) {
      Path parent = file;
      try {
        file = parent.resolve(step).normalize();
      } catch (InvalidPathException e) {
        throw invalidName();
      }
      if (!parent.equals(file.getParent())
          || step.getBytes(UTF_8).length > MAX_STEP_BYTES
          || Files.isSymbolicLink(file)) {
        throw invalidName();
      }
    }
    return file;
  }

  synchronized Optional<Blob> find(String name) throws IOException {
    Path file = fileOf(name);
    return Files.isRegularFile(file, NOFOLLOW_LINKS)
        ? Optional.of(Blob.of(name, Files.readAttributes(file, BasicFileAttributes.class)))
        : Optional.empty();
  }

  synchronized Opened open(String name) throws IOException {
    return new Opened(existing(name), FileChannel.open(fileOf(name)));
  }

  /** The blobs whose names start with a prefix, in the order of their names. */
  synchronized List<Blob> list(String prefix) throws IOException {
    List<Blob> blobs = new ArrayList<>();
    collect(root, "", prefix, blobs);
    blobs.sort(Comparator.comparing(Blob::name));
    return blobs;
  }

  /** Moves a finished file into the folder. */
  synchronized Blob publish(String name, Path draft, Condition condition) throws IOException {
    condition.check(find(name));
    Path file = fileOf(name);
    // As in an account with a hierarchical namespace, no name is both a file and a folder.
    Path above = file.getParent();
    while (above != null && !Files.exists(above)) {
      above = above.getParent();
    }
    if (Files.isDirectory(file) || above == null || !Files.isDirectory(above)) {
      throw new Refusal(409, "PathConflict");
    }
    Files.createDirectories(file.getParent());
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    return existing(name);
  }

  /** Removes a blob, and the folders that only it needed. */
  synchronized void delete(String name, Condition condition) throws IOException {
    condition.check(Optional.of(existing(name)));
    try {
      for (Path path = fileOf(name); !root.equals(path); path = requireNonNull(path.getParent())) {
        Files.delete(path);
      }
    } catch (DirectoryNotEmptyException ignored) {
      // This folder and those above it hold other blobs.
    }
  }

  private Blob existing(String name) throws IOException {
    return find(name).orElseThrow(() -> new Refusal(404, "BlobNotFound"));
  }

  private static void collect(Path folder, String folderName, String prefix, List<Blob> blobs)
      throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      for (Path entry : entries.toList()) {
        String name = folderName + entry.getFileName();
        boolean matches = name.startsWith(prefix);
        if (matches || prefix.startsWith(name + "/")) {
          BasicFileAttributes file =
              Files.readAttributes(entry, BasicFileAttributes.class, NOFOLLOW_LINKS);
          if (file.isDirectory()) {
            collect(entry, name + "/", prefix, blobs);
          } else if (matches && file.isRegularFile()) {
            blobs.add(Blob.of(name, file));
          }
        }
      }
    }
  }

  private static Refusal invalidName() {
    return new Refusal(400, "InvalidResourceName");
  }
}
