package io.github.fbcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.microsoft.sqlserver.jdbc.SQLServerBulkCSVFileRecord;
import io.github.fbcp.local.LocalWarehouse;
import io.github.fbcp.local.Profile;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import javax.sql.rowset.CachedRowSet;
import javax.sql.rowset.RowSetMetaDataImpl;
import javax.sql.rowset.RowSetProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class JdbcLoadTest {
  @RegisterExtension static final TestWarehouse fabric = TestWarehouse.of(Profile.FABRIC);

  @RegisterExtension
  static final TestWarehouse sqlServer =
      TestWarehouse.local(Profile.SQLSERVER, LocalWarehouse.builder());

  @Test
  void movesASqlServerTableToFabric() {
    String from =
        sqlServer.table(
            "name nvarchar(100), price money, at datetime, zoned datetimeoffset(3), n tinyint");
    sqlServer.sql(
        "INSERT INTO %s VALUES (N'%s', 1.5, '2024-10-06 02:15:00.997', '2024-01-01 21:00:00 +09:00', 255)"
            .formatted(from, "é".repeat(100)));
    JdbcSource source = Source.jdbc(sqlServer.local().jdbcUrl()).table(from);
    sqlServer.local().jdbcProperties().forEach((k, v) -> source.property((String) k, (String) v));
    String table = fabric.newName();

    fabric.load(source).into(table).create().run();

    assertThat(fabric.rows("SELECT * FROM " + table))
        .containsExactly(
            "é".repeat(100) + "|1.5000|2024-10-06 02:15:00.997|2024-01-01 12:00:00|255");
  }

  @Test
  @Tag("slow")
  void readsRangesThroughAnyDriver() {
    String query =
        """
        SELECT i AS id, CASE WHEN i % 10 > 0 THEN DATE '1582-01-01' + (i % 999)::int END AS day
        FROM range(120000) t(i)""";
    String table = fabric.table("id bigint, day date");

    LoadResult result =
        fabric.load(Source.jdbc("jdbc:duckdb:").query(query).splitBy("id")).into(table).run();

    assertThat(fabric.rows("SELECT COUNT(*), COUNT(DISTINCT id), COUNT(day) FROM " + table))
        .containsExactly("120000|120000|108000");
    assertThat(result.notices()).anyMatch(notice -> notice.contains("missed or loaded twice"));
  }

  /** The two moments lie round changes of the clocks in the zone that the tests run in. */
  @Test
  void duckDbsDaysAndMomentsAreExact() {
    String query =
        """
        SELECT d::DATE AS day, m::TIMESTAMPTZ AS moment
        FROM (VALUES ('1582-10-10', '2024-04-06 14:45:00Z'), ('1066-10-14', '2024-10-05 12:30:00Z'),
          (NULL, NULL)) t(d, m)""";
    String table = fabric.table("day date, moment datetime2(6)");

    fabric.load(Source.jdbc("jdbc:duckdb:").query(query)).into(table).run();

    assertThat(fabric.rows("SELECT * FROM " + table))
        .containsExactlyInAnyOrder(
            "1582-10-10|2024-04-06 14:45:00", "1066-10-14|2024-10-05 12:30:00", "NULL|NULL");
  }

  @Test
  void duckDbsNestedValuesNeedToJson() {
    String table = fabric.table("v varchar(20)");
    for (String value : List.of("[1]", "{'a': 1}", "MAP {'a': 1}")) {
      Source plain = Source.jdbc("jdbc:duckdb:").query("SELECT " + value + " AS v");
      assertThatThrownBy(fabric.load(plain).into(table)::run).hasMessageContaining("to_json");
      fabric
          .load(Source.jdbc("jdbc:duckdb:").query("SELECT to_json(" + value + ") AS v"))
          .into(table)
          .run();
    }
    assertThat(fabric.rows("SELECT * FROM " + table))
        .containsExactlyInAnyOrder("[1]", "{\"a\":1}", "{\"a\":1}");
  }

  @Test
  void aRowSetKeepsTheBitsOfAFloatColumnThatHoldsADouble() throws SQLException {
    String table = fabric.newName();
    fabric.load(Source.of(rowSet(Types.FLOAT, 0.1))).into(table).create().run();
    assertThat(fabric.columns(table)).containsExactly("v float");
    assertThat(fabric.rows("SELECT * FROM " + table)).containsExactly("0.1");
  }

  @Test
  void halfASurrogatePairIsRefused() throws SQLException {
    Load load =
        fabric.load(Source.of(rowSet(Types.VARCHAR, "a\uD83D"))).into(fabric.table("v varchar(9)"));
    assertThatThrownBy(load::run)
        .hasMessageStartingWith("row set:1: column v: \"a\\uD83D\" holds half a surrogate pair.");
  }

  @Test
  void takesTheDriversCsvRecord() throws SQLException {
    String table = fabric.newName();
    fabric.load(csvRecord("1,skipped,2024-10-06 02:15:00.05,1.5\n2,,,")).into(table).create().run();
    assertThat(fabric.rows("SELECT * FROM " + table + " ORDER BY id"))
        .containsExactly("1|2024-10-06 02:15:00.05|1.50", "2|NULL|NULL");
  }

  @Test
  void namesTheRowThatTheDriversCsvRecordCannotParse() throws SQLException {
    String table = fabric.table("id int, at datetime2(6), price decimal(5,2)");
    Load load = fabric.load(csvRecord("1,,,\n2,,,banana")).into(table);
    FbcpException failure = catchThrowableOfType(FbcpException.class, load::run);
    assertThat(failure.code()).isEqualTo(ErrorCode.BAD_ROW);
    assertThat(failure.line()).hasValue(2);
    assertThat(fabric.count(table)).isZero();
  }

  @Test
  void needsATableOrAQueryButNotBoth() {
    for (JdbcSource source :
        List.of(Source.jdbc("jdbc:duckdb:"), Source.jdbc("jdbc:duckdb:").table("t").query("q"))) {
      assertThatThrownBy(fabric.load(source).into("dbo.t")::run)
          .hasMessageContaining("either a table or a query");
    }
  }

  private static Source csvRecord(String rows) throws SQLException {
    InputStream text = new ByteArrayInputStream(("id,x,at,price\n" + rows).getBytes(UTF_8));
    SQLServerBulkCSVFileRecord record = new SQLServerBulkCSVFileRecord(text, "UTF-8", ",", true);
    record.addColumnMetadata(1, null, Types.INTEGER, 0, 0);
    record.addColumnMetadata(3, null, Types.TIMESTAMP, 0, 0);
    record.addColumnMetadata(4, null, Types.DECIMAL, 5, 2);
    return Source.of(record);
  }

  private static CachedRowSet rowSet(int type, Object value) throws SQLException {
    RowSetMetaDataImpl column = new RowSetMetaDataImpl();
    column.setColumnCount(1);
    column.setColumnName(1, "v");
    column.setColumnType(1, type);
    CachedRowSet rows = RowSetProvider.newFactory().createCachedRowSet();
    rows.setMetaData(column);
    rows.moveToInsertRow();
    rows.updateObject(1, value);
    rows.insertRow();
    rows.moveToCurrentRow();
    rows.beforeFirst();
    return rows;
  }
}
