package io.github.fbcp.internal.rejects;

import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.storage.Store;
import io.github.fbcp.internal.storage.Upload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A folder in storage that gets a copy of the files of rejected rows. */
final class ErrorLocation {
  private ErrorLocation() {}

  /** Returns a sentence for the summary. The rows are on the disk, so a failure fails no load. */
  static String copy(List<Path> files, Store store, String loadId) {
    // Loads of a folder pass over names that start with an underscore.
    String folder = "_rejectedrows/" + loadId.replaceAll("[^\\w-]", "_") + "/";
    try {
      for (Path file : files) {
        try (Upload upload = store.upload(folder + file.getFileName(), new Cancellation())) {
          Files.copy(file, upload);
          upload.commit();
        }
      }
      return "The rejected rows are also in " + store.location().resolve(folder) + ".";
    } catch (IOException | Failure e) {
      return "The rejected rows could not be copied to storage. " + Failure.of(e).getMessage();
    }
  }
}
