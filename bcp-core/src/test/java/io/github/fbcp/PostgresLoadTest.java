package io.github.fbcp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.github.fbcp.local.LocalWarehouse;
import io.github.fbcp.local.Profile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.postgresql.ds.PGSimpleDataSource;

class PostgresLoadTest {
  @RegisterExtension static final TestPostgres postgres = new TestPostgres();
  @RegisterExtension static final TestWarehouse fabric = TestWarehouse.of(Profile.FABRIC);

  @Test
  void createsATableThatHoldsEveryCommonType() throws SQLException {
    postgres.execute(
        """
        CREATE TABLE everything AS SELECT true AS b, 7::int2 AS i2, 8 AS i4, 9::int8 AS i8,
          1.5::numeric(10,2) AS n, 123456789012345678901234.125 AS unsized, 2.5::money AS m,
          0.1::real AS f4, 0.1::float8 AS f8, date '1582-10-10' AS d, time '10:15:00.05' AS t,
          timetz '10:15+02' AS tz, timestamp '2024-10-06 02:15' AS ts,
          timestamptz '2024-01-01 21:00+09' AS tstz, interval '1 day' AS span,
          repeat('😀', 3)::varchar(3) AS v, 'a'::char(2) AS c, repeat('é', 5000) AS long,
          '\\x00ff'::bytea AS bytes, 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'::uuid AS id,
          '{"a":1}'::jsonb AS j, ARRAY[1, NULL] AS a, B'01' AS bits;
        INSERT INTO everything DEFAULT VALUES""");
    String expected =
        "1|7|8|9|1.50|123456789012345678901234.125|2.50|0.1|0.1|1582-10-10|10:15:00.05|08:15:00"
            + "|2024-10-06 02:15:00|2024-01-01 12:00:00|1 day|😀😀😀|a |"
            + "é".repeat(5000)
            + "|00FF|A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11|{\"a\": 1}|[1,null]|01";
    String table = fabric.newName();

    fabric.load(Source.jdbc(postgres.url()).table("everything")).into(table).create().run();
    try (Connection connection = postgres.connect();
        ResultSet rows = connection.createStatement().executeQuery("TABLE everything")) {
      fabric.load(Source.of(rows)).into(table).run();
    }

    String nulls = "NULL|".repeat(22) + "NULL";
    assertThat(fabric.rows("SELECT * FROM " + table))
        .containsExactlyInAnyOrder(expected, nulls, expected, nulls);
    assertThat(fabric.columns(table))
        .contains("i2 smallint", "n decimal(10,2)", "tstz datetime2(6)", "long varchar(max)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          date '2024-01-01'      | 'infinity'           | date
          date '2024-01-01'      | '0044-03-15 BC'      | date
          timestamp '2024-01-01' | '-infinity'          | datetime2(6)
          timestamp '2024-01-01' | '10000-01-01'        | datetime2(6)
          time '10:00'           | '24:00'              | time(6)
          1.5                    | 'NaN'                | decimal(5,2)
          1.5                    | 1.555                | decimal(5,2)
          1.5::float8            | 'Infinity'           | float
          """)
  void refusesWhatNoColumnHolds(String good, String bad, String type) throws SQLException {
    String query = "SELECT " + good + " AS v UNION ALL SELECT " + bad;
    String table = fabric.table("v " + type);
    try (Connection connection = postgres.connect();
        ResultSet rows = connection.createStatement().executeQuery(query)) {
      for (Source source : List.of(Source.jdbc(postgres.url()).query(query), Source.of(rows))) {
        FbcpException refusal = failureOf(fabric.load(source).into(table));
        assertThat(refusal.code()).isEqualTo(ErrorCode.BAD_VALUE);
        assertThat(refusal.line()).hasValue(2);
        assertThat(refusal.column()).hasValue("v");
      }
    }
    assertThat(fabric.count(table)).isZero();
  }

  @Test
  void nullCanNameInfinityAndNaN() {
    String table = fabric.table("d date, n decimal(5,2)");
    Source source =
        Source.jdbc(postgres.url()).query("SELECT date 'infinity' AS d, numeric 'NaN' AS n");
    fabric.load(source).into(table).nullText("infinity").nullText("NaN").run();
    assertThat(fabric.rows("SELECT * FROM " + table)).containsExactly("NULL|NULL");
  }

  @Test
  void aStatementThatIsNoSelectIsExplained() {
    Source source = Source.jdbc(postgres.url()).query("SHOW timezone");

    assertThat(failureOf(fabric.load(source).into(fabric.newName()).create()))
        .hasMessageContaining("single SELECT");
  }

  @Test
  void loadsRangesFromADataSource() throws SQLException {
    postgres.execute("CREATE TABLE many AS SELECT generate_series(1, 120000) AS id");
    PGSimpleDataSource connections = new PGSimpleDataSource();
    connections.setUrl(postgres.url());
    String table = fabric.table("id bigint");

    LoadResult result =
        fabric.load(Source.jdbc(connections).table("many").splitBy("id")).into(table).run();

    assertThat(fabric.rows("SELECT COUNT(*), COUNT(DISTINCT id), MAX(id) FROM " + table))
        .containsExactly("120000|120000|120000");
    assertThat(result.notices()).anyMatch(notice -> notice.contains("3 ranges from one snapshot"));
  }

  @Test
  void aDroppedConnectionLoadsNothing() {
    // The server ends its own session once it has sent most of the rows.
    String query =
        """
        SELECT i AS id, CASE WHEN i = 90000 THEN pg_terminate_backend(pg_backend_pid()) END AS cut
        FROM generate_series(1, 100000) i""";
    String table = fabric.table("id int, cut bit");

    FbcpException failure =
        failureOf(
            fabric.load(Source.jdbc(postgres.url()).query(query)).into(table).batchSize(100_000));

    assertThat(failure.code()).isEqualTo(ErrorCode.SOURCE_UNREADABLE);
    assertThat(failure).hasMessageStartingWith("query: reading from the source failed: ");
    assertThat(fabric.count(table)).isZero();
  }

  @Test
  void streamsATableLargerThanTheHeap(@TempDir Path folder) throws Exception {
    // Compressed on the server, but 200 MB when it is read.
    postgres.execute(
        "CREATE TABLE large AS SELECT i, repeat('x', 50000) AS text FROM generate_series(1, 4000) i");
    try (TestWarehouse discarding =
        TestWarehouse.local(Profile.FABRIC, LocalWarehouse.builder().discard(true))) {
      String table = discarding.table("i int, text varchar(max)");
      Path log = folder.resolve("log");
      ProcessBuilder child =
          discarding
              .childJvm("-Xmx128m", SmallHeap.class.getName(), postgres.url(), table)
              .redirectOutput(log.toFile());

      int exitCode = child.start().waitFor();

      assertThat(exitCode).as(Files.readString(log, ISO_8859_1)).isZero();
      assertThat(discarding.count(table)).isEqualTo(4000);
    }
  }

  /** The load of {@link #streamsATableLargerThanTheHeap}, for a JVM of its own. */
  static final class SmallHeap {
    public static void main(String[] args) {
      try (Warehouse warehouse = Warehouse.fromEnvironment()) {
        warehouse.load(Source.jdbc(args[0]).table("large")).into(args[1]).run();
      }
    }
  }

  private static FbcpException failureOf(Load load) {
    return catchThrowableOfType(FbcpException.class, load::run);
  }
}
