package io.github.fbcp.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fbcp.cli.terminal.Terminal;
import io.github.fbcp.local.LocalWarehouse;
import io.github.fbcp.local.LocalWarehouseExtension;
import io.github.fbcp.local.Profile;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlCommandTest {
  @RegisterExtension
  static final LocalWarehouseExtension LOCAL =
      new LocalWarehouseExtension(LocalWarehouse.builder().profile(Profile.SQLSERVER));

  @TempDir Path folder;

  /** Where no JSON is given, it is the text in quotes. 02:15 on 6 October is a gap in Lord Howe. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          tinyint           | 255                                  | 255
          bigint            | -9223372036854775808                 | -9223372036854775808
          bit               | 1                                    | true
          real              | 0.1                                  | 0.1
          float             | 2e23                                 | 2.0E23
          decimal(38,10)    | 0.0000000010                         |
          decimal(10,0)     | 7                                    |
          money             | 1.5000                               |
          nvarchar(9)       | é😀                                  |
          uniqueidentifier  | 6f9619ff-8b86-d011-b42d-00c04fc964ff | "6F9619FF-8B86-D011-B42D-00C04FC964FF"
          date              | 0001-01-01                           |
          date              | 1582-10-10                           |
          time(0)           | 10:15:00                             |
          time(7)           | 23:59:59.9999999                     |
          smalldatetime     | 2024-10-06 02:15:00                  |
          datetime          | 2024-10-06 23:59:59.997              |
          datetime          | 1753-01-01 00:00:00.003              |
          datetime2(0)      | 0001-01-01 00:00:00                  |
          datetime2(3)      | 1582-10-10 23:59:59.999              |
          datetime2(6)      | 2024-10-06 02:15:00.120000           |
          datetime2(7)      | 9999-12-31 23:59:59.9999999          |
          datetimeoffset(0) | 0001-01-01 00:00:00 +00:00           |
          datetimeoffset(2) | 1066-10-14 00:30:00.50 +14:00        |
          datetimeoffset(3) | 1582-10-03 23:00:00.000 -03:30       |
          datetimeoffset(7) | 2024-10-06 02:15:00.1200000 +10:30   |
          """)
  void printsEachTypeExactly(String type, String text, String json) {
    String query = "SELECT CAST(N'%s' AS %s) AS v, CAST(NULL AS %2$s) AS n".formatted(text, type);
    String value = json == null ? '"' + text + '"' : json;
    assertThat(sql(query, "--format", "json").out().strip())
        .isEqualTo("[{\"v\":" + value + ",\"n\":null}]");
    assertThat(sql(query, "--format", "csv").out())
        .isEqualTo("v,n\n" + value.replace("\"", "") + ",\n");
  }

  @Test
  void quotesCsvSoThatItLoadsBackUnchanged() {
    assertThat(
            sql("SELECT '' AS a, CAST(NULL AS int) AS a, 'x,\"y\"', 0x0aff AS b", "--format", "csv")
                .out())
        .isEqualTo("a,a_2,column3,b\n\"\",,\"x,\"\"y\"\"\",0AFF\n");
  }

  @Test
  void alignsATableAndSpellsOutControlCharacters() {
    assertThat(
            sql("SELECT 'a\u001B\n' AS text, 7 AS number, CAST(NULL AS date) AS d").out().lines())
        .containsExactly(
            "text       number  d", "---------  ------  ----", "a\\u001B\\n       7  NULL");
  }

  @Test
  void runsAScriptBatchByBatchIntoOneArray() throws IOException {
    String script =
        """
        \uFEFFCREATE TABLE s ([it]]'s] varchar(9))
        go -- next
        INSERT INTO s VALUES ('
        GO
        ') /*
        GO
        */
        GO
        SELECT * FROM s; SELECT 1 AS one WHERE 1 = 0; SELECT 2 AS two
        """;
    Path file = Files.writeString(folder.resolve("s.sql"), script.replace("\n", "\r\n"), UTF_16LE);
    Outcome outcome =
        Outcome.of(LOCAL.warehouse().environment(), "sql", "--file", file.toString(), "--json");
    assertThat(outcome.err().strip()).isEqualTo("1 row affected.");
    assertThat(outcome.out().strip()).isEqualTo("[{\"it]'s\":\"\\r\\nGO\\r\\n\"},{\"two\":2}]");
    assertThat(sql("DROP TABLE s", "--json").out().strip()).isEqualTo("[]");
  }

  @ParameterizedTest
  @CsvSource({"SELECT * FROM nope, error 208", "BEGIN TRAN, left a transaction open"})
  void reportsAFailure(String text, String cause) throws IOException {
    Outcome outcome = Outcome.of(LOCAL.warehouse().environment(), "sql", text, "--json");
    assertThat(outcome.exit()).isEqualTo(1);
    assertThat(outcome.err()).contains(cause).hasLineCount(1);
    assertThat(outcome.json().at("/error/code").asText()).isEqualTo("server-error");
  }

  @Test
  void printsNoOffsetTimeThatTheDriverMayHaveMoved() {
    String query = "SELECT CAST('1582-10-10 12:00 +01:00' AS datetimeoffset)";
    Outcome outcome = Outcome.of(LOCAL.warehouse().environment(), "sql", query);
    assertThat(outcome.exit()).isEqualTo(1);
    assertThat(outcome.err()).contains("October 1582");
  }

  @Test
  void failsIfItsRowsCannotBeWritten() throws IOException {
    Writer closed = Writer.nullWriter();
    closed.close();
    StringWriter err = new StringWriter();
    Terminal terminal = Terminals.unattended(LOCAL.warehouse().environment(), closed, err);
    assertThat(Main.run(terminal, "sql", "SELECT 1")).isEqualTo(1);
    assertThat(err.toString()).contains("could not all be written");
  }

  private static Outcome sql(String text, String... options) {
    String[] args =
        Stream.concat(Stream.of("sql", text), Stream.of(options)).toArray(String[]::new);
    Outcome outcome = Outcome.of(LOCAL.warehouse().environment(), args);
    assertThat(outcome.exit()).as(outcome.err()).isZero();
    return outcome;
  }

  @Test
  void aScriptInAnotherEncodingIsRefusedWithItsLine() throws IOException {
    Path script =
        Files.writeString(folder.resolve("old.sql"), "SELECT 1\r\nSELECT 'ü'", ISO_8859_1);

    assertThat(Outcome.of(Map.of(), "sql", "--file", script.toString()).err())
        .startsWith(script + ":2: this is not UTF-8.");
  }

  @Test
  void csvSpellsOutControlCharactersOnlyOnATerminal() {
    String[] command = {"sql", "SELECT 'a\033[2Jb' AS v", "--format", "csv"};
    Map<String, String> environment = new HashMap<>(LOCAL.warehouse().environment());

    assertThat(Outcome.of(environment, command).out()).isEqualTo("v\na\033[2Jb\n");
    environment.put("FBCP_STDOUT_IS_TERMINAL", "1");
    assertThat(Outcome.of(environment, command).out()).isEqualTo("v\na\\u001B[2Jb\n");
  }

  @Test
  void aLocalFolderKeepsItsProfile() throws IOException {
    LocalWarehouse.builder().directory(folder).profile(Profile.SQLSERVER).start().close();

    Outcome made =
        Outcome.of(Map.of(), "sql", "CREATE TABLE t (a money)", "--local", folder.toString());

    assertThat(made.exit()).as(made.err()).isZero();
  }
}
