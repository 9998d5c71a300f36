package io.github.fbcp;

import static io.github.fbcp.TextLoads.csv;
import static io.github.fbcp.TextLoads.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fbcp.local.Profile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnMatchingTest {
  @RegisterExtension static final TestWarehouse FABRIC = TestWarehouse.of(Profile.FABRIC);
  @RegisterExtension static final TestWarehouse SQL_SERVER = TestWarehouse.of(Profile.SQLSERVER);

  @TempDir Path folder;

  /**
   * The table's columns; the file, with / between lines; options; the row, or part of the refusal.
   */
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          a int, b int                        ; b,a/1,2          ;                     ; 2|1
          order_id int, [Unit Price] int      ; unitPrice, ORDER ID/1,2 ;              ; 2|1
          [Order] int, [it's] int, [a]]b] int ; a]b,it's,Order/1,2,3 ;                 ; 3|2|1
          a_b int, ab int                     ; ab,A B/1,2       ;                     ; 2|1
          a_b int, ab int, c int              ; A B,c/1,2        ;                     ; !no column for A B
          a int, b int                        ; a,c/1,2          ;                     ; !The source has a, c
          a int, b int                        ; a,b,b/1,2,3      ;                     ; !match b: b (#2), b (#3)
          a_b int, c int                      ; aB,A B,c/1,2,3   ;                     ; !match a_b: aB (#1), A B (#2)
          a int, b int                        ; a,b,b/1,2,3      ; ignore=#2           ; 1|3
          a int, b int                        ; a,b,c/1,2,3      ;                     ; !--extra-columns
          a int, b int                        ; a,b,c/1,2,3      ; ignore=C            ; 1|2
          a int, b int                        ; a,b,c/1,2,3      ; extra=IGNORE        ; 1|2
          a int, b int                        ; c,a,b/x,2,3      ; extra=ADD           ; 2|3|x
          a int, b int, c int                 ; a,c/1,3          ;                     ; !nothing for b
          a int, b int, c int                 ; a,c/1,3          ; missing             ; 1|NULL|3
          a int, b int NOT NULL, c int        ; a,c/1,3          ; missing             ; !nothing for b
          a int, b int                        ; x,b/1,2          ; map=A=x             ; 1|2
          a int, b int                        ; a,b/1,2          ; map=a=b map=b=#1    ; 2|1
          a int, b int, c int                 ; a,b/1,2          ; map=a=a map=c=a     ; 1|2|1
          a int, b int                        ; a,b/1,2          ; map=z=a             ; !--map names "z"
          a int, b int                        ; a,b/1,2          ; map=a=#3            ; !--map names "#3"
          a int, b int, c varchar(9)          ; a,b/1,2          ; set=c=@@x           ; 1|2|@x
          a int, b int, c varchar(9)          ; a,b/1,2          ; set=c=@filename     ; !--set knows
          a int, b int, c int                 ; a,b/1,2          ; set=c=x             ; !"x" is not a number
          a int, b int                        ; a,b/1,2          ; set=a=1 map=a=b     ; !more than one
          a int, b int                        ; 1,2/3,4          ;                     ; !--no-header
          a int, b int                        ; 1,2              ; no-header           ; 1|2
          a int, b int                        ; 1,2,3            ; no-header           ; !no column for column3
          a int, b int                        ; 1,2,3            ; no-header ignore=#1 ; 2|3
          a int, b int, c int                 ; 1,2              ; no-header set=a=9   ; 9|1|2
          a int, b int, c int                 ; 1,2,3            ; no-header map=a=#3  ; 3|1|2
          a int, b int DEFAULT 7, c int       ; a,c/1,3          ;                     ; 1|7|3
          a int, b int DEFAULT 7, c int       ; a,b,c/1,,3       ;                     ; 1|NULL|3
          a int, b int DEFAULT 7, c int       ; 1,3              ; no-header           ; 1|7|3
          a int, b int DEFAULT 7, c int, d int ; 1,2             ; no-header missing   ; 1|2|NULL|NULL
          a int, b int DEFAULT 7, c int DEFAULT 8 ; 1,2          ; no-header           ; !several ways
          a int, b int IDENTITY(5,1), c int   ; a,c/1,3          ;                     ; 1|5|3
          a int, b int IDENTITY(5,1), c int   ; 1,3              ; no-header           ; 1|5|3
          a int, b int IDENTITY(5,1), c int   ; a,b,c/1,42,3     ;                     ; 1|42|3
          a int, b int IDENTITY(5,1), c int   ; a,b,c/1,42,3     ; ignore=b            ; 1|5|3
          a int, b int IDENTITY(5,1), c int   ; a,b,c/1,42,3     ; ignore=bb           ; !--ignore names "bb"
          a int, b AS a + 10, c int           ; c,a/3,1          ;                     ; 1|11|3
          a int, b AS a + 10, c int           ; 1,3              ; no-header           ; 1|11|3
          a int, b AS a + 10, c int           ; a,b,c/1,2,3      ;                     ; !--ignore '#2'
          a int, b sql_variant, c int         ; a,b,c/1,2,3      ;                     ; !type sql_variant
          a int, b sql_variant, c int         ; a,b,c/1,2,3      ; ignore=b missing    ; 1|NULL|3
          """)
  void columnsMatchOrTheLoadSaysWhyNot(
      String columns, String lines, String options, String expected) {
    String table = SQL_SERVER.table(columns);
    FileSource source = csv(folder, lines.replace('/', '\n'));
    Load load = SQL_SERVER.load(source).into(table);
    for (String option : options == null ? new String[0] : options.split(" ", -1)) {
      String[] words = option.split("=", -1);
      switch (words[0]) {
        case "no-header" -> source.noHeader();
        case "map" -> load.map(words[1], words[2]);
        case "set" -> load.set(words[1], words[2]);
        case "ignore" -> load.ignore(words[1]);
        case "extra" -> load.extraColumns(ExtraColumns.valueOf(words[1]));
        case "missing" -> load.missingColumns(MissingColumns.NULL);
        default -> throw new AssertionError(option);
      }
    }

    boolean refused = expected.startsWith("!");
    if (refused) {
      assertThat(refusal(load)).hasMessageContaining(expected.substring(1));
    } else {
      load.run();
    }
    assertThat(SQL_SERVER.rows("SELECT * FROM " + table))
        .isEqualTo(refused ? List.of() : List.of(expected));
  }

  @Test
  void anIgnoredColumnNeedOnlyBeInSomeFile() throws IOException {
    Files.writeString(folder.resolve("a.csv"), "a\n1");
    Files.writeString(
        folder.resolve("b.jsonl"), "{\"a\":2}\n" + " \n".repeat(300_000) + "{\"a\":3,\"x\":0}");
    String table = FABRIC.table("a int");

    FABRIC.load(Source.file(folder)).into(table).ignore("x").run();

    assertThat(refusal(FABRIC.load(Source.file(folder)).into(table).ignore("x").ignore("y")))
        .hasMessageContaining("--ignore names \"y\"");
    assertThat(FABRIC.rows("SELECT a FROM " + table)).containsExactlyInAnyOrder("1", "2", "3");
  }

  @Test
  void aRowversionInTheMiddleShiftsNothing() {
    String table = SQL_SERVER.table("a int, v rowversion, c int");

    SQL_SERVER.load(csv(folder, "c,a\n2,1")).into(table).run();
    SQL_SERVER.load(csv(folder, "3,4").noHeader()).into(table).run();

    assertThat(SQL_SERVER.rows("SELECT a, c FROM " + table + " ORDER BY a"))
        .containsExactly("1|2", "3|4");
  }

  @Test
  void anExactMatchWinsWhereNamesDifferOnlyInCase() {
    String table = FABRIC.table("id int, ID int");

    FABRIC.load(csv(folder, "ID,id\n1,2")).into(table).run();

    assertThat(FABRIC.rows("SELECT * FROM " + table)).containsExactly("2|1");
  }

  @Test
  void constantsCanNameTheFileItsTimeAndTheLoad() throws IOException {
    Path file = Files.writeString(folder.resolve("day.csv"), "a,b\n1,2");
    Files.setLastModifiedTime(file, FileTime.from(Instant.parse("2024-11-01T12:00:00.5Z")));
    String table = FABRIC.newName();

    LoadResult result =
        FABRIC
            .load(Source.file(file))
            .into(table)
            .create()
            .set("f", "@file")
            .set("m", "@modified")
            .set("l", "@load-id")
            .set("zip", "00501")
            .run();

    assertThat(FABRIC.rows("SELECT * FROM " + table))
        .containsExactly("1|2|" + file + "|2024-11-01 12:00:00.5|" + result.id() + "|00501");
  }

  @Test
  void awkwardTableNamesAreMadeAndLoaded() {
    for (TestWarehouse server : List.of(FABRIC, SQL_SERVER)) {
      for (String table : List.of("[my.schema].[a]]b]", "[Order]", "[it's]")) {
        server.load(csv(folder, "a]b,it's\n1,2")).into(table).create().run();

        assertThat(server.rows("SELECT [it's], [a]]b] FROM " + table)).containsExactly("2|1");
        server.sql("DROP TABLE " + table);
      }
      server.sql("DROP SCHEMA [my.schema]");
    }
  }
}
