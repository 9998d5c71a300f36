package io.github.fbcp.internal.source.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.fbcp.internal.source.EndOfSample;
import io.github.fbcp.internal.source.Expected;
import io.github.fbcp.internal.source.Part;
import io.github.fbcp.internal.source.PartReader;
import io.github.fbcp.internal.source.SourceColumn;
import io.github.fbcp.local.LocalWarehouse;
import io.github.fbcp.local.LocalWarehouseExtension;
import io.github.fbcp.local.Profile;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import javax.sql.rowset.CachedRowSet;
import javax.sql.rowset.RowSetProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The local warehouse as a source, through mssql-jdbc. */
class SqlServerValuesTest {
  @RegisterExtension
  static final LocalWarehouseExtension local =
      new LocalWarehouseExtension(LocalWarehouse.builder().profile(Profile.SQLSERVER));

  private static int tables;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          bit               | 1                                    | true
          tinyint           | 255                                  | 255
          bigint            | -9223372036854775807                 | -9223372036854775807
          decimal(38,10)    | 1234567890123456789012345678.5       | 1234567890123456789012345678.5000000000
          money             | 922337203685477.5807                 | 922337203685477.5807
          smallmoney        | -0.0001                              | -0.0001
          real              | 0.1                                  | 0.1
          float             | 0.30000000000000004e0                | 0.30000000000000004
          date              | '1582-10-10'                         | 1582-10-10
          time(7)           | '23:59:59.9999999'                   | 23:59:59.9999999
          smalldatetime     | '2024-10-06 02:15:00'                | 2024-10-06 02:15:00
          datetime          | '1753-01-01 23:59:59.997'            | 1753-01-01 23:59:59.997
          datetime          | '2024-10-06 02:15:00.003'            | 2024-10-06 02:15:00.003
          datetime2(7)      | '1582-10-10 02:15:00.0000001'        | 1582-10-10 02:15:00.0000001
          datetime2(0)      | '2024-10-06 02:15:00'                | 2024-10-06 02:15:00
          datetimeoffset(7) | '2024-10-06 02:15:00.0500001 +05:30' | 2024-10-06 02:15:00.0500001+05:30
          datetimeoffset(3) | '1969-12-31 23:59:59.5 -00:30'       | 1969-12-31 23:59:59.5-00:30
          datetimeoffset(3) | '1066-10-14 09:00:00.5 -08:00'       | 1066-10-14 09:00:00.5-08:00
          datetimeoffset(0) | '1582-10-05 00:30:00 +01:00'         | 1582-10-05 00:30:00+01:00
          datetimeoffset(0) | '1582-10-24 23:30:00 -01:00'         | 1582-10-24 23:30:00-01:00
          datetimeoffset(0) | '1500-03-01 12:00:00 +01:00'         | 1500-03-01 12:00:00+01:00
          datetimeoffset(0) | '1500-03-01 00:30:00 +01:00'         | 1500-03-01 00:30:00+01:00
          datetimeoffset(0) | '0001-01-01 00:00:00 +00:00'         | 0001-01-01 00:00:00+00:00
          char(3)           | 'é'                                  | `é  `
          nvarchar(10)      | N'Ⅳ😀'                                | Ⅳ😀
          nvarchar(max)     | N'Ⅳ😀'                                | Ⅳ😀
          varchar(max)      | 'é'                                  | é
          varchar(max)      | ''                                   | ``
          varbinary(4)      | 0x00FF                               | 00FF
          varbinary(max)    | 0x00FF                               | 00FF
          uniqueidentifier  | 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11' | A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11
          """)
  void givesEachTypeExactly(String type, String literal, String value) throws SQLException {
    Printed printed = stored(type, literal);
    assertThat(printed.rows()).containsExactly(value, "NULL");
    assertThat(printed.type()).isEqualTo(type);
  }

  @ParameterizedTest
  @ValueSource(strings = {"'1582-10-05 00:00:00 +00:00'", "'1582-10-24 23:59:59 +00:00'"})
  void refusesTheDaysThatTheDriverConfuses(String literal) throws SQLException {
    assertThat(stored("datetimeoffset", literal).rows().get(0))
        .startsWith("refused: the driver cannot tell");
  }

  @Test
  void givesXmlAsText() throws SQLException {
    Printed printed = stored("xml", "N'<a>Ⅳ</a>'");
    assertThat(printed.rows()).containsExactly("<a>Ⅳ</a>", "NULL");
    assertThat(printed.type()).isEqualTo("nvarchar(max)");
  }

  @Test
  void aRowSetGivesWhatItsJdbcClassesPrint() throws SQLException {
    CachedRowSet copy = RowSetProvider.newFactory().createCachedRowSet();
    try (Connection connection = database().connect()) {
      copy.populate(
          connection
              .createStatement()
              .executeQuery(
                  """
                  SELECT CAST('1066-10-14' AS date) AS d, CAST('10:15:00.05' AS time(3)) AS t,
                    CAST('2024-01-02 03:04:05.1234567' AS datetime2) AS s, N'é' AS w, 7"""));
    }
    Printed printed = Printed.of(CursorPart.of(copy));
    assertThat(printed.rows())
        .containsExactly("1066-10-14|10:15:00.05|2024-01-02 03:04:05.1234567|é|7");
    assertThat(printed.columns().get(4).named()).isFalse();
  }

  @Test
  void aCallersResultSetIsReadOnceAndLeftOpen() throws Exception {
    try (Connection connection = database().connect();
        ResultSet rows = connection.createStatement().executeQuery("SELECT 7 AS n")) {
      Part part = CursorPart.of(rows);
      try (PartReader peek = part.peek(Expected.NOTHING)) {
        assertThat(peek.columns()).map(SourceColumn::name).containsExactly("n");
        assertThatThrownBy(peek::nextSplit).isInstanceOf(EndOfSample.class);
      }
      assertThat(Printed.of(part).rows()).containsExactly("7");
      assertThat(rows.isClosed()).isFalse();
      assertThatThrownBy(() -> Printed.of(part)).hasMessageContaining("only once");
    }
  }

  private static Printed stored(String type, String literal) throws SQLException {
    String table = "dbo.[t]]" + tables++ + "]";
    try (Connection connection = database().connect();
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE TABLE " + table + " (v " + type + " NULL)");
      statement.execute("INSERT INTO " + table + " VALUES (" + literal + "), (NULL)");
    }
    return Printed.of(new QueryPart(database(), Selection.table(table), null, 1));
  }

  private static Database database() {
    return Database.at(local.warehouse().jdbcUrl(), local.warehouse().jdbcProperties(), List.of());
  }
}
