package io.github.fbcp;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.github.fbcp.local.Profile;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as people save them load like the clean file, or are refused with the cause. */
class SavedFilesTest {
  @RegisterExtension static final TestWarehouse FABRIC = TestWarehouse.of(Profile.FABRIC);

  private static final String COLUMNS = "id int, name varchar(20), price decimal(10,2)";
  private static final String HEADER = "id,name,price\n";
  private static final String ROWS = "1,Zoë,29.99\n2,Bo,5\n";
  private static final List<String> CLEAN = List.of("1|Zoë|29.99", "2|Bo|5.00");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id;name;price\n1;Zoë;29,99\n2;Bo;5\n",
        "id\tname\tprice\r\n1\tZoë\t29.99\r\n2\tBo\t5",
        "id|name|price\r1|Zoë|29.99\r2|Bo|5\r",
        "\uFEFF\"id\",\"name\",\"price\"\n\"1\",\"Zoë\",\"29.99\"\n\"2\",\"Bo\",\"5\"\n",
        "\n\nid,name,price\n\n1,Zoë,29.99\n,,\n , , \n2,Bo,5\n\n,,\n",
        "sep=;\r\nid;name;price\r\n1;Zoë;29.99\r\n2;Bo;5\r\n",
        "Orders, by day; all shops\n\n" + HEADER + ROWS,
        "Orders,,\nExported,2024-11-01,\n" + HEADER + ROWS,
        "id,name,price,,\n1,Zoë,29.99,,\n2,Bo,5,,\n",
        HEADER + "1,Zoë,29.99,\n2,Bo,5,\n",
        "id , name , price\n 1 ,Zoë, 29.99\n2 ,Bo,5 \n"
      })
  void loadsLikeTheCleanFile(String text) throws IOException {
    assertThat(loaded(file(text), COLUMNS)).isEqualTo(CLEAN);
    assertThat(created(file(text))).isEqualTo(CLEAN);
  }

  @Test
  void readsDatesAsPeopleWriteThem() throws IOException {
    String dates =
        """
        id,day,seen
        1,2024/11/01,2024-11-01T20:30:00
        1,1 Nov 2024,2024-11-01 8:30 PM
        1,"Nov 1, 2024",2024/11/01 20:30
        1, 20241101 , 1 Nov 2024 08:30:00 pm
        """;
    assertThat(loaded(file(dates), "id int, day date, seen datetime2(0)"))
        .hasSize(4)
        .containsOnly("1|2024-11-01|2024-11-01 20:30:00");
  }

  @Test
  void theTablesNamesTellWhereTheHeaderIsAndWhatSeparatesIt() throws IOException {
    assertThat(loaded(file("Key,Label,Amount\nPRICE,Id,Name\n29.99,1,Zoë\n5,2,Bo\n"), COLUMNS))
        .isEqualTo(CLEAN);
    assertThat(loaded(file("a,b;c\n1,5;x\n"), "[a,b] varchar(9), c varchar(9)"))
        .containsExactly("1,5|x");
  }

  @Test
  void saysWhatItSkippedAndChose() throws IOException {
    FileSource source = file("Orders\n\nname;price\nZoë;1\n\nBo;2\nTotal;3\n");
    LoadResult result = FABRIC.load(source).into(FABRIC.table("name varchar(9), price int")).run();
    assertThat(String.join("\n", result.notices()))
        .contains(
            "(--delimiter ';')",
            "skipped 2 lines at the top (--skip-rows 2)",
            "skipped 1 blank or footer line (5)",
            "the last row says \"Total\", and was taken for data (--skip-footer 1");
  }

  @Test
  void readsOtherEncodingsOnlyWhenToldByAMarkOrTheOption() throws IOException {
    Charset ansi = Charset.forName("windows-1252");
    assertThat(loaded(file("\uFEFF" + HEADER + ROWS, UTF_16LE), COLUMNS)).isEqualTo(CLEAN);
    assertThat(loaded(file(HEADER + ROWS, ansi).encoding(ansi), COLUMNS)).isEqualTo(CLEAN);
    assertThat(refusal(file(HEADER + ROWS, ansi))).contains(":2: column name: ", "--encoding");
    assertThat(refusal(file(HEADER + ROWS, UTF_16LE))).contains(":1: ", "--encoding");
  }

  @Test
  void aBlankLineBetweenTheValuesOfOneColumnIsNull() throws IOException {
    assertThat(loaded(file("Tags\n\ntag\na;b\n\n\"\"\nc|d\n\n\n"), "tag varchar(9)"))
        .containsExactly("NULL", "", "a;b", "c|d");
  }

  @Test
  void aQuoteInsideAFieldIsText() throws IOException {
    assertThat(loaded(file("5\" pipe\t7\t\n").noHeader(), "a varchar(9), b int, c int"))
        .containsExactly("5\" pipe|7|NULL");
  }

  @Test
  void skipsTheRowsThatItIsToldTo() throws IOException {
    FileSource source =
        file("9,\"Al,1\r\n9,Al,1\r" + HEADER + ROWS + "Total,,34.99\n\n(2 rows)\n\n");
    assertThat(loaded(source.skipRows(2).skipFooter(2), COLUMNS)).isEqualTo(CLEAN);
    assertThat(created(source)).isEqualTo(CLEAN);
    assertThat(loaded(file("x\n" + ROWS).noHeader().skipRows(1), COLUMNS)).isEqualTo(CLEAN);
    assertThat(refusal(file(HEADER + ROWS).skipFooter(3))).contains("--skip-footer");
  }

  @Test
  void findsTheFooterOfALongFile() throws IOException {
    FileSource source = file(HEADER + ROWS.repeat(30_000) + "Total,,1\n").skipFooter(1);
    assertThat(FABRIC.load(source).into(FABRIC.table(COLUMNS)).run().rowsLoaded())
        .isEqualTo(60_000);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          1,Al,2.50/id,name,price/2,Bo,5      => :1: this line looks like data => --skip-rows 1
          7,,/id,name,price/2,Bo,5            => :1: this line looks like data => --skip-rows 1
          1,Al,2.50/2,Bo,5                    => :1: this line looks like data => --no-header
          id,name,price/1,Al,2/id,name,price/ => :3: this line repeats the header => separate files
          id,name,price/1,Al, Jr,2/2,Bo,5     => :2: the row has 4 fields, but the header has 3 => quotes
          id,name,price/1,Al,2/2,Bo           => :3: the row has 2 fields => cut off
          id,name,price/1,"Al,2/2,"Bo",5/     => :2: the quote that opens on this line => --quote
          id,name,price/1,"Al" Jr,2/          => :2: text follows a field's closing quote => Double
          id,name,price/{"id":1,"name":"Al"}/ => :2: text follows a field's closing quote => --format json
          id;name;price/1;Al;1.234/           => :2: column price: "1.234" => --decimal-mark
          /                                   => it is empty => export
          """)
  void refusesWithTheCause(String lines, String cause, String advice) throws IOException {
    FileSource source = file(lines.replace('/', '\n'));
    assertThat(refusal(source)).contains(cause, advice);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          a,b;c/1,5;x                          => both "," and ";" could separate => --delimiter
          1,Al,2.50/2,Bo,5                     => :1: this line looks like data => --no-header
          Al,2.50/Bo,5                         => :1: this line looks like data => --no-header
          id,price/1,2/2,5/Total,7             => :4: column id: "Total" => --skip-footer 1
          name,mass,size/text,kg,m/A,1,2/B,3,4 => :2: column mass: "kg" => Remove the line
          id,price/,EUR/1,2/2,5                => :2: column price: "EUR" => --all-varchar
          id,n,price/,-,$/1,1,2/2,1,5          => :2: column price: "$" => --all-varchar
          n|price/1.200|29,99                  => :2: column n: "1.200" => --decimal-mark
          id,name/1,Al/id,name/2,Bo            => :3: this line repeats the header => separate
          """)
  void refusesToMakeATableFromAMisreading(String lines, String cause, String advice)
      throws IOException {
    String table = FABRIC.newName();
    Load load = FABRIC.load(file(lines.replace('/', '\n'))).into(table).create();
    assertThat(catchThrowableOfType(FbcpException.class, load::run))
        .hasMessageContainingAll(cause, advice);
    assertThat(FABRIC.exists(table)).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          land,2023,2024/A,1,2            => A|1|2
          0,1,2/5,6,7                     => 5|6|7
          ,name/0,Al                      => 0|Al
          id,n/1,2/2,3/last,none          => 1|2/2|3/last|none
          code,note/A-12,/2,x/3,y         => 2|x/3|y/A-12|NULL
          name,a,b/A,NA,NA/B,1,2/C,3,4    => A|NA|NA/B|1|2/C|3|4
          """)
  void makesATableFromAnOddButOrdinaryFile(String lines, String rows) throws IOException {
    assertThat(created(file(lines.replace('/', '\n')))).containsExactly(rows.split("/", -1));
  }

  @Test
  void refusesARowTerminatorThatTheFileLacks() throws IOException {
    assertThat(refusal(file(HEADER + ROWS).rowTerminator("\r\n"))).contains("--row-terminator");
  }

  private FileSource file(String text) throws IOException {
    return file(text, UTF_8);
  }

  private FileSource file(String text, Charset encoding) throws IOException {
    return Source.file(Files.writeString(folder.resolve("saved.csv"), text, encoding));
  }

  private static List<String> loaded(Source source, String columns) {
    String table = FABRIC.table(columns);
    FABRIC.load(source).into(table).run();
    return FABRIC.rows("SELECT * FROM " + table + " ORDER BY 1");
  }

  private static List<String> created(Source source) {
    String table = FABRIC.newName();
    FABRIC.load(source).into(table).create().run();
    return FABRIC.rows("SELECT * FROM " + table + " ORDER BY 1");
  }

  private static String refusal(Source source) {
    String table = FABRIC.table(COLUMNS);
    FbcpException refusal =
        catchThrowableOfType(FbcpException.class, FABRIC.load(source).into(table)::run);
    assertThat(refusal).isNotNull();
    assertThat(FABRIC.count(table)).isZero();
    return refusal.getMessage();
  }
}
