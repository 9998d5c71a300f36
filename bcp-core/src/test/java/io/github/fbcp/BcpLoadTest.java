package io.github.fbcp;

import static io.github.fbcp.internal.layout.TestStyles.plainStyle;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.github.fbcp.internal.layout.Description;
import io.github.fbcp.internal.layout.LayoutFile;
import io.github.fbcp.internal.layout.Style;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.local.Profile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** bcp's rules for loading a table, and the places where fbcp is safer. */
class BcpLoadTest {
  @RegisterExtension static final TestWarehouse FABRIC = TestWarehouse.of(Profile.FABRIC);
  @RegisterExtension static final TestWarehouse SQL_SERVER = TestWarehouse.of(Profile.SQLSERVER);

  /** Each column, its native bytes and its value. Most bytes are from files that bcp wrote. */
  private static final String EVERY_TYPE =
      """
      tinyint NOT NULL; C8; 200
      smallint NULL; 02 FEFF; -2
      int NULL; FF; NULL
      bigint NOT NULL; 0000000000000080; -9223372036854775808
      bit NOT NULL; 01 01; 1
      real NOT NULL; 0000C03F; 1.5
      float NULL; 08 9A9999999999B93F; 0.1
      money NOT NULL; 00000000 40420F00; 100.0000
      money NULL; 08 FFFFFFFF F0D8FFFF; -1.0000
      smallmoney NOT NULL; FFFFFFFF; -0.0001
      decimal(8,2) NOT NULL; 13 080201 E48C0100000000000000000000000000; 1016.04
      decimal(8,2) NULL; 13 080200 01000000000000000000000000000000; -0.01
      numeric(38,0) NULL; 13 260000 00000000000000000100000000000000; -18446744073709551616
      datetime NULL; 08 F0940000 2DA0ED00; 2004-05-23 14:25:10.123
      datetime NOT NULL; FFFFFFFF FF818B01; 1899-12-31 23:59:59.997
      smalldatetime NOT NULL; 0100 3D00; 1900-01-02 01:01:00
      date NULL; 03 A1C309; 1753-01-01
      time(6) NULL; 05 0055438A69; 12:35:29.123456
      datetime2(6) NULL; 08 803DD8DC78 4B2A0B; 2004-05-23 14:25:10.123456
      uniqueidentifier NOT NULL; 10 FF19966F868B11D0B42D00C04FC964FF; 6F9619FF-8B86-D011-B42D-00C04FC964FF
      char(2) NOT NULL; 6162; ab
      varchar(9) NULL; 0300 829785; éùà
      nvarchar(9) NULL; 0600 C000 3DD842DE; À🙂
      nchar(1) NULL; FFFF; NULL
      varbinary(4) NOT NULL; 0200 0A00; 0A00
      text NULL; 01000000 78; x
      varchar(max) NULL; 0000000000000000;
      xml NULL; FEFFFFFFFFFFFFFF 03000000 3C0061 05000000 002F003E00 00000000; <a/>
      hierarchyid NULL; 0200000000000000 5AC0; 5AC0
      """;

  private static final String MONEY_TABLE =
      "CREATE TABLE t (id int NOT NULL, price money NOT NULL)";
  private static final String MONEY_ROW = "07000000 00000000 40420F00";

  @TempDir Path folder;
  private int files;

  private Path file(byte[] content) throws IOException {
    return Files.write(folder.resolve("file" + files++), content);
  }

  private Path text(String content) throws IOException {
    return file(content.getBytes(UTF_8));
  }

  private Path hex(String digits) throws IOException {
    return file(HexFormat.of().parseHex(digits.replace(" ", "")));
  }

  private static List<String> loaded(TestWarehouse server, String columns, Source source) {
    String table = server.table(columns);
    server.load(source).into(table).run();
    return server.rows("SELECT * FROM " + table + " ORDER BY 1");
  }

  private static FbcpException refusal(TestWarehouse server, String columns, Source source) {
    String table = server.table(columns);
    FbcpException refusal =
        catchThrowableOfType(FbcpException.class, server.load(source).into(table)::run);
    assertThat(refusal).isNotNull();
    assertThat(server.count(table)).isZero();
    return refusal;
  }

  @Test
  void everyNativeTypeArrivesInATableMadeFromItsLayout() throws IOException {
    List<String[]> cases = EVERY_TYPE.lines().map(line -> line.split("; ?", -1)).toList();
    Path script =
        text(
            IntStream.range(0, cases.size())
                .mapToObj(i -> "c" + i + " " + cases.get(i)[0])
                .collect(joining(",", "CREATE TABLE t (", ")")));
    Path data = hex(cases.stream().map(each -> each[1]).collect(joining()));

    for (TestWarehouse server : List.of(FABRIC, SQL_SERVER)) {
      String table = server.newName();
      server
          .load(Source.bcp(data).nativeForm().codePage("OEM").layout(script))
          .into(table)
          .create()
          .run();

      assertThat(server.rows("SELECT * FROM " + table))
          .containsExactly(cases.stream().map(each -> each[2]).collect(joining("|")));
    }
  }

  @Test
  void aNativeOffsetIsStoredInUtcAndKeptWhereTheColumnCan() throws IOException {
    Path script = text("CREATE TABLE t (at datetimeoffset(0) NOT NULL)");
    Source source = Source.bcp(hex("0000000000 E43A0B 88FF")).nativeForm().layout(script);

    assertThat(loaded(FABRIC, "at datetime2(0)", source)).containsExactly("2016-01-10 00:00:00");
    assertThat(loaded(SQL_SERVER, "at datetimeoffset(0)", source))
        .containsExactly("2016-01-09 22:00:00 -02:00");
  }

  @Test
  void onlySqlServerLendsItsOwnTypesToANativeFileUnasked() throws IOException {
    Path data = hex("07000000 04 09000000");
    String columns = "a int NOT NULL, b int NULL";

    assertThat(loaded(SQL_SERVER, columns, Source.bcp(data).nativeForm())).containsExactly("7|9");
    assertThat(refusal(FABRIC, columns, Source.bcp(data).nativeForm()))
        .hasMessageContainingAll("--layout target", "format nul");
    assertThat(loaded(FABRIC, columns, Source.bcp(data).nativeForm().targetLayout()))
        .containsExactly("7|9");
  }

  @Test
  void theLayoutFileBesideAnExportIsFoundAndTellsWhenTheDataIsCut() throws IOException {
    Path export = Files.createDirectory(folder.resolve("export"));
    Path data = Files.move(hex(MONEY_ROW.repeat(2)), export.resolve("t.dat"));
    List<Column> exported = Description.read(text(MONEY_TABLE)).script().tables().get(0).columns();
    new LayoutFile(plainStyle(Style.Form.NATIVE), exported, 24).writeBeside(data);
    String columns = "id bigint, price decimal(19,4)";

    assertThat(loaded(FABRIC, columns, Source.bcp(data).nativeForm()))
        .containsExactly("7|100.0000", "7|100.0000");
    assertThat(loaded(FABRIC, columns, Source.file(export))).hasSize(2);

    Files.write(data, Arrays.copyOf(Files.readAllBytes(data), 12));
    assertThat(refusal(FABRIC, columns, Source.bcp(data).nativeForm()))
        .hasMessageContaining("ends at byte 12");
    assertThat(loaded(FABRIC, columns, Source.bcp(data).layout(LayoutFile.beside(data))))
        .hasSize(1);
  }

  @Test
  void aScriptsColumnsGoByNameIfTheTableHasThemAllAndElseByPosition() throws IOException {
    Source source = Source.bcp(hex(MONEY_ROW)).nativeForm().layout(text(MONEY_TABLE));

    assertThat(loaded(FABRIC, "Price decimal(9,2), ID int", source)).containsExactly("100.00|7");
    assertThat(loaded(FABRIC, "a int, b decimal(9,2)", source)).containsExactly("7|100.00");
  }

  @Test
  void wideNativeTextIsNeverLoadedWithItsZeroBytes() throws IOException {
    Path data = hex("0400 6100 6200");
    Path script = text("CREATE TABLE t (v varchar(9))");

    assertThat(refusal(FABRIC, "v varchar(9)", Source.bcp(data).nativeForm().layout(script)))
        .hasMessageContaining("-N");
    assertThat(
            loaded(
                FABRIC,
                "v varchar(9)",
                Source.file(data).format(FileFormat.BCP_NATIVE).layout(script)))
        .containsExactly("ab");
  }

  @Test
  void nativeBytesThatLookPackedAreStillData() throws IOException {
    for (String magic : List.of("1F8B0800", "504B0304")) {
      assertThat(loaded(SQL_SERVER, "a int NOT NULL", Source.bcp(hex(magic)).nativeForm()))
          .hasSize(1);
    }
  }

  @Test
  void characterFilesHaveNoQuotingAndOneNulIsTheEmptyString() throws IOException {
    String content = "1\t\"a\"\tx\r\n2\tline\nbreak\t\0\r\n3\t\ttab\tand\r\n";
    String columns = "id int, a varchar(20), b varchar(20)";
    List<String> rows = List.of("1|\"a\"|x", "2|line\nbreak|", "3|NULL|tab\tand");

    assertThat(loaded(FABRIC, columns, Source.bcp(text(content)).character())).isEqualTo(rows);
    assertThat(
            loaded(
                FABRIC, columns, Source.bcp(file(("\uFEFF" + content).getBytes(UTF_16LE))).wide()))
        .isEqualTo(rows);
    assertThat(
            loaded(
                FABRIC,
                columns,
                Source.bcp(text(content)).character().rowTerminator("0x0A").lastRow(1)))
        .containsExactly("1|\"a\"|x\r");
    assertThat(
            loaded(FABRIC, columns, Source.bcp(text(content)).character().firstRow(2).lastRow(2)))
        .containsExactly(rows.get(1));
  }

  @Test
  void textThatIsNotValidInItsCodePageIsRefusedNamingTheOption() throws IOException {
    Path latin = file("1\tok\n2\tcafé\n".getBytes(ISO_8859_1));
    String columns = "id int, name varchar(9)";

    assertThat(refusal(FABRIC, columns, Source.bcp(latin).character()))
        .hasMessageContainingAll("-C", "field 2 of row 2, at byte 7");
    assertThat(loaded(FABRIC, columns, Source.bcp(latin).character().codePage("ACP")))
        .containsExactly("1|ok", "2|café");
  }

  @Test
  void fieldsThatTheServerFillsAreDroppedAndIdentityIsMentioned() throws IOException {
    String columns = "id int IDENTITY, twice AS n * 2, version rowversion, n int";
    Path data = text("70\t0\t00000000000007D1\t5\n");
    String table = SQL_SERVER.table(columns);

    LoadResult dropped = SQL_SERVER.load(Source.bcp(data).character()).into(table).run();
    LoadResult kept =
        SQL_SERVER.load(Source.bcp(data).character().keepIdentity()).into(table).run();

    assertThat(SQL_SERVER.rows("SELECT id, twice, n FROM " + table + " ORDER BY 1"))
        .containsExactly("1|10|5", "70|10|5");
    assertThat(dropped.notices()).anyMatch(notice -> notice.contains("-E"));
    assertThat(kept.notices()).noneMatch(notice -> notice.contains("-E"));
  }

  @Test
  void aFormatFileReordersDropsAndLeavesOut() throws IOException {
    Path format =
        text(
            """
            14.0
            4
            1 SQLCHAR 0 0 "\\""      0 quote  ""
            2 SQLCHAR 0 9 "\\","     3 label  Cyrillic_General_CI_AS
            3 SQLCHAR 0 2 ""         0 unused ""
            4 SQLINT  1 4 "\\r\\n"   1 id     ""
            """);
    Source source = Source.bcp(hex("22 E4E0 222C 7878 04 07000000 0D0A")).formatFile(format);

    assertThat(loaded(SQL_SERVER, "a int, b int, c nvarchar(9), d int DEFAULT 4", source))
        .containsExactly("7|NULL|да|4");
    assertThat(refusal(FABRIC, "a int, b int", source)).hasMessageContaining("column 3");
  }

  @Test
  void rejectedRowsKeepTheirBytes() throws IOException {
    String table = SQL_SERVER.table("id tinyint NOT NULL, v varchar(1)");
    Path rejects = folder.resolve("rejects");

    LoadResult result =
        SQL_SERVER
            .load(Source.bcp(hex("01 0100 61  02 0200 6263  03 FFFF")).nativeForm())
            .into(table)
            .maxErrors(1)
            .rejects(rejects)
            .run();

    assertThat(result.rowsLoaded()).isEqualTo(2);
    assertThat(rejects).hasBinaryContent(HexFormat.of().parseHex("0202006263"));
  }

  @Test
  void aMergeLaysANativeFileOutByTheKeysDeclaredNullability() throws IOException {
    String table = SQL_SERVER.table("id int NULL, n tinyint NOT NULL");

    SQL_SERVER
        .load(Source.bcp(hex("04 07000000 09")).nativeForm())
        .into(table)
        .mode(Mode.MERGE)
        .key("id")
        .run();

    assertThat(SQL_SERVER.rows("SELECT * FROM " + table)).containsExactly("7|9");
  }

  @Test
  void aMissingLastLineEndingIsMentioned() throws IOException {
    LoadResult result =
        FABRIC
            .load(Source.bcp(text("1\ta\n2\tb")).character())
            .into(FABRIC.table("id int, v varchar(1)"))
            .run();

    assertThat(result.rowsLoaded()).isEqualTo(2);
    assertThat(result.notices()).anyMatch(notice -> notice.contains("cut off"));
  }

  @Test
  void aScriptGivesItsTypesToCsvAndToTableCreate() throws IOException {
    Path script =
        text(
            "CREATE TABLE other (x int) CREATE TABLE [s] (zip nchar(5) NOT NULL, price money, n AS 1)");
    String loaded = FABRIC.newName();
    String made = FABRIC.newName();

    FABRIC
        .load(Source.file(text("price,zip\n1.5,12345\n")).layout(script).layoutTable("s"))
        .into(loaded)
        .create()
        .run();
    FABRIC.warehouse().tables().define(made).layout(script, "s").create();

    assertThat(FABRIC.columns(loaded)).containsExactly("price decimal(19,4)", "zip varchar(15)");
    assertThat(FABRIC.columns(made)).containsExactly("zip varchar(15)", "price decimal(19,4)");
    assertThatThrownBy(() -> FABRIC.sql("INSERT INTO " + made + " VALUES (NULL, 1)"))
        .hasMessageContaining("NULL");
  }
}
