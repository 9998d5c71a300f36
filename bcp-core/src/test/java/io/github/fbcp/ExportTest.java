package io.github.fbcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.fbcp.local.Profile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HexFormat;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The bytes that an export writes, and what it refuses. */
class ExportTest {
  @RegisterExtension static final TestWarehouse SERVER = TestWarehouse.of(Profile.SQLSERVER);

  @TempDir Path folder;

  private Path file() {
    return folder.resolve("data");
  }

  private static Export query(String sql) {
    return SERVER.warehouse().exportQuery(sql);
  }

  private static Export column(String definition, String... literals) {
    String table = SERVER.table("v " + definition);
    SERVER.sql("INSERT INTO " + table + " VALUES (" + String.join("), (", literals) + ")");
    return SERVER.warehouse().export(table);
  }

  private String hexOf(Export export) throws IOException {
    export.to(file());
    return HexFormat.ofDelimiter(" ").withUpperCase().formatHex(Files.readAllBytes(file()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          bit               | 1                                    | 1
          decimal(8,2)      | 0                                    | .00
          decimal(8,2)      | -0.5                                 | -.50
          decimal(8,0)      | 0                                    | 0
          decimal(30,20)    | 0.5                                  | .50000000000000000000
          money             | 14.25                                | 14.2500
          float             | 0                                    | 0.0
          float             | 0.12                                 | 0.12
          float             | 0.03                                 | 2.9999999999999999E-2
          float             | 1500                                 | 1500.0
          float             | -1e20                                | -1.0E+20
          real              | 1                                    | 1.0
          real              | 0.99960017                           | 0.99960017
          datetime          | '2025-02-07 10:01:36.827'            | 2025-02-07 10:01:36.827
          smalldatetime     | '2024-06-15 13:45:00'                | 2024-06-15 13:45:00
          date              | '0001-01-01'                         | 0001-01-01
          time(7)           | '07:00:00'                           | 07:00:00.0000000
          datetime2(3)      | '2024-03-31 02:30:00.05'             | 2024-03-31 02:30:00.050
          datetimeoffset(7) | '2024-06-15 13:45:30.1234567 +02:00' | 2024-06-15 13:45:30.1234567 +02:00
          varbinary(4)      | 0x5ac0                               | 5AC0
          char(3)           | 'a'                                  | "a  "
          uniqueidentifier  | '6f9619ff-8b86-d011-b42d-00c04fc964ff' | 6F9619FF-8B86-D011-B42D-00C04FC964FF
          """)
  void textIsSpeltAsBcpSpellsIt(String type, String literal, String text) {
    column(type, literal).character().rowTerminator(";").to(file());
    assertThat(file()).usingCharset(UTF_8).hasContent(text + ";");
  }

  /** The bytes are from files that Microsoft's tools wrote. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          money NOT NULL   | 100                           | 00 00 00 00 40 42 0F 00
          decimal(8,2)     | 1016.04                       | 13 08 02 01 E4 8C 01 00 00 00 00 00 00 00 00 00 00 00 00 00
          datetime         | '2004-05-23 14:25:10.123'     | 08 F0 94 00 00 2D A0 ED 00
          date             | '1753-01-01'                  | 03 A1 C3 09
          date NOT NULL    | '2016-01-10'                  | E4 3A 0B
          time             | '12:35:29.1234567'            | 05 07 55 43 8A 69
          datetime2        | '2004-05-23 14:25:10.1234568' | 08 88 3D D8 DC 78 4B 2A 0B
          int              | NULL                          | FF
          uniqueidentifier | '6F9619FF-8B86-D011-B42D-00C04FC964FF' | 10 FF 19 96 6F 86 8B 11 D0 B4 2D 00 C0 4F C9 64 FF
          """)
  void nativeValuesHaveBcpsBytes(String type, String literal, String hex) throws IOException {
    assertThat(hexOf(column(type, literal).nativeForm())).isEqualTo(hex);
  }

  @Test
  void nullEmptyTextAndCodePagesAreWrittenAsBcpWritesThem() throws IOException {
    String row = "SELECT CAST(NULL AS int), '', N'é'";
    assertThat(hexOf(query(row).character().rowTerminator("0x0A"))).isEqualTo("09 00 09 C3 A9 0A");
    assertThat(hexOf(query(row).character().codePage("850").rowTerminator("\\r\\n")))
        .isEqualTo("09 00 09 82 0D 0A");
    assertThat(hexOf(query(row).wide().rowTerminator("0x0A")))
        .isEqualTo("FF FE 09 00 00 00 09 00 E9 00 0A 00");
    assertThat(hexOf(column("varchar(3)", "N'éùà'").nativeForm().codePage("OEM")))
        .isEqualTo("03 00 82 97 85");
    // The second byte of this character is that of the bar.
    assertThat(hexOf(query("SELECT N'ポ'").character().codePage("932").rowTerminator("|")))
        .isEqualTo("83 7C 7C");
  }

  @Test
  void aFormatFileReordersPadsAndConverts() throws IOException {
    Path format = folder.resolve("format");
    Files.writeString(
        format,
        """
        14.0
        4
        1 SQLCHAR 0 4 "" 2 name ""
        2 SQLCHAR 0 0 ";" 0 none ""
        3 SQLSMALLINT 0 2 "" 1 id ""
        4 SQLCHAR 1 9 "!" 3 price ""
        """);
    assertThat(hexOf(query("SELECT 7, 'ab', 1.5").formatFile(format)))
        .isEqualTo("61 62 20 20 3B 07 00 03 31 2E 35 21");
    assertThatThrownBy(() -> query("SELECT 70000 AS id, 'ab', 1").formatFile(format).to(file()))
        .hasMessageContaining("column id: \"70000\"");
    assertThatThrownBy(() -> query("SELECT 7, 'abcde', 1").formatFile(format).to(file()))
        .hasMessageContaining("takes 5 bytes");
    assertThatThrownBy(() -> query("SELECT NULL, 'a', 1").formatFile(format).to(file()))
        .hasMessageContaining("is NULL");
    assertThatThrownBy(() -> query("SELECT 7").formatFile(format).to(file()))
        .hasMessageContaining("from column 3, but there are 1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          'a,b' AS v, 1            ; ,  ; 65001 ; holds its terminator
          'a|' AS v, 1             ; || ; 65001 ; holds its terminator
          1, 'a' + CHAR(10) AS v   ; ,  ; 65001 ; holds its terminator
          1, 'a' + CHAR(13) AS v   ; ,  ; 65001 ; ends in a CR
          CHAR(0) AS v, 1          ; ,  ; 65001 ; is one NUL
          N'Ж' AS v, 1             ; ,  ; 1252  ; code page, windows-1252, lacks
          """)
  void aValueThatWouldNotReadBackLeavesTheOlderFileAlone(
      String values, String terminator, String codePage, String problem) throws IOException {
    Files.writeString(file(), "older");
    Export export =
        query("SELECT " + values).character().fieldTerminator(terminator).codePage(codePage);

    assertThatThrownBy(() -> export.to(file()))
        .isInstanceOf(FbcpException.class)
        .hasMessageContainingAll("data:1: column v: ", problem, "Nothing was written.");
    assertThat(file()).hasContent("older");
    assertThat(folder.toFile().list()).containsExactly("data");
  }

  @Test
  void terminatorsInValuesCanBeAllowedAndAreCounted() {
    ExportResult result =
        query("SELECT 'a,b', 1").character().fieldTerminator(",").allowTerminators().to(file());
    assertThat(file()).hasContent("a,b,1");
    assertThat(result.notices())
        .singleElement()
        .asString()
        .startsWith("1 value will not read back");
  }

  @Test
  void aRangeOfRowsComesFromTheFirstResult() {
    String table = SERVER.table("v int");
    String sql =
        "INSERT INTO %1$s VALUES (1), (2), (3), (4); SELECT v FROM %1$s ORDER BY v; SELECT 9";
    assertThat(query(sql.formatted(table)).character().rows(2, 3).to(file()).rows()).isEqualTo(2);
    assertThat(file()).hasContent("2\n3");
  }

  @Test
  void aFailureAfterTheRowsOrACancellationLeavesNoFile() {
    assertThatThrownBy(() -> query("SELECT 1; THROW 50001, 'late', 1").nativeForm().to(file()))
        .hasMessageContaining("late");
    Export cancelled =
        column("int", IntStream.range(0, 1000).mapToObj(Integer::toString).toArray(String[]::new));
    assertThatThrownBy(
            () -> cancelled.nativeForm().onProgress(rows -> cancelled.cancel()).to(file()))
        .hasMessageContaining("export was cancelled");
    assertThatThrownBy(() -> column("sql_variant", "NULL").character().to(file()))
        .hasMessageContaining("sql_variant");
    assertThatThrownBy(() -> SERVER.warehouse().export("dbo.absent").wide().to(file()))
        .hasMessageContaining("no table or view dbo.absent");
    assertThatThrownBy(() -> query("SELECT 1").wide().to(folder.resolve("a/b")))
        .hasMessageContaining("its folder does not exist");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aReplacedFileKeepsItsPermissionsAndLosesItsLayoutFile() throws IOException {
    query("SELECT 1 AS a, 2 AS a, 3").nativeForm().to(file());
    assertThat(folder.resolve("data.fbcp-layout"))
        .content(UTF_8)
        .contains("[a] int", "[a_2] int", "[column3] int");
    Files.setPosixFilePermissions(file(), PosixFilePermissions.fromString("rw-------"));

    query("SELECT 1").character().to(file());
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file())))
        .isEqualTo("rw-------");
    assertThat(folder.toFile().list()).containsExactly("data");
  }
}
