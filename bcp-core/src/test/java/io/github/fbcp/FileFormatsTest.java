package io.github.fbcp;

import static io.github.fbcp.SampleFiles.gzip;
import static io.github.fbcp.SampleFiles.rows;
import static io.github.fbcp.SampleFiles.zip;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileFormatsTest {
  private static final byte[] TOP = "id\n1\n".getBytes(UTF_8);
  private static final byte[] BOTTOM = "2\n".getBytes(UTF_8);

  private final SampleFiles files;

  FileFormatsTest(@TempDir Path folder) {
    files = new SampleFiles(folder);
  }

  private List<String> read(String name, byte[] content) throws IOException {
    return rows(Source.file(files.write(name, content)));
  }

  private static byte[] join(byte[] first, byte[] second) {
    return ByteBuffer.allocate(first.length + second.length).put(first).put(second).array();
  }

  private static byte[] pack(String codec, byte[] content) throws IOException {
    if (!codec.equals("bzip2")) {
      return codec.equals("gzip") ? gzip(content) : Zstd.compress(content);
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new BZip2CompressorOutputStream(bytes)) {
      out.write(content);
    }
    return bytes.toByteArray();
  }

  @Test
  void tellsTheFormatFromContentAndName() throws IOException, SQLException {
    byte[] parquet = files.parquet("SELECT 1 AS id");

    assertThat(read("a.csv", parquet)).containsExactly("id", "1");
    assertThat(read("a.gz", gzip(parquet))).containsExactly("id", "1");
    assertThat(read("a.txt", "\uFEFF [\n{\"id\": 1}]".getBytes(UTF_16LE)))
        .containsExactly("id", "1");
    assertThat(read("A.JSONL.GZ", gzip("x\n{\"id\":1}".getBytes(UTF_8))))
        .containsExactly("id", "1");
    assertThat(read("a", "PAR1,[b]\n1,2".getBytes(UTF_8))).containsExactly("PAR1|[b]", "1|2");
    assertThat(rows(Source.file(files.write("a.json", TOP)).format(FileFormat.CSV)))
        .containsExactly("id", "1");
    assertThatThrownBy(() -> rows(files.source("a.csv").format(FileFormat.CSV)))
        .hasMessageContaining("it is a Parquet file, not CSV");
    assertThatThrownBy(() -> rows(files.source("a.txt").skipRows(1)))
        .hasMessageContaining("are for CSV");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gzip", "zstd", "bzip2"})
  void readsEveryMemberAndRefusesAnyOtherEnding(String codec) throws IOException {
    byte[] first = pack(codec, TOP);
    byte[] both = join(first, pack(codec, BOTTOM));

    assertThat(read("a", both)).containsExactly("id", "1", "2");
    assertThatThrownBy(() -> read("a", join(both, "garbage".getBytes(UTF_8))))
        .hasMessageContaining("a: the " + codec + " data is damaged");
    for (int length = 10; length < both.length; length++) {
      byte[] cut = Arrays.copyOf(both, length);
      if (length != first.length) {
        assertThatThrownBy(() -> read("a", cut), "at " + length)
            .hasMessageContaining("a: the " + codec + " data is");
      }
    }
    assertThatThrownBy(() -> read("a.jsonl.gz", new byte[0])).hasMessageContaining("cut off");
  }

  @ParameterizedTest
  @ValueSource(ints = {1 << 16, 1 << 20, 1_000_002})
  void readsZstdLongerThanItsBuffers(int size) throws IOException {
    StringBuilder text = new StringBuilder("n\n");
    new Random(size).ints(size / 2 - 2, 0, 10).forEach(digit -> text.append(digit).append('\n'));
    byte[] frame = Zstd.compress(text.append("x\n").toString().getBytes(UTF_8));
    Path file = files.write("a", join(frame, Zstd.compress("1,2".getBytes(UTF_8))));

    assertThat(Load.withoutWarehouse(Source.file(file).delimiter(",")).preview(1).notices())
        .singleElement()
        .asString()
        .contains("a:" + (size / 2 + 1) + ": the row has 2 fields");
  }

  @Test
  void readsTheMembersOfAZipLikeAFolder() throws IOException, SQLException {
    String parquet = new String(files.parquet("SELECT 3 AS id"), ISO_8859_1);
    byte[] zip =
        zip(
            "k=b/2.json",
            "{\"id\":2}",
            "k=a/",
            "",
            "k=a/1.csv",
            "id\n1",
            "k=c/3",
            parquet,
            "__MACOSX/k=a/._1.csv",
            "\0\5");

    assertThat(read("a.zip", zip)).containsExactly("id|k", "1|a", "2|b", "3|c");
  }

  @Test
  void refusesADamagedZip() throws IOException {
    byte[] zip = zip("1.csv", "id\n1\n");
    byte[] wrongChecksum = zip.clone();
    wrongChecksum[new String(zip, ISO_8859_1).indexOf("PK\1\2") + 16]++;

    assertThatThrownBy(() -> read("a.zip", wrongChecksum))
        .hasMessageContaining("a.zip!/1.csv: this member of the zip archive is damaged");
    assertThatThrownBy(() -> read("a.zip", Arrays.copyOf(zip, zip.length - 30)))
        .hasMessageContaining("a.zip: the zip archive is cut off or damaged");
    assertThatThrownBy(() -> rows(Source.stream(new ByteArrayInputStream(zip), "in")))
        .hasMessageContaining("only from a file of its own");
  }

  @Test
  void namesWhatIsNoDataFile() throws IOException {
    byte[] workbook = zip("[Content_Types].xml", "<Types/>", "xl/workbook.xml", "<workbook/>");

    assertThatThrownBy(() -> read("a.csv", workbook))
        .hasMessageContaining("a.csv: it is a spreadsheet");
    assertThatThrownBy(() -> rows(Source.stream(new ByteArrayInputStream(workbook), "in")))
        .hasMessageContaining("in: it is a spreadsheet");
    assertThatThrownBy(() -> read("a.csv", zip("mimetype", "application/vnd.oasis")))
        .hasMessageContaining("spreadsheet");
    assertThatThrownBy(() -> read("a.csv", HexFormat.of().parseHex("D0CF11E0A1B11AE1")))
        .hasMessageContaining("spreadsheet");
    assertThatThrownBy(() -> read("a.csv", "%PDF-1.7\n".getBytes(UTF_8)))
        .hasMessageContaining("PDF");
    assertThatThrownBy(() -> read("a.xls", "<html>\n<table>".getBytes(UTF_8)))
        .hasMessageContaining("HTML");
  }

  @Test
  void previewsWhatALoadWouldDo() throws IOException {
    Path file =
        files.write("a.csv.gz", gzip("id;n;x\n1;NA;a\n\n2;5;b\n3\n4;6;c\n".getBytes(UTF_8)));

    Preview preview =
        Load.withoutWarehouse(Source.file(file))
            .into("s.t")
            .nullText("NA")
            .ignore("x")
            .set("k", "v")
            .preview(2);

    assertThat(preview.dialect())
        .containsAllEntriesOf(Map.of("format", "csv", "compression", "gzip", "delimiter", ";"));
    assertThat(preview.rows())
        .containsExactly(Arrays.asList("1", null, "v"), List.of("2", "5", "v"));
    assertThat(String.join("\n", preview.notices()))
        .contains("a.csv.gz:5: the row has 1 field", "skipped 1 blank or footer line (3)");
    assertThat(preview.createTable())
        .startsWith("CREATE TABLE [s].[t] (\n  [id] ")
        .contains("[k] varchar");
  }
}
