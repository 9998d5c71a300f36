package io.github.fbcp.internal.source.parquet;

import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.lz4.Lz4HadoopStreams;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream.BlockSize;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream.Parameters;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What parquet-java encodes comes back, across pages of both versions and in every framing. */
class EncodingsTest {
  private record Framing(String name, CompressionCodec codec, SampleFile.Compression compression) {
    @Override
    public String toString() {
      return name;
    }
  }

  @FunctionalInterface
  private interface Compressor {
    OutputStream around(OutputStream out) throws IOException;
  }

  @TempDir Path folder;

  /** Fills a file with seeded rows of each physical type, and adds their text to the columns. */
  static SampleFile sample(int rows, List<List<String>> columns) {
    SampleFile file =
        new SampleFile(
            """
            optional boolean flag; required int32 small; optional int64 large;
            optional double real; optional binary word (STRING);
            required fixed_len_byte_array(3) fixed; repeated int32 list;
            """);
    file.properties.withPageRowCountLimit(300).withDictionaryPageSize(4000);
    columns.addAll(Stream.<List<String>>generate(ArrayList::new).limit(7).toList());
    Random random = new Random(1);
    for (int i = 0; i < rows; i++) {
      Group row = file.row();
      // Values repeat at first, so that dictionaries fill part of the way through.
      long n = i < rows / 2 ? random.nextInt(20) : random.nextLong() >> random.nextInt(64);
      boolean present = i / 300 != 2 && random.nextInt(5) > 0;
      byte[] fixed = {1, (byte) (n >> 8), (byte) n};
      String word = n == 0 ? "" : "prefix".repeat((int) (n & 31)) + n;
      row.append("small", (int) n).append("fixed", Binary.fromConstantByteArray(fixed));
      if (present) {
        row.append("flag", n > 5)
            .append("large", n)
            .append("real", (short) n / 4.0)
            .append("word", word);
      }
      List<Integer> list = IntStream.range(0, i % 97 == 0 ? 600 : i % 3).boxed().toList();
      list.forEach(item -> row.add("list", (int) item));
      columns.get(0).add(present ? String.valueOf(n > 5) : "NULL");
      columns.get(1).add(String.valueOf((int) n));
      columns.get(2).add(present ? String.valueOf(n) : "NULL");
      columns.get(3).add(present ? String.valueOf((short) n / 4.0) : "NULL");
      columns.get(4).add(present ? word : "NULL");
      columns.get(5).add(HexFormat.of().withUpperCase().formatHex(fixed));
      columns.get(6).add(list.toString().replace(" ", ""));
    }
    return file;
  }

  @ParameterizedTest
  @CsvSource({
    "PARQUET_1_0, false, false, PLAIN",
    "PARQUET_1_0, true, false, PLAIN_DICTIONARY PLAIN",
    "PARQUET_2_0, false, false, RLE DELTA_BINARY_PACKED DELTA_BYTE_ARRAY",
    "PARQUET_2_0, true, false, RLE_DICTIONARY DELTA_BINARY_PACKED",
    "PARQUET_2_0, false, true, BYTE_STREAM_SPLIT"
  })
  void everyEncoding(WriterVersion version, boolean dictionary, boolean streams, String encodings)
      throws IOException {
    List<List<String>> expected = new ArrayList<>();
    SampleFile file = sample(3000, expected);
    file.properties
        .withWriterVersion(version)
        .withDictionaryEncoding(dictionary)
        .withExtendedByteStreamSplitEncoding(streams);
    Set<Encoding> used = EnumSet.noneOf(Encoding.class);
    file.editHeader =
        header -> {
          if (header.isSetData_page_header()) {
            used.add(header.data_page_header.encoding);
          } else if (header.isSetData_page_header_v2()) {
            used.add(header.data_page_header_v2.encoding);
          }
        };

    assertThat(ParquetRows.columns(file.writeIn(folder))).isEqualTo(expected);
    assertThat(used).map(Encoding::name).contains(encodings.split(" ", -1));
  }

  static Stream<Framing> framings() {
    Parameters linkedBlocks = new Parameters(BlockSize.K64, true, true, true);
    return Stream.of(
        new Framing(
            "gzip members",
            CompressionCodec.GZIP,
            page -> inHalves(page, half -> through(GZIPOutputStream::new, half))),
        new Framing("zstd frames", CompressionCodec.ZSTD, page -> inHalves(page, Zstd::compress)),
        new Framing(
            "Hadoop's LZ4",
            CompressionCodec.LZ4,
            page -> through(new Lz4HadoopStreams(1000)::createOutputStream, page)),
        new Framing("raw LZ4", CompressionCodec.LZ4, EncodingsTest::lz4Block),
        new Framing(
            "LZ4 frame",
            CompressionCodec.LZ4,
            page -> through(out -> new FramedLZ4CompressorOutputStream(out, linkedBlocks), page)));
  }

  @ParameterizedTest
  @MethodSource("framings")
  void everyFraming(Framing framing) throws IOException {
    for (WriterVersion version : WriterVersion.values()) {
      List<List<String>> expected = new ArrayList<>();
      SampleFile file = sample(400, expected);
      file.properties.withWriterVersion(version);
      file.codec = framing.codec;
      file.compression = framing.compression;

      assertThat(ParquetRows.columns(file.writeIn(folder))).isEqualTo(expected);
    }
  }

  @Test
  void pageOfVersion2MaySayThatItIsNotCompressed() throws IOException {
    SampleFile file = SampleFile.of("int32 x", 1, null, 3);
    file.properties.withWriterVersion(WriterVersion.PARQUET_2_0).withDictionaryEncoding(false);
    file.codec = CompressionCodec.SNAPPY;
    file.editHeader = header -> header.data_page_header_v2.setIs_compressed(false);

    assertThat(ParquetRows.column(file.writeIn(folder))).containsExactly("1", "NULL", "3");
  }

  @Test
  void longValuesMayShareAllTheirBytes() throws IOException {
    List<String> values = nCopies(40, "x".repeat(100_000));
    SampleFile file = SampleFile.of("binary x (STRING)", values.toArray());
    file.properties.withWriterVersion(WriterVersion.PARQUET_2_0).withDictionaryEncoding(false);

    assertThat(ParquetRows.column(file.writeIn(folder))).isEqualTo(values);
  }

  private static byte[] lz4Block(byte[] page) {
    Lz4Compressor lz4 = new Lz4Compressor();
    byte[] block = new byte[lz4.maxCompressedLength(page.length)];
    return Arrays.copyOf(block, lz4.compress(page, 0, page.length, block, 0, block.length));
  }

  private static byte[] inHalves(byte[] page, SampleFile.Compression compression)
      throws IOException {
    ByteArrayOutputStream both = new ByteArrayOutputStream();
    both.write(compression.apply(Arrays.copyOfRange(page, 0, page.length / 2)));
    both.write(compression.apply(Arrays.copyOfRange(page, page.length / 2, page.length)));
    return both.toByteArray();
  }

  private static byte[] through(Compressor compressor, byte[] page) throws IOException {
    ByteArrayOutputStream stored = new ByteArrayOutputStream();
    try (OutputStream out = compressor.around(stored)) {
      out.write(page);
    }
    return stored.toByteArray();
  }
}
