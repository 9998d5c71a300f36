package io.github.fbcp.internal.layout;

import static io.github.fbcp.internal.layout.TestStyles.plainStyle;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class DescriptionTest {
  private static final String SCRIPT =
      """
      USE [Shop]
      GO
      /****** Object: /* nested */ CREATE TABLE [no] (a int) ******/
      SET ANSI_NULLS ON
      GRANT CREATE TABLE TO [loader]
      CREATE TYPE [dbo].[Flag] FROM [bit] NOT NULL;
      GO
      CREATE TABLE [Shop].[my.schema].[Größe]]s](
        [Id] [int] IDENTITY(1,1) NOT FOR REPLICATION, -- CREATE TABLE no (a int)
        [Code] char(3) COLLATE Cyrillic_General_CI_AS,
        "Unit price" [numeric](10, 2) NOT NULL CONSTRAINT [DF] DEFAULT ((0)),
        Note nvarchar(MAX) SPARSE NULL DEFAULT N'it''s, (not) NOT NULL',
        Parent int CHECK (Parent IS NOT NULL) REFERENCES p (id) ON DELETE SET NULL,
        Total AS (isnull([Unit price]*(2),(0))) PERSISTED NOT NULL,
        Active [dbo].[Flag], Owner sysname, Stamp rowversion, Body ntext,
        Doc [xml](CONTENT [dbo].[Schemas]), Ratio float(24), Wide double precision,
        Period national character varying(4), At datetime2(0), Clock time,
        PERIOD FOR SYSTEM_TIME (a, b),
       CONSTRAINT [PK] PRIMARY KEY CLUSTERED ([Id] ASC, [code] DESC)
         WITH (PAD_INDEX = OFF, FILLFACTOR = 90) ON [PRIMARY],
      ) ON [PRIMARY] TEXTIMAGE_ON [PRIMARY]
      GO
      create table second (a int)
      EXEC sp_addextendedproperty N'CREATE TABLE no (a int)'
      """;

  @TempDir Path folder;

  private static Description of(byte[] content) {
    return new Description(Path.of("layout"), new String(content, ISO_8859_1));
  }

  private static Description of(String content) {
    return of(content.getBytes(UTF_8));
  }

  /** Without the computed column, which has no native form. */
  private static List<Column> stored() {
    return of(SCRIPT).script().tables().get(0).columns().stream()
        .filter(Column::hasKnownType)
        .toList();
  }

  @Test
  void readsAScriptAsManagementStudioSavesIt() throws IOException {
    Script script =
        Description.read(Files.writeString(folder.resolve("s.sql"), SCRIPT, UTF_16)).script();

    assertThat(script.tables())
        .extracting(table -> table.name().toString())
        .containsExactly("[my.schema].[Größe]]s]", "second");
    assertThat(script.columns(TableName.parse("dbo.[größe]]s]")))
        .extracting(c -> c.name() + " " + c.declaration() + (c.nullable() ? "" : "!"))
        .containsExactly(
            "Id int!",
            "Code char(3)!",
            "Unit price decimal(10,2)!",
            "Note nvarchar(max)",
            "Parent int",
            "Total computed!",
            "Active bit!",
            "Owner nvarchar(128)!",
            "Stamp timestamp!",
            "Body ntext",
            "Doc xml",
            "Ratio real",
            "Wide float",
            "Period nvarchar(4)",
            "At datetime2(0)",
            "Clock time(7)");
    assertThatThrownBy(() -> script.columns(TableName.parse("third")))
        .hasMessageContaining("several tables");
  }

  @Test
  void nativeFieldsHaveThePrefixesThatBcpWrites() {
    assertThat(plainStyle(Style.Form.NATIVE).layout(stored()).fields())
        .extracting(Field::prefix)
        .containsExactly(0, 0, 1, 8, 1, 1, 2, 2, 4, 8, 1, 1, 2, 1, 1);
    assertThat(plainStyle(Style.Form.WIDE_NATIVE).layout(stored()).fields().get(1))
        .extracting(Field::storage, Field::length)
        .containsExactly(Storage.SQLNCHAR, 6);
  }

  @ParameterizedTest
  @EnumSource(Style.Form.class)
  void bothKindsOfFormatFileReadBack(Style.Form form) {
    FileLayout layout =
        new Style(form, form.isNative() ? null : "\"é\\\\ <", null, "RAW")
            .layout(form == Style.Form.CHARACTER ? stored().subList(2, 9) : stored());

    for (byte[] written : List.of(FormatFile.write(layout), XmlFormatFile.write(layout))) {
      assertThat(framing(of(written).formatFile(CodePages.DEFAULT))).isEqualTo(framing(layout));
    }
  }

  private static List<String> framing(FileLayout layout) {
    return layout.fields().stream()
        .map(
            f ->
                List.of(
                        f.name(),
                        f.storage().width(),
                        f.storage().isText(),
                        f.prefix(),
                        f.length(),
                        f.terminator(),
                        f.charset(),
                        f.column())
                    .toString())
        .toList();
  }

  @Test
  void aLayoutFileReadsBackAndRefusesALaterVersion() throws IOException {
    Path data = folder.resolve("t.dat");
    Style style = new Style(Style.Form.NATIVE, null, "\\r\\n", "RAW");
    new LayoutFile(style, stored(), 12).writeBeside(data);

    LayoutFile found = LayoutFile.find(data).orElseThrow();

    assertThat(found.dataBytes()).isEqualTo(12);
    assertThat(framing(found.style().layout(found.columns())))
        .isEqualTo(framing(style.layout(stored())));
    Path file = LayoutFile.beside(data);
    Files.writeString(file, Files.readString(file).replace("version 1", "version 2"));
    assertThatThrownBy(() -> LayoutFile.find(data)).hasMessageContaining("newer");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
      14.0~2~1 SQLINT 0 4 "" 1 a "";                          2; announces 2 fields
      14.0~1~1 SQLINT 3 4 "" 1 a "";                          3; prefix length is 3
      14.0~1~1 SQLINT 0 8 "" 1 a "";                          3; takes 4 bytes
      14.0~1~1 SQLVARIANT 8 0 "" 1 a "";                      3; SQLVARIANT
      14.0~1~1 SQLCHAR 0 0 , 1 a "";                          3; double quotes
      14.0~1~1 SQLCHAR 0 0 "," 1 a Klingon_CI_AS;             3; code page
      14.0~1~1 SQLCHAR 0 0 "" 1 a "";                         2; no field has
      14.0~2~1 SQLINT 0 4 "" 1 a ""~2 SQLINT 0 4 "" 1 b "";   4; also goes to column 1
      <BCPFORMAT>~<RECORD>~</BCPFORMAT>;                      3; XML is malformed
      ~<BCPFORMAT>~<COLUMN SOURCE="1"/></BCPFORMAT>;          3; no FIELD
      <!-- -->~<!DOCTYPE a [<!ENTITY e SYSTEM "e.txt">]><a/>; 2; DOCTYPE
      CREATE TABLE t (~a int,~b varchar(x));                  3; not a number
      CREATE TABLE t (~[a int);                               2; never closed
      CREATE TABLE t (~a char COLLATE [x) DROP TABLE y --]);  2; collation
      """)
  void aMalformedFileGetsItsLine(String content, int line, String problem) {
    assertThatThrownBy(() -> parse(of(content.replace('~', '\n'))))
        .hasMessageContainingAll("layout:" + line + ":", problem);
  }

  private static void parse(Description description) {
    assertThat(
            description.isFormatFile()
                ? description.formatFile(CodePages.DEFAULT).fields()
                : description.script().tables())
        .isNotEmpty();
  }

  @Test
  void damagedFilesGiveALayoutOrAClearFailure() {
    Random random = new Random(5);
    FileLayout layout = plainStyle(Style.Form.NATIVE).layout(stored());
    for (byte[] good :
        List.of(SCRIPT.getBytes(UTF_8), FormatFile.write(layout), XmlFormatFile.write(layout))) {
      for (int round = 0; round < 1000; round++) {
        byte[] damaged =
            Arrays.copyOf(good, good.length - (round % 2) * random.nextInt(good.length));
        random
            .ints(2, 0, damaged.length)
            .forEach(
                at ->
                    damaged[at] =
                        random.nextBoolean()
                            ? good[random.nextInt(good.length)]
                            : (byte) random.nextInt());
        try {
          parse(of(damaged));
        } catch (Failure failure) {
          assertThat(failure.file()).isEqualTo("layout");
        }
      }
    }
  }
}
