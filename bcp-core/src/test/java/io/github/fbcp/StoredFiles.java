package io.github.fbcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.UUID;

/** A fresh folder in a local warehouse's stage, whose files have both a URL and a path. */
final class StoredFiles {
  private final TestWarehouse db;
  private final String folder = "in" + UUID.randomUUID().toString().substring(0, 8) + "/";

  StoredFiles(TestWarehouse db) {
    this.db = db;
  }

  /** With its SAS token. */
  String url(String name) {
    return db.local().stage().replace("?", "/" + folder + name + "?");
  }

  Path path(String name) {
    return db.local().stageFolder().resolve(folder + name);
  }

  /** Returns the URL. */
  String put(String name, String text) {
    return put(name, text.getBytes(UTF_8));
  }

  String put(String name, byte[] content) {
    try {
      Files.createDirectories(path(name).getParent());
      Files.write(path(name), content);
      return url(name);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Has DuckDB write a query's rows. */
  String putParquet(String name, String query) throws SQLException {
    put(name, "");
    SampleFiles.writeParquet(path(name), query, "COMPRESSION snappy");
    return url(name);
  }
}
