package io.github.fbcp;

import static io.github.fbcp.SampleFiles.gzip;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.fbcp.local.Profile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class FileLoadTest {
  @RegisterExtension static final TestWarehouse FABRIC = TestWarehouse.of(Profile.FABRIC);

  private final SampleFiles files;

  FileLoadTest(@TempDir Path folder) {
    files = new SampleFiles(folder);
  }

  private static Source stream(byte[] content) {
    return Source.stream(new ByteArrayInputStream(content), "in");
  }

  @Test
  void smallFilesShareABatch() throws IOException {
    for (int i = 0; i < 300; i++) {
      files.write("d/" + i, i % 2 == 0 ? "id,n\n" + i + ",1" : "{\"n\":1,\"id\":" + i + "}");
    }
    String table = FABRIC.table("id int, n int");

    assertThat(FABRIC.load(files.source("d")).into(table).run().batches()).isOne();
    assertThat(FABRIC.rows("SELECT COUNT(DISTINCT id), SUM(n) FROM " + table))
        .containsExactly("300|300");
  }

  @Test
  void aBadFileLoadsNothingOfTheOthers() throws IOException {
    files.write("d/1.csv", "id\n1\n");
    files.write("d/2.jsonl", "{\"id\":2}\n{\"id\":\n");
    String table = FABRIC.table("id int");

    assertThatThrownBy(() -> FABRIC.load(files.source("d")).into(table).run())
        .hasMessageContaining("2.jsonl:2: malformed JSON: the row breaks off");
    assertThat(FABRIC.count(table)).isZero();
  }

  @Test
  void foldersFillColumnsByNameEvenWithoutAHeader() throws IOException {
    Path file = files.write("run=9/day=2026-01-01/a.csv", "1,x\n");
    Files.setLastModifiedTime(file, FileTime.fromMillis(86_400_000));
    String table = FABRIC.table("day date, id int, name varchar(9), seen datetime2(6)");

    FABRIC.load(Source.file(file).noHeader()).into(table).set("seen", "@modified").run();

    assertThat(FABRIC.rows("SELECT * FROM " + table))
        .containsExactly("2026-01-01|1|x|1970-01-02 00:00:00");
  }

  @Test
  void createsATableFromNestedJson() throws IOException {
    files.write(
        "a.json",
        """
        [{"id": 1, "price": 12345678901234567.89, "to": {"city": "Oslo"}, "tags": ["a", 1.0]},
         {"id": 2, "to": null, "paid": true}]""");
    String table = FABRIC.newName();

    FABRIC.load(files.source("a.json")).into(table).map("city", "to.city").create().run();

    assertThat(FABRIC.rows("SELECT id, price, tags, paid, city FROM " + table + " ORDER BY id"))
        .containsExactly("1|12345678901234567.89|[\"a\",1.0]|NULL|Oslo", "2|NULL|NULL|1|NULL");
  }

  @Test
  void refusesNanInJsonUnlessItIsNamedAsNull() throws IOException {
    files.write("a.jsonl", "{\"n\":1e400}\n{\"n\":NaN}");
    files.write("b.jsonl", "{\"n\":[NaN]}");
    files.write("c.jsonl", "{\"n\":1.5}\n{\"n\":NaN}");
    String text = FABRIC.table("n varchar(9)");
    String numbers = FABRIC.table("n float");

    FABRIC.load(files.source("a.jsonl")).into(text).nullText("NaN").run();
    assertThat(FABRIC.rows("SELECT n FROM " + text)).containsExactlyInAnyOrder("1e400", "NULL");
    assertThatThrownBy(() -> FABRIC.load(files.source("b.jsonl")).into(text).run())
        .hasMessageContaining("b.jsonl:1: column n: \"NaN\" is within a nested value");
    assertThatThrownBy(() -> FABRIC.load(files.source("c.jsonl")).into(numbers).run())
        .hasMessageContaining("c.jsonl:2: column n: \"NaN\"");
  }

  @Test
  void aShortStreamMakesTheSameTableAsAFile() throws IOException, SQLException {
    byte[] csv = "day,name\n02/04/2026,a\n14/04/2026,b\n".getBytes(UTF_8);
    byte[] parquet = files.parquet("SELECT DATE '2026-04-02' AS day, 'a' AS name");
    for (byte[] content : List.of(csv, gzip(csv), parquet)) {
      String fromFile = FABRIC.newName();
      String fromStream = FABRIC.newName();
      Source stream = stream(content);

      FABRIC.load(Source.file(files.write("a", content))).into(fromFile).create().run();
      FABRIC.load(stream).into(fromStream).create().run();

      assertThat(FABRIC.columns(fromStream)).isEqualTo(FABRIC.columns(fromFile));
      assertThat(FABRIC.rows("SELECT MIN(day) FROM " + fromStream)).containsExactly("2026-04-02");
      assertThatThrownBy(() -> FABRIC.load(stream).into(fromStream).run())
          .hasMessageContaining("only once");
    }
  }

  @Test
  void aLongStreamIsSampledAndThenLoadedWhole() {
    String row = "{\"id\":1,\"pad\":\"" + "x".repeat(1000) + "\"}\n";
    byte[] json = (row.repeat(34_000) + "{\"id\":2,\"late\":5}").getBytes(UTF_8);
    String table = FABRIC.table("id int, late int");

    assertThatThrownBy(
            () ->
                FABRIC
                    .load(stream(json))
                    .into(table)
                    .ignore("pad")
                    .missingColumns(MissingColumns.NULL)
                    .run())
        .hasMessageContaining("in:34001: the key \"late\" first appears here");
    FABRIC.load(stream(json)).into(table).ignore("pad").map("late", "late").run();

    assertThat(FABRIC.rows("SELECT SUM(id), SUM(late) FROM " + table)).containsExactly("34002|5");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void readsANamedPipe() throws Exception {
    Path pipe = files.folder().resolve("pipe");
    assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor()).isZero();
    FutureTask<Path> writer = new FutureTask<>(() -> Files.writeString(pipe, "id\n7\n"));
    new Thread(writer).start();
    String table = FABRIC.newName();

    FABRIC.load(Source.file(pipe)).into(table).create().run();

    writer.get();
    assertThat(FABRIC.rows("SELECT id FROM " + table)).containsExactly("7");
  }
}
