package io.github.fbcp.benchmarks.data;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.GZIPOutputStream;

/** A number of rows of one shape. Each of its files is made when first asked for, and then kept. */
public record Dataset(Shape shape, long rows, Path folder) {
  /** Separates the fields of {@link #unquotedParts}. No value holds it. */
  public static final char SEPARATOR = '|';

  /** As many rows as fit both limits. The CSV's size is estimated from a sample. */
  public static Dataset within(Shape shape, long maxRows, long maxCsvBytes, Path folder) {
    Lines lines = Lines.csv(shape);
    long rows = Math.min(maxRows, maxCsvBytes);
    // Keys get longer as a file grows, so the first estimate is refined once.
    for (int round = 0; round < 2; round++) {
      double rowBytes = lines.sample(rows).mapToInt(line -> line.length).average().orElseThrow();
      rows = Math.min(maxRows, (long) (maxCsvBytes / rowBytes));
    }
    return new Dataset(shape, rows, folder);
  }

  public Path file(Format format) throws IOException {
    return cached(
        format.extension(),
        switch (format) {
          case CSV -> file -> writeCsv(file, Lines.csv(shape), 0, rows);
          case QUOTED -> file -> writeCsv(file, Lines.allQuoted(shape), 0, rows);
          case GZIP -> this::writeGzip;
          case UTF16 -> file -> widen(file(Format.CSV), file);
          case FILES -> this::writeSmallFiles;
          case DIRTY -> this::writeWithBadRows;
          case PARQUET -> this::writeParquet;
          case JSONL -> file -> convert(file, "FORMAT json");
        });
  }

  /** The rows shared among some files with no header and no quotes, as bcp reads them. */
  public List<Path> unquotedParts(int count) throws IOException {
    List<Path> parts = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      long firstRow = rows * i / count;
      long endRow = rows * (i + 1) / count;
      parts.add(cached((i + 1) + "of" + count + ".txt", file -> writePart(file, firstRow, endRow)));
    }
    return parts;
  }

  private static void writeCsv(Path file, Lines lines, long firstRow, long endRow)
      throws IOException {
    try (OutputStream out = buffered(file)) {
      out.write(lines.header());
      lines.write(firstRow, endRow, out);
    }
  }

  private void writeGzip(Path file) throws IOException {
    try (OutputStream out = new GZIPOutputStream(buffered(file), 1 << 16)) {
      Files.copy(file(Format.CSV), out);
    }
  }

  /** Copies UTF-8 text as Windows writes UTF-16. */
  public static void widen(Path from, Path to) throws IOException {
    try (Reader in = Files.newBufferedReader(from);
        Writer out = Files.newBufferedWriter(to, UTF_16LE)) {
      out.write('\uFEFF');
      in.transferTo(out);
    }
  }

  private void writeSmallFiles(Path directory) throws IOException {
    Files.createDirectories(directory);
    Lines lines = Lines.csv(shape);
    long count = Math.min(10_000, rows);
    for (long i = 0; i < count; i++) {
      writeCsv(directory.resolve(i + ".csv"), lines, rows * i / count, rows * (i + 1) / count);
    }
  }

  /** The bad rows come on top of the good ones. Their first value starts with a letter too many. */
  private void writeWithBadRows(Path file) throws IOException {
    try (OutputStream out = buffered(file)) {
      Lines lines = Lines.csv(shape);
      out.write(lines.header());
      for (long row = 0; row < rows; row += 99) {
        lines.write(row, Math.min(rows, row + 99), out);
        out.write('x');
        out.write(lines.line(row));
      }
    }
  }

  private void writePart(Path file, long firstRow, long endRow) throws IOException {
    try (OutputStream out = buffered(file)) {
      Lines.unquoted(shape, SEPARATOR).write(firstRow, endRow, out);
    }
  }

  /** Has DuckDB turn the CSV into Parquet. */
  public void writeParquet(Path file) throws IOException {
    convert(file, "FORMAT parquet, COMPRESSION snappy");
  }

  private void convert(Path file, String options) throws IOException {
    String columns =
        shape.columns().stream()
            .map(column -> column.name() + ": " + literal(column.typeInCsv()))
            .collect(joining(", "));
    String values = shape.columns().stream().map(Column::valueFromCsv).collect(joining(", "));
    String copy =
        """
        COPY (SELECT %s FROM read_csv(%s, auto_detect = false, header = true, columns = {%s})) TO %s (%s)
        """
            .formatted(values, literal(file(Format.CSV)), columns, literal(file), options);
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckDb.createStatement()) {
      statement.execute(copy);
    } catch (SQLException e) {
      throw new IOException("DuckDB could not write " + file, e);
    }
  }

  /** The file with that extension, which the maker writes if it is not there yet. */
  public Path cached(String extension, Maker maker) throws IOException {
    Path file = folder.resolve(shape + "-" + rows + "-" + fingerprint() + "." + extension);
    if (!Files.exists(file)) {
      Files.createDirectories(folder);
      Path partial = Path.of(file + ".partial");
      maker.write(partial);
      Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    }
    return file;
  }

  /** Changes with the generator, so that files of an earlier one are not taken for today's. */
  private String fingerprint() {
    CRC32 crc = new CRC32();
    crc.update(shape.createTable("t").getBytes(UTF_8));
    Lines.csv(shape).sample(rows).forEach(crc::update);
    return HexFormat.of().toHexDigits((int) crc.getValue());
  }

  private static OutputStream buffered(Path file) throws IOException {
    return new BufferedOutputStream(Files.newOutputStream(file), 1 << 20);
  }

  private static String literal(Object text) {
    return "'" + text.toString().replace("'", "''") + "'";
  }

  /** Writes a file. */
  public interface Maker {
    void write(Path file) throws IOException;
  }
}
