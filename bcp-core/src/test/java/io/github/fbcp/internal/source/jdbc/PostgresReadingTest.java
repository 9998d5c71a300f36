package io.github.fbcp.internal.source.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.TestPostgres;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.source.Expected;
import io.github.fbcp.internal.source.Part;
import io.github.fbcp.internal.source.PartReader;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PostgresReadingTest {
  @RegisterExtension static final TestPostgres postgres = new TestPostgres();

  @BeforeAll
  static void makeTable() throws SQLException {
    postgres.execute(
        """
        CREATE TABLE skewed AS
        SELECT i AS id,
               CASE WHEN i % 7 = 0 THEN NULL WHEN i = 1 THEN -9223372036854775808
                    WHEN i = 2 THEN 9223372036854775807 WHEN i < 400 THEN 5 ELSE i END::int8 AS "Key",
               CASE WHEN i % 3 = 0 THEN 'NaN' WHEN i % 5 = 0 THEN '-Infinity'
                    ELSE i / 7.0::float8 END AS ratio,
               CASE WHEN i % 4 = 0 THEN 'infinity'
                    ELSE timestamp '2024-10-06 01:00' + i * interval '11 s' END AS at,
               md5(i::text) || '''\\' AS word,
               NULL::int AS nothing
        FROM generate_series(1, 1000) i""");
  }

  @ParameterizedTest
  @ValueSource(strings = {"id", "key", "ratio", "at", "word", "nothing"})
  void rangesHoldEveryRowOnce(String column) {
    Printed split = Printed.of(Printed.part(postgres.url(), Selection.table("skewed"), column, 90));
    assertThat(split.rows()).hasSize(1000).hasSameElementsAs(whole().rows());
  }

  @ParameterizedTest
  @ValueSource(strings = {"id", "Key", "ratio", "at"})
  void rangesHoldEveryRowOnceWithoutCopy(String column) {
    Printed split = Printed.of(withoutCopy(Selection.query("TABLE skewed"), column));
    assertThat(split.rows()).hasSize(1000).hasSameElementsAs(whole().rows());
    assertThat(split.notices()).singleElement().asString().contains("missed or loaded twice");
  }

  @Test
  void rangesShareOneSnapshot() throws SQLException {
    postgres.execute("CREATE TABLE moving AS SELECT generate_series(1, 1000) AS id");
    // The wait keeps one connection busy, so that others are opened.
    Selection slowly = Selection.query("SELECT id FROM moving, pg_sleep(0.02)");
    Printed printed =
        Printed.of(
            Printed.part(postgres.url(), slowly, "id", 100),
            () -> Faults.AS_THROWN.guard(() -> run("UPDATE moving SET id = id + 5000")));
    assertThat(printed.rows().stream().map(Integer::valueOf).sorted())
        .containsExactlyElementsOf(IntStream.rangeClosed(1, 1000).boxed().toList());
    assertThat(printed.notices())
        .singleElement()
        .asString()
        .contains("11 ranges from one snapshot");
  }

  private static String run(String sql) throws SQLException {
    postgres.execute(sql);
    return sql;
  }

  @Test
  void namesTheColumnsWhenTheSplitColumnIsNotAmongThem() {
    Part part = Printed.part(postgres.url(), Selection.table("skewed"), "id; --", 90);
    assertThat(catchThrowableOfType(Failure.class, () -> Printed.of(part)).advice())
        .isEqualTo("The columns are id, Key, ratio, at, word, nothing.");
  }

  @Test
  void aTableNameStaysAName() throws SQLException {
    postgres.execute(
        "CREATE SCHEMA \"my.schema\"; CREATE TABLE \"my.schema\".\"a\"\"]B; --\" AS SELECT 7");
    for (String name : List.of("\"my.schema\".\"a\"\"]B; --\"", "[my.schema].[a\"]]B; --]")) {
      assertThat(read(Selection.table(name)).rows()).containsExactly("7");
    }
    assertThat(read(Selection.table("PUBLIC.Skewed")).rows()).hasSize(1000);
    assertThatThrownBy(() -> read(Selection.table("skewed WHERE id = 1")))
        .hasMessageEndingWith("relation \"skewed WHERE id = 1\" does not exist.");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT 1 AS a, 2 AS a;\n",
        "SELECT 1, 2 -- a comment",
        "SELECT 1, 2; -- a comment",
        "WITH t AS (SELECT 1, 2) SELECT * FROM t WHERE '{\"a\":1}'::jsonb ? 'a' AND '%s;' <> '; --'"
      })
  void takesQueriesAsPeopleWriteThem(String query) {
    assertThat(read(Selection.query(query)).rows()).containsExactly("1|2");
    assertThat(Printed.of(withoutCopy(Selection.query(query), null)).rows()).containsExactly("1|2");
  }

  @Test
  void keepsTheOrderOfAQueryAndReadsAnEmptyOne() {
    assertThat(read(Selection.query("SELECT id FROM skewed WHERE id < 4 ORDER BY -id")).rows())
        .containsExactly("3", "2", "1");
    assertThat(read(Selection.query("SELECT id FROM skewed WHERE id < 0")).rows()).isEmpty();
  }

  @Test
  void aQueryCannotChangeTheSource() throws SQLException {
    postgres.execute("CREATE SEQUENCE counter");
    assertThatThrownBy(() -> read(Selection.query("SELECT nextval('counter')")))
        .hasMessageContaining("read-only transaction");
  }

  @Test
  void anErrorAfterManyRowsFailsTheReading() {
    Selection query = Selection.query("SELECT 1 / (1000 - id) FROM skewed");
    for (Part part : List.of(Printed.part(postgres.url(), query), withoutCopy(query, null))) {
      Failure failure = catchThrowableOfType(Failure.class, () -> Printed.of(part));
      assertThat(failure.code()).isEqualTo(ErrorCode.SOURCE_UNREADABLE);
      assertThat(failure)
          .hasMessage("query: reading from the source failed: ERROR: division by zero.");
    }
  }

  @Test
  void aResultSetFetchesFewerRowsAtATimeWhenTheyAreWide() throws SQLException {
    try (Connection connection = postgres.connect()) {
      SourceSession session = new SourceSession(connection);
      session.begin(null);
      assertThat(fetchSize(session, "SELECT id FROM skewed")).isEqualTo(10_000);
      assertThat(fetchSize(session, "SELECT word, word FROM skewed")).isEqualTo(32);
      // A driver that fetched everything at once would meet the last row's error here.
      assertThat(session.query("SELECT 1 / (1000 - id) FROM skewed", List.of()).next()).isTrue();
      session.end();
      assertThat(connection.getAutoCommit()).isTrue();
    }
  }

  private static int fetchSize(SourceSession session, String query) throws SQLException {
    ResultSet rows = session.query(query, List.of());
    session.sizeFetches(rows, ResultColumn.listOf(rows.getMetaData(), session.dialect));
    return rows.getFetchSize();
  }

  @Test
  void closesEveryConnectionWhenAbandonedMidway() throws Exception {
    List<Connection> opened = new CopyOnWriteArrayList<>();
    Database database =
        () -> {
          Connection connection = postgres.connect();
          opened.add(connection);
          return connection;
        };
    Part part = new QueryPart(database, Selection.table("skewed"), "id", 100);
    try (PartReader reader = part.open(Expected.NOTHING)) {
      assertThat(reader.nextSplit().open(new BitSet()).next()).isTrue();
      assertThat(reader.nextSplit().open(new BitSet()).next()).isTrue();
    }
    assertThat(opened).hasSize(2).allMatch(each -> Faults.AS_THROWN.guard(each::isClosed));
  }

  private static Printed whole() {
    return read(Selection.table("skewed"));
  }

  private static Printed read(Selection selection) {
    return Printed.of(Printed.part(postgres.url(), selection));
  }

  /** Hides the driver's own API, as some pools do. */
  private static Part withoutCopy(Selection selection, String splitColumn) {
    Database hidden =
        () -> {
          Connection real = postgres.connect();
          return (Connection)
              Proxy.newProxyInstance(
                  Connection.class.getClassLoader(),
                  new Class<?>[] {Connection.class},
                  (proxy, method, arguments) ->
                      method.getName().equals("isWrapperFor")
                          ? false
                          : method.invoke(real, arguments));
        };
    return new QueryPart(hidden, selection, splitColumn, 90);
  }
}
