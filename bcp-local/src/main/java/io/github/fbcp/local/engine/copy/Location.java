package io.github.fbcp.local.engine.copy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.fbcp.local.Quirk;
import io.github.fbcp.local.engine.store.Dialect;
import io.github.fbcp.local.storage.Container;
import io.github.fbcp.local.storage.Containers;
import io.github.fbcp.local.type.SqlError;
import java.io.EOFException;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** A place in a container that a statement names. Its path is still encoded as in a URL. */
record Location(Container container, String path) {
  /** A blob's name has at most 1,024 characters, and a URL spends at most nine on each. */
  private static final int MAX_PATH_LENGTH = 9 * 1024;

  Location {
    if (path.length() > MAX_PATH_LENGTH) {
      throw new SqlError(
          13807, "The path of a location has at most " + MAX_PATH_LENGTH + " characters.");
    }
  }

  /** Finds a URL's container, without a request, and refuses any that SQL may not reach. */
  static Location of(String url, String sas, Containers containers) {
    if (url.contains("?")) {
      throw new SqlError(13807, "A location cannot have a query. Give the secret as a CREDENTIAL.");
    }
    try {
      Container container =
          containers
              .holding(url, sas)
              .orElseThrow(
                  () ->
                      SqlError.unsupported(
                          "the location '"
                              + url
                              + "', which is neither its stage nor the storage that it was started with"));
      return new Location(
          container, url.substring(Math.min(url.length(), container.url().length() + 1)));
    } catch (IOException e) {
      throw unlisted(url, e);
    }
  }

  /** The names of the files that the path means: one file, a folder's, or a pattern's. */
  List<String> files(Dialect dialect) {
    List<String> literals =
        Arrays.stream(path.split("(?<!\\\\)\\*", -1))
            .map(literal -> decoded(literal.replace("\\*", "*")))
            .toList();
    NamePattern pattern =
        new NamePattern(literals, !dialect.has(Quirk.COPY_WILDCARD_STAYS_IN_FOLDER));
    try {
      List<String> files =
          container.names(literals.get(0)).stream().filter(pattern::matches).toList();
      if (files.isEmpty() && !dialect.has(Quirk.COPY_NO_MATCH_LOADS_NOTHING)) {
        throw new SqlError(24596, "No files were found at '" + this + "'.");
      }
      return files;
    } catch (IOException e) {
      throw unlisted(toString(), e);
    }
  }

  /** Makes a file below this folder. */
  void store(String name, Path file) {
    String folder = decoded(path);
    try {
      container.store(folder + (folder.isEmpty() || folder.endsWith("/") ? "" : "/") + name, file);
    } catch (IOException e) {
      throw new SqlError(13822, "The error file at '" + this + "' cannot be written: " + reason(e));
    }
  }

  @Override
  public String toString() {
    return container.url() + "/" + path;
  }

  static String reason(IOException e) {
    if (e instanceof EOFException) {
      return "It ends too soon.";
    }
    return Objects.requireNonNullElse(e.getMessage(), e.getClass().getSimpleName());
  }

  private String decoded(String text) {
    try {
      return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException e) {
      throw new SqlError(13807, "The location '" + this + "' is not a valid URL.");
    }
  }

  private static SqlError unlisted(String url, IOException cause) {
    return new SqlError(
        13807, "Content of directory on path '" + url + "' cannot be listed: " + reason(cause));
  }
}
