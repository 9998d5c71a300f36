package io.github.fbcp.internal.source.parquet;

import static io.github.fbcp.TextLoads.refusal;
import static io.github.fbcp.internal.source.parquet.SampleFile.int96;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.ExtraColumns;
import io.github.fbcp.FbcpException;
import io.github.fbcp.Load;
import io.github.fbcp.Source;
import io.github.fbcp.TestWarehouse;
import io.github.fbcp.local.Profile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** From a Parquet file to a table. */
class ParquetLoadTest {
  private record Case(String field, Object stored, String type, String loaded) {}

  @RegisterExtension static final TestWarehouse SERVER = TestWarehouse.of(Profile.FABRIC);

  @TempDir Path folder;

  private static int day(String date) {
    return (int) LocalDate.parse(date).toEpochDay();
  }

  static Stream<Case> cases() {
    long noon = Instant.parse("2024-06-01T12:00:00Z").toEpochMilli();
    byte[] guid = HexFormat.of().parseHex("00112233445566778899aabbccddeeff");
    return Stream.of(
        new Case("int32 x (DATE)", day("1066-10-14"), "date", "1066-10-14"),
        new Case("int32 x (DATE)", day("1582-10-10"), "date", "1582-10-10"),
        new Case("int96 x", int96("0001-01-01", 0), "datetime2(6)", "0001-01-01 00:00:00"),
        new Case("int64 x (TIMESTAMP(MILLIS,true))", noon, "datetime2(3)", "2024-06-01 12:00:00"),
        new Case("int32 x (TIME(MILLIS,true))", 36_900_050, "time(6)", "10:15:00.05"),
        new Case("int32 x (UINT_8)", 200, "smallint", "200"),
        new Case("int32 x (UINT_32)", (int) 3_000_000_000L, "bigint", "3000000000"),
        new Case("int64 x (UINT_64)", -1L, "decimal(20,0)", "18446744073709551615"),
        new Case("int32 x (DECIMAL(3,2))", 100, "decimal(10,4)", "1.0000"),
        new Case(
            "binary x (DECIMAL(76,30))",
            new byte[] {-1},
            "decimal(38,30)",
            "-0." + "0".repeat(29) + "1"),
        new Case(
            "fixed_len_byte_array(16) x (UUID)",
            guid,
            "uniqueidentifier",
            "00112233-4455-6677-8899-AABBCCDDEEFF"),
        new Case("binary x (STRING)", "", "varchar(3)", ""),
        new Case("int32 x (UNKNOWN)", null, "date", "NULL"));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void valueArrivesInAGivenTableAndInANewOne(Case value) throws IOException {
    Path file = SampleFile.of(value.field, value.stored).writeIn(folder);
    String given = SERVER.table("x " + value.type);
    String made = SERVER.newName();

    load(file, given).run();
    load(file, made).create().run();

    assertThat(SERVER.rows("SELECT x FROM " + given)).containsExactly(value.loaded);
    assertThat(SERVER.rows("SELECT x FROM " + made))
        .containsExactly(value.loaded.replace("1.0000", "1.00"));
  }

  @Test
  void plainBinaryGoesIntoTextIfItIsUtf8() throws IOException {
    String table = SERVER.table("x varchar(9)");

    load(SampleFile.of("binary x", "é").writeIn(folder), table).run();
    Path invalid = SampleFile.of("binary x", (Object) new byte[] {-1}).writeIn(folder);

    assertThat(refusal(load(invalid, table)).code()).isEqualTo(ErrorCode.BAD_VALUE);
    assertThat(SERVER.rows("SELECT x FROM " + table)).containsExactly("é");
  }

  @Test
  void roundingNeverReachesTheYear10000() throws IOException {
    Path file =
        SampleFile.of("int96 x", (Object) int96("9999-12-31", 86_399_999_999_900L)).writeIn(folder);
    String table = SERVER.table("x datetime2(6)");

    assertThat(refusal(load(file, table)).code()).isEqualTo(ErrorCode.BAD_VALUE);
    load(file, table).round().run();

    assertThat(SERVER.rows("SELECT x FROM " + table)).containsExactly("9999-12-31 23:59:59.999999");
  }

  @Test
  void fileWithNoRowsCreatesItsTable() throws IOException {
    String table = SERVER.newName();

    load(SampleFile.of("int64 x").writeIn(folder), table).create().run();

    assertThat(SERVER.columns(table)).containsExactly("x bigint");
  }

  @Test
  void damagedFileIsNamedAndLoadsNothing() throws IOException {
    Path file = EncodingsTest.sample(3000, new ArrayList<>()).writeIn(folder);
    String table = SERVER.table("large bigint, list varchar(max)");
    byte[] whole = Files.readAllBytes(file);
    int footer = SampleFile.littleEndian(4).put(whole, whole.length - 8, 4).getInt(0);
    byte[] corrupt = whole.clone();
    // The last page of the last column, so that most rows have been read by then.
    corrupt[whole.length - 8 - footer - 1] ^= 1;

    for (byte[] damaged : List.of(corrupt, Arrays.copyOf(whole, whole.length / 2))) {
      Load load = load(Files.write(file, damaged), table).extraColumns(ExtraColumns.IGNORE);
      FbcpException refusal = refusal(load);

      assertThat(refusal.code()).isEqualTo(ErrorCode.SOURCE_MALFORMED);
      assertThat(refusal)
          .hasMessageContaining(file.toString())
          .hasMessageFindingMatch("checksum|truncated");
      assertThat(SERVER.count(table)).isZero();
    }
  }

  private static Load load(Path file, String table) {
    return SERVER.load(Source.file(file)).into(table);
  }

  @Test
  void invalidTextGetsNoAdviceAboutEncodings() throws IOException {
    Path file = SampleFile.of("binary x (STRING)", (Object) new byte[] {-23}).writeIn(folder);
    Load load = SERVER.load(Source.file(file)).into(SERVER.table("x varchar(9)"));

    assertThatExceptionOfType(FbcpException.class)
        .isThrownBy(load::run)
        .withMessageContaining("not valid text")
        .withMessageNotContaining("--encoding");
  }

  @Test
  void rejectedBytesLoadAgainAsTheyWouldHave() throws IOException {
    Path file = SampleFile.of("binary x", "cafe").writeIn(folder);
    Path rejects = folder.resolve("rejects.csv");
    for (String type : List.of("varchar", "varbinary")) {
      load(file, SERVER.table("x " + type + "(3)")).maxErrors(1).rejects(rejects).run();
      String wider = SERVER.table("x " + type + "(9)");
      load(rejects, wider).run();

      assertThat(SERVER.rows("SELECT x FROM " + wider))
          .containsExactly(type.equals("varchar") ? "cafe" : "63616665");
    }
  }
}
