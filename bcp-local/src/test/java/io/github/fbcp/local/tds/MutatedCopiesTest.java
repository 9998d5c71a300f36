package io.github.fbcp.local.tds;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fbcp.local.LocalWarehouse;
import io.github.fbcp.local.Mutations;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** COPY INTO loads damaged files and options, or says why not, soon and in little memory. */
class MutatedCopiesTest {
  private static final String TABLE =
      "n int NOT NULL, d decimal(9,2), f float, s varchar(max), t datetime2(3), g uniqueidentifier, b varbinary(4)";
  private static final String GUID = "00112233-4455-6677-8899-aabbccddeeff";
  private static final String CSV =
      ("1,-1.5,2e3,\"é,\"\"😀\",1/2/2003 04:05:06.7891," + GUID + ",0x0A\r\n").repeat(2);
  private static final String JSON =
      ("{\"n\":1,\"o\":{\"x y\":[-1.5,2e3]},\"s\":\"\\u00e9\",\"t\":\"2003-01-02\",\"g\":\""
              + GUID
              + "\",\"b\":null}\n")
          .repeat(2);
  private static final String PATHS = "$.o.\"x y\"[0]";
  private static final String PARQUET_ROWS =
      "SELECT range AS n, -1.5 AS d, range / 2 AS f, 'é' || range AS s, TIMESTAMPTZ '2003-01-02 04:05:06+00' AS t, '"
          + GUID
          + "'::uuid AS g, 'ab'::blob AS b, [range] AS unused FROM range(3)";
  private static final String PARQUET = "FILE_TYPE = 'PARQUET'";
  private static final String JSONL = "FILE_TYPE = 'JSONL'";
  private static final String COLUMNS = "(n 1, d DEFAULT 1.5 2, s DEFAULT 'x' 4, t 5)";
  private static final String OPTIONS =
      "FILE_TYPE = 'CSV', FIRSTROW = 1, MAXERRORS = 1, ERRORFILE = 'errors', DATEFORMAT = 'dmy', ENCODING = 'UTF8', FIELDQUOTE = '\"', FIELDTERMINATOR = ',', ROWTERMINATOR = '0x0D0A', PARSER_VERSION = '1.0', MATCH_COLUMN_COUNT = 'ON'";
  private static final List<String> PIECES =
      List.of(
          ",", "\"", "\r", "\n", "\0", " ", "-", ".", "/", ":", "9", "0", "e", "0x", "1e999", "NaN",
          "\uFEFF", "😀", "[", "]", "{", "}", "{\"o\":", "\\", "\\ud800", "null", "*", "%", "%00",
          "..", "$");

  private final List<String> faults = new ArrayList<>();
  private int loaded;
  private int refused;

  @Test
  void aFewOfEachKind() throws Exception {
    assertSurvives(10);
  }

  @Tag("slow")
  @Test
  void manyOfEachKind() throws Exception {
    assertSurvives(150);
  }

  @Tag("slow")
  @Test
  void aRowOfMillionsOfFieldsTakesNoMemoryForEach() throws Exception {
    try (Staging stage = new Staging(LocalWarehouse.builder())) {
      stage.table(TABLE);
      load(stage, "commas", ("1" + ",".repeat(17 << 20)).getBytes(UTF_8), "", "");
    }
    assertThat(faults).isEmpty();
    assertThat(refused).isOne();
  }

  /**
   * The lowest bit is the sign of Thrift's numbers. Some negative ones are internal errors to
   * DuckDB.
   */
  @Tag("slow")
  @Test
  void noNegativeNumberInParquetEndsTheDatabase() throws Exception {
    try (Staging stage = new Staging(LocalWarehouse.builder())) {
      stage.table(TABLE);
      stage.putParquet("good", "SELECT 1 AS n, '" + GUID + "'::uuid AS g");
      byte[] good = Files.readAllBytes(stage.file("good"));
      for (int at = 0; at < good.length; at++) {
        byte[] flipped = good.clone();
        flipped[at] ^= 1;
        load(stage, "byte " + at, flipped, "", PARQUET);
      }
    }
    assertThat(String.join("\n", faults)).isEmpty();
  }

  private void assertSurvives(int usualCount) throws Exception {
    try (Staging stage = new Staging(LocalWarehouse.builder());
        Staging discarding = new Staging(LocalWarehouse.builder().discard(true))) {
      stage.table(TABLE);
      discarding.table(TABLE);
      stage.put("in/good.csv", CSV);
      stage.putParquet("good", PARQUET_ROWS);
      byte[] parquet = Files.readAllBytes(stage.file("good"));
      load(stage, "good CSV", CSV.getBytes(UTF_8), COLUMNS, OPTIONS);
      load(stage, "good JSON", JSON.getBytes(UTF_8), jsonColumns(PATHS), JSONL);
      load(stage, "good Parquet", parquet, "", PARQUET);
      assertThat(loaded).as("of the files as they are").isEqualTo(3);
      for (long seed : Mutations.seeds(usualCount)) {
        Random random = Mutations.random(seed);
        spoilText(stage, "seed " + seed, random);
        spoilStatement(stage, "seed " + seed, random);
        byte[] damaged = Mutations.damaged(parquet, random);
        load(stage, "Parquet, seed " + seed, damaged, "", PARQUET);
        load(discarding, "footer, seed " + seed, damaged, "", PARQUET);
      }
    }
    assertThat(String.join("\n", faults)).isEmpty();
    assertThat(refused).isPositive();
  }

  private void spoilText(Staging stage, String seed, Random random) throws Exception {
    String rejects = random.nextBoolean() ? "MAXERRORS = 0" : "MAXERRORS = 3, ERRORFILE = 'errors'";
    load(stage, "CSV, " + seed, spliced(CSV, random).getBytes(UTF_8), "", rejects);
    load(
        stage,
        "JSON, " + seed,
        spliced(JSON, random).getBytes(UTF_8),
        jsonColumns(PATHS),
        JSONL + ", " + rejects);
    load(
        stage,
        "UTF-16, " + seed,
        Mutations.damaged(CSV.getBytes(UTF_16), random),
        "",
        "ENCODING = 'UTF16', " + rejects);
    load(
        stage,
        "gzip, " + seed,
        Mutations.damaged(gzip(CSV), random),
        "",
        "COMPRESSION = 'Gzip', " + rejects);
  }

  /** The URL's host and container are left alone. */
  private void spoilStatement(Staging stage, String seed, Random random) throws Exception {
    List<String> vocabulary =
        Mutations.tokens(
            COLUMNS
                + OPTIONS
                + " 'JSONL' 'PARQUET' 'UTF16' 'Gzip' '0x00' '\\n' '$' CREDENTIAL COMPRESSION");
    byte[] csv = CSV.getBytes(UTF_8);
    load(stage, "columns, " + seed, csv, Mutations.mutated(COLUMNS, vocabulary, random), OPTIONS);
    load(
        stage,
        "options, " + seed,
        csv,
        COLUMNS,
        random.nextBoolean()
            ? Mutations.mutated(OPTIONS, vocabulary, random)
            : spliced(OPTIONS, random));
    load(
        stage,
        "JSON path, " + seed,
        JSON.getBytes(UTF_8),
        jsonColumns(spliced(PATHS, random)),
        JSONL);
    run(
        stage,
        "location, " + seed,
        stage.statement("", "in" + spliced("/g*d%2Ecsv", random).replace(" ", "%20"), ""));
    load(
        stage,
        "error file, " + seed,
        "x".getBytes(UTF_8),
        "",
        "MAXERRORS = 1, ERRORFILE = 'e" + spliced("rrors/a%20b", random) + "'");
  }

  private void load(Staging stage, String which, byte[] file, String columns, String options)
      throws Exception {
    Files.write(stage.file("f"), file);
    run(stage, which, stage.statement(columns, "f", options));
  }

  private void run(Staging stage, String which, String copy) throws SQLException {
    long before = Mutations.allocated();
    long rows = 0;
    try (Statement statement = stage.connection.createStatement()) {
      statement.setEscapeProcessing(false);
      statement.setQueryTimeout(30);
      rows = statement.executeLargeUpdate(copy);
      loaded++;
    } catch (SQLException e) {
      refused++;
      if (!isClear(e, stage)) {
        faults.add("%s: %d %.300s".formatted(which, e.getErrorCode(), e.getMessage()));
      }
    }
    if (Mutations.allocated() - before > Mutations.MEMORY_CAP) {
      faults.add(which + ": took too much memory");
    }
    assertThat(stage.connection.isClosed()).as(String.join("\n", faults)).isFalse();
    // Reading fails if a value got in that its type cannot hold.
    assertThat(Jdbc.query(stage.connection, "SELECT * FROM t"))
        .as(which)
        .hasSizeLessThanOrEqualTo((int) Math.min(rows, Integer.MAX_VALUE));
    assertThat(Jdbc.count(stage.connection, "t")).as(which).isEqualTo(rows);
    if (rows > 0) {
      Jdbc.execute(stage.connection, "TRUNCATE TABLE t");
    }
  }

  /** An error without a number is the driver's. Our classes and folders mean nothing to a user. */
  private static boolean isClear(SQLException error, Staging stage) {
    return error.getErrorCode() != 0
        && !Mutations.INTERNAL_ERRORS.contains(error.getErrorCode())
        && !error.getMessage().contains("Exception")
        && !error.getMessage().contains(stage.warehouse.stageFolder().getParent().toString());
  }

  private static String jsonColumns(String path) {
    return "(n, d '" + path + "', f '$.o.\"x y\"[1]', s, t, g, b)";
  }

  private static String spliced(String text, Random random) {
    return Mutations.spliced(text, PIECES, 100_000, random);
  }

  private static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }
}
