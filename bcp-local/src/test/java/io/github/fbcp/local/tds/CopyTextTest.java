package io.github.fbcp.local.tds;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fbcp.local.LocalWarehouse;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class CopyTextTest {
  private static final String PAIR = "a int, b varchar(9)";
  private static final String JSONL = "FILE_TYPE = 'JSONL'";

  private static Staging stage;

  @BeforeAll
  static void start() throws Exception {
    stage = new Staging(LocalWarehouse.builder());
  }

  @AfterAll
  static void stop() throws Exception {
    stage.close();
  }

  @Test
  void fieldsAndRowsEndWhereTheOptionsSay() throws Exception {
    assertThat(pairs("\uFEFF1,a\r\n2,\"x,\"\"\n\"\r3,\n4,\"\"", ""))
        .isEqualTo("1|a; 2|x,\"\n; 3|null; 4|");
    assertThat(pairs("1\t'a\tb'\n", "FIELDTERMINATOR = '\\t', FIELDQUOTE = '0x27'"))
        .isEqualTo("1|a\tb");
    assertThat(pairs("1,a\r\n", "ROWTERMINATOR = '0x0A'")).isEqualTo("1|a\r");
    assertThat(
            pairs("1||a|~", "FIELDTERMINATOR = '||', ROWTERMINATOR = '|~', PARSER_VERSION = '1.0'"))
        .isEqualTo("1|a");
    assertThat(pairs("1,\"a", "")).isEqualTo("error 13812");
    assertThat(pairs("1,\"a\"b", "")).isEqualTo("error 13812");
  }

  @Test
  void theDocumentedTrapsAreSet() throws Exception {
    assertThat(pairs("1,a\n2,b\n", "ROWTERMINATOR = '\\n'"))
        .as("CRLF is meant")
        .isEqualTo("1|a\n2");
    assertThat(pairs("a,\"b\n7,\n1,x", "FIRSTROW = 2"))
        .as("quotes are ignored")
        .isEqualTo("7|null; 1|x");
    assertThat(pairs("1\n2,b,c", "")).isEqualTo("1|null; 2|b");
    assertThat(pairs("1,a\n2,b,c", "MATCH_COLUMN_COUNT = 'ON', MAXERRORS = 9"))
        .isEqualTo("error 13812");
    assertThat(
            load(
                "d decimal(3,1), w decimal(3,0), t datetime2(2), c time(0)",
                "",
                "-1.99,.9,9999-12-31T23:59:59.999999999Z,23:59:59.9",
                ""))
        .isEqualTo("-1.9|0|9999-12-31 23:59:59.99|23:59:59");
    assertThat(load("t datetime2(0)", "", "2020-01-01T00:00:00z", "")).isEqualTo("error 13812");
  }

  @Test
  void listsDefaultsAndDateFormatsShapeRows() throws Exception {
    assertThat(load(PAIR, "(a DEFAULT -1 3, b 1)", "x,y,\nz,y,5", "")).isEqualTo("-1|x; 5|z");
    assertThat(load("d date", "", "1/2/2003\n2003-04-05", "")).isEqualTo("2003-01-02; 2003-04-05");
    assertThat(load("d date", "", "1.2.50", "DATEFORMAT = 'dmy'")).isEqualTo("1950-02-01");
    assertThat(load("d date", "", "2003-04-05", "DATEFORMAT = 'ydm'")).isEqualTo("2003-05-04");
  }

  @Test
  void optionsAreChecked() throws Exception {
    assertThat(pairs("1", "AUTO_CREATE_TABLE = 'ON'")).isEqualTo("error 155");
    assertThat(pairs("1", "FIRSTROW = 1, FIRSTROW = 1")).isEqualTo("error 1039");
    for (String options :
        List.of(
            "FIRSTROW = 0",
            "FIELDTERMINATOR = '||'",
            "FIELDTERMINATOR = '§'",
            "COMPRESSION = 'Snappy'",
            "FILE_TYPE = 'ORC'",
            JSONL + ", FIRSTROW = 2")) {
      assertThat(pairs("1", options)).as(options).isEqualTo("error 46526");
    }
  }

  @Test
  void randomFieldsSurviveEachEncodingAndGzip() throws Exception {
    Random random = new Random(7);
    // In UTF-16, the last two have a comma, a quote or a line feed for one of their bytes.
    List<String> pieces = List.of("a", ",", "\"", "\r", "\n", "é", "😀", "\u2C22", "\u0A2C");
    List<String> rows = new ArrayList<>();
    StringBuilder text = new StringBuilder("\uFEFF");
    for (int i = 0; i < 4000; i++) {
      String value =
          random
              .ints(random.nextInt(20), 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(joining());
      rows.add(i + "|" + value);
      text.append(i + ",\"" + value.replace("\"", "\"\"") + "\"\r\n");
    }
    for (Charset charset : List.of(UTF_8, UTF_16LE, UTF_16BE)) {
      try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(stage.file("f.gz")))) {
        out.write(text.toString().getBytes(charset));
      }
      assertThat(
              stage.load(
                  "a int, b varchar(99)",
                  "",
                  "f.gz",
                  charset.equals(UTF_8) ? "" : "ENCODING = 'UTF16'"))
          .isEqualTo(String.join("; ", rows));
    }
    Files.writeString(stage.file("f.gz"), "\n", StandardOpenOption.APPEND);
    assertThat(stage.load("a int", "", "f.gz", "ENCODING = 'UTF16'")).isEqualTo("error 13822");
  }

  @Test
  void valuesAndRowsHaveLimits() throws Exception {
    String most = "x".repeat(1 << 20);
    assertThat(load("v varchar(max)", "", most, "")).hasSize(1 << 20);
    assertThat(load("v varchar(max)", "", most + "x", "")).isEqualTo("error 13812");
    assertThat(pairs("1,a," + most.repeat(16), "MAXERRORS = 1")).isEqualTo("error 13822");
  }

  @Test
  void jsonIsReadByPathOrName() throws Exception {
    String line = "{\"a\":1,\"o\":{\"x y\":[0.10000000000000000001,true]},\"B\":\"\\u00e9\"}";
    assertThat(load(PAIR, "", line + "\r\n\n{\"b\":\"\",\"a\":null}", JSONL))
        .isEqualTo("1|null; null|");
    assertThat(
            load(
                "d decimal(21,20), t bit, o varchar(99), b char(2)",
                "(d '$.o.\"x y\"[0]', t '$.o.\"x y\"[1]', o '$.o', b '$.B')",
                line,
                JSONL))
        .isEqualTo("0.10000000000000000001|1|{\"x y\":[0.10000000000000000001,true]}|é");
    assertThat(load(PAIR, "(a 'a')", line, JSONL)).isEqualTo("error 13607");
    assertThat(pairs("{\"a\":\n[1]\n{} {}\n{\"a\":2}", JSONL + ", MAXERRORS = 3"))
        .isEqualTo("2|null");
  }

  @Test
  void rejectedRowsGoToTheErrorFile() throws Exception {
    String text = "1,a\nx,b\n3,much too long\n4,d";
    assertThat(pairs(text, "MAXERRORS = 1")).isEqualTo("error 13812");

    assertThat(pairs(text, "MAXERRORS = 2, ERRORFILE = '/errors'")).isEqualTo("1|a; 4|d");

    List<Path> files = stage.filesBelow("errors");
    assertThat(files).hasSize(2);
    assertThat(files.get(0).toString())
        .matches(".*errors._rejectedrows.[0-9]{8}-[0-9]{6}.[0-9a-f-]{36}.error.jsonl");
    assertThat(Files.readAllLines(files.get(0)))
        .hasSize(2)
        .last()
        .isEqualTo(
            "{\"Error\":\"String or binary data would be truncated.\",\"Column\":2,\"ColumnName\":\"b\",\"Value\":\"much too long\",\"IsOutputted\":true,\"File\":\"%s/f\",\"ErrorRowLocation\":8}"
                .formatted(stage.url()));
    assertThat(files.get(1)).hasFileName("row.csv").hasContent("x,b\n3,much too long\n");
  }

  @Test
  void locationsMeanFilesFoldersAndPatterns() throws Exception {
    for (String name :
        List.of("d/a.csv", "d/A.CSV", "d/_b.csv", "d/.c/e.csv", "d/s/f.csv", "d/g h+*", "dd")) {
      stage.put(name, name);
    }
    assertThat(names("d")).isEqualTo("d/A.CSV; d/a.csv; d/g h+*; d/s/f.csv").isEqualTo(names("d/"));
    assertThat(names("d/*.csv")).isEqualTo("d/a.csv; d/s/f.csv");
    assertThat(names("d/_* d/.c/ d/*/ d/g%20h+\\*"))
        .isEqualTo("d/_b.csv; d/.c/e.csv; d/s/f.csv; d/g h+*");
    assertThat(names("dd d/\\*")).isEqualTo("error 24596");
  }

  @Test
  @Tag("slow")
  void aLoadOfManyEmptyFilesCanBeCancelled() throws Exception {
    for (int i = 0; i < 200; i++) {
      stage.put("many/" + i, "");
    }
    stage.table("a int");
    String copy = stage.statement("", "many ".repeat(50_000), "");
    long before = stage.warehouse.requests();
    try (Statement statement = stage.connection.createStatement()) {
      CompletableFuture<SQLException> outcome =
          CompletableFuture.supplyAsync(() -> Jdbc.failure(() -> statement.execute(copy)));
      while (stage.warehouse.requests() == before) {
        Thread.sleep(10);
      }
      // Time to get past parsing, after which a cancellation is noticed anyway.
      Thread.sleep(1000);
      statement.cancel();
      assertThat(outcome.get(30, TimeUnit.SECONDS).getMessage()).contains("canceled");
    }
  }

  private static String names(String paths) throws SQLException {
    return stage.load("name varchar(20)", "", paths, "");
  }

  private static String pairs(String text, String options) throws Exception {
    return load(PAIR, "", text, options);
  }

  private static String load(String columns, String list, String text, String options)
      throws Exception {
    stage.put("f", text);
    return stage.load(columns, list, "f", options);
  }
}
