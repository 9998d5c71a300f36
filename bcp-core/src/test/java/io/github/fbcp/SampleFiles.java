package io.github.fbcp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes files into a test's folder, and reads sources without a warehouse. */
record SampleFiles(Path folder) {
  Path write(String name, String text) throws IOException {
    return write(name, text.getBytes(UTF_8));
  }

  Path write(String name, byte[] bytes) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.write(file, bytes);
  }

  FileSource source(String... names) {
    return Source.files(Stream.of(names).map(name -> folder + "/" + name).toArray(String[]::new));
  }

  byte[] parquet(String query) throws IOException, SQLException {
    return parquet(query, "COMPRESSION snappy");
  }

  byte[] parquet(String query, String options) throws IOException, SQLException {
    return Files.readAllBytes(writeParquet(folder.resolve(".written"), query, options));
  }

  /** Has DuckDB write a query's rows. */
  static Path writeParquet(Path file, String query, String options) throws SQLException {
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duck.createStatement()) {
      statement.execute("COPY (" + query + ") TO '" + file + "' (FORMAT parquet, " + options + ")");
    }
    return file;
  }

  static byte[] gzip(byte[] content) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(content);
    }
    return bytes.toByteArray();
  }

  /** Takes names and contents in turn, a character for each byte. */
  static byte[] zip(String... members) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream out = new ZipOutputStream(bytes)) {
      for (int i = 0; i < members.length; i += 2) {
        out.putNextEntry(new ZipEntry(members[i]));
        out.write(members[i + 1].getBytes(ISO_8859_1));
      }
    }
    return bytes.toByteArray();
  }

  /** The names of the columns and then each row, with bars between values. */
  static List<String> rows(Source source) {
    Preview preview = Load.withoutWarehouse(source).preview(100);
    return Stream.concat(
            Stream.of(preview.columns().stream().map(Preview.Column::name).toList()),
            preview.rows().stream())
        .map(row -> String.join("|", row))
        .toList();
  }
}
