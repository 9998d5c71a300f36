package io.github.fbcp.internal.source.parquet;

import static io.github.fbcp.internal.source.parquet.SampleFile.int96;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.example.data.Group;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The types, and the edges of types, that DuckDB does not write. */
class LogicalTypesTest {
  private record Case(String field, Object stored, String type, String text) {}

  private static final long LAST_NANO = 86_399_999_999_999L;

  @TempDir Path folder;

  private static byte[] hex(String digits) {
    return HexFormat.of().parseHex(digits);
  }

  private static int day(String date) {
    return (int) LocalDate.parse(date).toEpochDay();
  }

  static Stream<Case> cases() {
    return Stream.of(
        new Case("int96 x", int96("0001-01-01", 0), "datetime2(9)", "0001-01-01 00:00:00"),
        new Case(
            "int96 x",
            int96("9999-12-31", LAST_NANO),
            "datetime2(9)",
            "9999-12-31 23:59:59.999999999"),
        new Case(
            "int96 x", int96("1970-01-01", -1), "datetime2(9)", "1969-12-31 23:59:59.999999999"),
        new Case("int96 x", int96("+290000-12-30", 0), "datetime2(9)", "+290000-12-30 00:00:00"),
        new Case("int32 x (DATE)", day("1066-10-14"), "date", "1066-10-14"),
        new Case("int32 x (DATE)", day("1582-10-10"), "date", "1582-10-10"),
        new Case("int32 x (UINT_8)", 200, "tinyint", "200"),
        new Case("int32 x (UINT_8)", -56, "tinyint", "200"),
        new Case("int32 x (UINT_32)", (int) 3_000_000_000L, "bigint", "3000000000"),
        new Case("int64 x (UINT_64)", -1L, "decimal(20,0)", "18446744073709551615"),
        new Case("int32 x (TIME(MILLIS,false))", 1_050, "time(3)", "00:00:01.05"),
        new Case("int64 x (TIME(NANOS,true))", LAST_NANO, "time(9)", "23:59:59.999999999+00:00"),
        new Case(
            "int64 x (TIME(MICROS,false))",
            1L << 61,
            "time(6)",
            "\"2305843009213693952\" is not a time of day"),
        new Case(
            "int64 x (TIMESTAMP_MILLIS)",
            -1L,
            "datetimeoffset(3)",
            "1969-12-31 23:59:59.999+00:00"),
        new Case(
            "int64 x (TIMESTAMP(NANOS,true))",
            Long.MIN_VALUE,
            "datetimeoffset(9)",
            "1677-09-21 00:12:43.145224192+00:00"),
        new Case("binary x (DECIMAL(50,2))", hex("ff"), "decimal(0,0)", "-0.01"),
        new Case(
            "binary x (DECIMAL(999,0))",
            new byte[300],
            "decimal(0,0)",
            "the decimal is longer than the limit of 256 bytes"),
        new Case("binary x (ENUM)", "RED", "nvarchar(0)", "RED"),
        new Case("binary x (BSON)", hex("0500000000"), "varbinary(0)", "0500000000"),
        new Case("fixed_len_byte_array(2) x", hex("00ff"), "binary(2)", "00FF"),
        new Case(
            "fixed_len_byte_array(12) x (INTERVAL)",
            hex("0e00000002000000ea0b0000"),
            "nvarchar(0)",
            "P14M2DT3.05S"),
        new Case("int32 x (UNKNOWN)", null, "null", "NULL"));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void valueAndType(Case value) throws IOException {
    Path file = SampleFile.of(value.field, value.stored).writeIn(folder);

    assertThat(ParquetRows.types(file)).containsExactly(value.type);
    assertThat(ParquetRows.column(file)).containsExactly(value.text);
  }

  @Test
  void decimalsOfEveryLength() throws IOException {
    Random random = new Random(1);
    List<byte[]> stored = new ArrayList<>();
    for (int bits = 1; bits < 160; bits++) {
      for (BigInteger value : List.of(new BigInteger(bits, random), BigInteger.TWO.pow(bits))) {
        for (BigInteger signed : List.of(value, value.negate(), value.not())) {
          byte[] least = signed.toByteArray();
          byte[] padded = new byte[least.length + random.nextInt(10)];
          Arrays.fill(padded, (byte) (least[0] >> 7));
          System.arraycopy(least, 0, padded, padded.length - least.length, least.length);
          stored.add(padded);
        }
      }
    }
    Path file = SampleFile.of("binary x (DECIMAL(60,3))", stored.toArray()).writeIn(folder);

    assertThat(ParquetRows.column(file))
        .isEqualTo(
            stored.stream()
                .map(bytes -> new BigDecimal(new BigInteger(bytes), 3).toPlainString())
                .toList());
  }

  @Test
  void everyFloat16IsWhatDuckDbReads() throws Exception {
    Object[] halves =
        IntStream.range(0, 1 << 16)
            .mapToObj(bits -> new byte[] {(byte) bits, (byte) (bits >> 8)})
            .toArray();
    Path file = SampleFile.of("fixed_len_byte_array(2) x (FLOAT16)", halves).writeIn(folder);
    List<Float> theirs =
        DuckDbAgreementTest.read(file, List.of("@::DOUBLE::VARCHAR")).get(0).stream()
            .map(text -> Float.valueOf(text.replace("inf", "Infinity").replace("nan", "NaN")))
            .toList();

    assertThat(ParquetRows.column(file).stream().map(Float::valueOf).toList()).isEqualTo(theirs);
  }

  @Test
  void listsAndMapsOfOlderWriters() throws IOException {
    SampleFile file =
        new SampleFile(
            """
            optional group a (LIST) { repeated int32 element; }
            optional group b (LIST) { repeated group array { required int32 n; } }
            optional group c (LIST) { repeated group c_tuple { required int32 n; } }
            optional group d (LIST) { repeated group pair { required int32 n; optional int32 m; } }
            optional group e (LIST) { repeated group array (LIST) { repeated int32 array; } }
            optional group f (LIST) { repeated group bag { optional int32 n; } }
            repeated group g { required int32 n; }
            optional group h (MAP_KEY_VALUE) { repeated group map { required int32 k; optional int32 v; } }
            optional group i (MAP) { repeated group key_value { required int32 key; } }
            """);
    Group row = file.row();
    row.addGroup("a").append("element", 1).append("element", 2);
    for (String name : List.of("b", "c", "d", "e", "f", "h", "i")) {
      row.addGroup(name).addGroup(0).add(0, 1);
    }
    row.addGroup("g").add(0, 1);

    assertThat(ParquetRows.columns(file.writeIn(folder)))
        .map(column -> column.get(0).replace('"', '\''))
        .containsExactly(
            "[1,2]",
            "[{'n':1}]",
            "[{'n':1}]",
            "[{'n':1,'m':null}]",
            "[[1]]",
            "[1]",
            "[{'n':1}]",
            "{'1':null}",
            "[1]");
  }

  @Test
  void nestedValuesAndKeysThatJsonLacksBecomeText() throws IOException {
    SampleFile file =
        new SampleFile(
            """
            required group x {
              repeated double reals; required float small; required int32 price (DECIMAL(5,2));
              required int32 day (DATE); required binary bytes;
              required group map (MAP) {
                repeated group key_value { required group key { required int32 n; } required int32 value; }
              }
            }
            """);
    Group x = file.row().addGroup(0);
    x.append("reals", Double.parseDouble("2e23")).append("reals", Double.NaN).append("small", 0.1f);
    x.append("price", 150).append("day", 1).append("bytes", "A");
    x.addGroup("map").addGroup(0).append("value", 2).addGroup("key").add(0, 1);

    assertThat(ParquetRows.column(file.writeIn(folder)))
        .containsExactly(
            """
            {"reals":[2.0E23,"NaN"],"small":0.1,"price":1.50,"day":"1970-01-02","bytes":"41",\
            "map":{"{\\"n\\":1}":2}}\
            """);
  }

  @Test
  void refusedItemSpoilsOnlyItsOwnRow() throws IOException {
    SampleFile file = new SampleFile("repeated int32 x (TIME(MILLIS,false));");
    file.row().append("x", 0).append("x", -1).append("x", 0);
    file.row().append("x", 1000);

    assertThat(ParquetRows.column(file.writeIn(folder)))
        .containsExactly("\"-1\" is not a time of day", "[\"00:00:01\"]");
  }
}
