package io.github.fbcp.local.tds;

import static io.github.fbcp.local.tds.Jdbc.connect;
import static io.github.fbcp.local.tds.Jdbc.count;
import static io.github.fbcp.local.tds.Jdbc.execute;
import static io.github.fbcp.local.tds.Jdbc.failure;
import static io.github.fbcp.local.tds.Jdbc.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.microsoft.sqlserver.jdbc.SQLServerBulkCopy;
import io.github.fbcp.local.LocalWarehouse;
import io.github.fbcp.local.LocalWarehouseExtension;
import io.github.fbcp.local.Profile;
import io.github.fbcp.local.tds.Rows.Declared;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The driver's own bulk copy, read back through the driver. */
class BulkCopyTest {
  @RegisterExtension static final LocalWarehouseExtension FABRIC = new LocalWarehouseExtension();

  @RegisterExtension
  static final LocalWarehouseExtension SQL_SERVER =
      new LocalWarehouseExtension(LocalWarehouse.builder().profile(Profile.SQLSERVER));

  private static final int MAX = Integer.MAX_VALUE;
  private static final String LONG_TEXT = "é😀x".repeat(5000);

  private static Connection fabric;
  private static Connection sqlServer;

  @BeforeAll
  static void logIn() throws SQLException {
    fabric = connect(FABRIC.warehouse());
    sqlServer = connect(SQL_SERVER.warehouse());
  }

  /** A value, and the text that the driver makes of it when it is read back. */
  record Case(String column, Declared declared, Object value, String text) {
    @Override
    public String toString() {
      return column;
    }
  }

  private static Case of(
      String column, int type, int precision, int scale, Object value, String text) {
    return new Case(column, new Declared(type, precision, scale), value, text);
  }

  private static Case of(String column, int type, int precision, int scale, Object value) {
    return of(column, type, precision, scale, value, value.toString());
  }

  static Stream<Case> fabricTypes() {
    return Stream.of(
        of("bit", Types.BIT, 1, 0, true, "1"),
        of("smallint", Types.SMALLINT, 5, 0, Short.MIN_VALUE),
        of("int", Types.INTEGER, 10, 0, Integer.MIN_VALUE),
        of("bigint", Types.BIGINT, 19, 0, Long.MIN_VALUE),
        of("decimal(5,2)", Types.DECIMAL, 5, 2, new BigDecimal("-999.99")),
        of("decimal(19,0)", Types.DECIMAL, 19, 0, new BigDecimal("9".repeat(19))),
        of("numeric(28,4)", Types.NUMERIC, 28, 4, new BigDecimal("9".repeat(24) + ".0001")),
        of(
            "decimal(38,10)",
            Types.DECIMAL,
            38,
            10,
            new BigDecimal("-" + "9".repeat(28) + ".0123456789")),
        of("real", Types.REAL, 24, 0, 0.1f),
        of("float", Types.DOUBLE, 53, 0, -Double.MAX_VALUE),
        of("date", Types.DATE, 10, 0, "0001-01-01"),
        of("time(6)", Types.TIME, 16, 6, "23:59:59.999999"),
        of(
            "datetime2(3)",
            Types.TIMESTAMP,
            27,
            3,
            "9999-12-31T23:59:59.999",
            "9999-12-31 23:59:59.999"),
        of("char(4)", Types.CHAR, 4, 0, "ab", "ab  "),
        of("varchar(10)", Types.VARCHAR, 10, 0, "é€"),
        of("varchar(1)", Types.VARCHAR, 1, 0, ""),
        of("varchar(max)", Types.VARCHAR, MAX, 0, "é".repeat(9000)),
        of("varbinary(3)", Types.VARBINARY, 3, 0, new byte[] {0, 1, -1}, "0001FF"),
        of("varbinary(max)", Types.VARBINARY, MAX, 0, new byte[20_000], "00".repeat(20_000)),
        of("uniqueidentifier", Types.CHAR, 36, 0, "00112233-4455-6677-8899-AABBCCDDEEFF"));
  }

  static Stream<Case> sqlServerTypes() {
    return Stream.concat(
        fabricTypes(),
        Stream.of(
            of("tinyint", Types.TINYINT, 3, 0, (short) 255),
            of("money", Types.DECIMAL, 19, 4, new BigDecimal("-922337203685477.5808")),
            of("smallmoney", Types.DECIMAL, 10, 4, new BigDecimal("-214748.3648")),
            of(
                "datetime",
                Types.TIMESTAMP,
                23,
                3,
                "1753-01-01T23:59:59.997",
                "1753-01-01 23:59:59.997"),
            of(
                "smalldatetime",
                Types.TIMESTAMP,
                50,
                0,
                "2079-06-06T23:59:00",
                "2079-06-06 23:59:00.0"),
            of(
                "datetimeoffset(7)",
                microsoft.sql.Types.DATETIMEOFFSET,
                34,
                7,
                "2024-01-01 00:00:00.0000001 -14:00"),
            of("nchar(3)", Types.NCHAR, 3, 0, "😀", "😀 "),
            of("nvarchar(10)", Types.NVARCHAR, 10, 0, "Ж😀"),
            of("nvarchar(max)", Types.NVARCHAR, MAX, 0, LONG_TEXT),
            of("varchar(5) COLLATE Cyrillic_General_CI_AS", Types.VARCHAR, 5, 0, "Жук"),
            of("varchar(6) COLLATE Japanese_CI_AS", Types.VARCHAR, 6, 0, "日本語"),
            of("binary(3)", Types.BINARY, 3, 0, new byte[] {1}, "010000"),
            of("text", Types.LONGVARCHAR, MAX, 0, "é€"),
            of("ntext", Types.LONGNVARCHAR, MAX, 0, LONG_TEXT),
            of("image", Types.LONGVARBINARY, MAX, 0, new byte[] {7}, "07"),
            of("xml", Types.LONGNVARCHAR, MAX, 0, "<a>Ж</a>")));
  }

  @ParameterizedTest
  @MethodSource("fabricTypes")
  void fabricKeeps(Case given) throws Exception {
    assertKept(fabric, given);
  }

  @ParameterizedTest
  @MethodSource("sqlServerTypes")
  void sqlServerKeeps(Case given) throws Exception {
    assertKept(sqlServer, given);
  }

  private static void assertKept(Connection connection, Case given) throws SQLException {
    execute(
        connection,
        "DROP TABLE IF EXISTS kept",
        "CREATE TABLE kept (a "
            + given.column()
            + " NULL, b "
            + given.column()
            + " NOT NULL, c "
            + given.column()
            + " NULL)");
    Object[] row = {given.value(), given.value(), null};
    new Rows(Collections.nCopies(3, given.declared()), Stream.<Object[]>of(row))
        .copyInto(connection, "kept");
    assertThat(query(connection, "SELECT * FROM kept"))
        .containsExactly(given.text() + "|" + given.text() + "|null");
  }

  @Test
  void nativeAndFixedTypesAreTakenFromAResult() throws Exception {
    String columns =
        " (a bit NOT NULL, b tinyint NOT NULL, c smallint NOT NULL, d int NOT NULL, e bigint NOT"
            + " NULL, f real NOT NULL, g float NOT NULL, h datetime NOT NULL, i smalldatetime NOT"
            + " NULL, j date, k time(3), l datetime2(7), m datetimeoffset(2))";
    try (Connection source = connect(SQL_SERVER.warehouse());
        Connection target = connect(SQL_SERVER.warehouse());
        Statement select = source.createStatement();
        SQLServerBulkCopy copy = new SQLServerBulkCopy(target)) {
      execute(
          source,
          "CREATE TABLE original" + columns,
          "CREATE TABLE copied" + columns,
          "INSERT INTO original VALUES (1, 200, -2, -3, -4, 0.5, -0.25, '2001-02-03T04:05:06.007',"
              + " '2001-02-03T04:05:00', '2001-02-03', '04:05:06.789', '2001-02-03T04:05:06.1234567',"
              + " '2001-02-03T04:05:06.78-03:30')");
      copy.setDestinationTableName("copied");
      copy.writeToServer(select.executeQuery("SELECT * FROM original"));
      assertThat(query(target, "SELECT * FROM copied"))
          .hasSize(1)
          .isEqualTo(query(target, "SELECT * FROM original"));
    }
  }

  @Test
  void aWithdrawnBatchLeavesNoRows() throws Exception {
    try (Connection connection = connect(FABRIC.warehouse())) {
      execute(connection, "CREATE TABLE withdrawn (n int)");
      Stream<Object[]> failing =
          IntStream.range(0, 9000)
              .mapToObj(
                  n -> {
                    if (n == 5000) {
                      throw new IllegalStateException("The source failed.");
                    }
                    return new Object[] {n};
                  });
      assertThatThrownBy(
              () -> new Rows(List.of(Rows.INT), failing).copyInto(connection, "withdrawn"))
          .hasRootCauseMessage("The source failed.");
      assertThat(count(connection, "withdrawn")).isZero();
    }
  }

  @Test
  void textOverItsLengthInBytesFailsTheWholeBatch() throws Exception {
    try (Connection connection = connect(FABRIC.warehouse())) {
      execute(connection, "CREATE TABLE narrow (s varchar(3))");
      Stream<Object[]> rows =
          IntStream.range(0, 9000).mapToObj(n -> new Object[] {n == 10 ? "éé" : "abc"});
      Rows source = new Rows(List.of(new Declared(Types.VARCHAR, 3, 0)), rows);
      assertThat(failure(() -> source.copyInto(connection, "narrow")).getErrorCode())
          .isEqualTo(4815);
      assertThat(count(connection, "narrow")).isZero();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {512, 16384})
  void manyRowsCrossPacketsBothWays(int packetSize) throws Exception {
    try (Connection connection = connect(FABRIC.warehouse(), "packetSize=" + packetSize)) {
      execute(connection, "DROP TABLE IF EXISTS many", "CREATE TABLE many (n int)");
      Rows.numbers(20_000).copyInto(connection, "many");
      assertThat(query(connection, "SELECT n FROM many ORDER BY n"))
          .isEqualTo(IntStream.rangeClosed(1, 20_000).mapToObj(Integer::toString).toList());
    }
  }
}
