package io.github.fbcp.local.tds;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fbcp.local.LocalWarehouse;
import io.github.fbcp.local.Profile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CopyParquetTest {
  private static final String PARQUET = "FILE_TYPE = 'PARQUET'";

  @TempDir static Path directory;
  private static Staging stage;

  @BeforeAll
  static void start() throws Exception {
    Path odd = Files.createDirectory(directory.resolve("it's [a] b=1"));
    Path link = Files.createSymbolicLink(directory.resolve("link's [b]"), odd);
    stage = new Staging(LocalWarehouse.builder().directory(link));
    stage.putParquet("two", "SELECT range + 1 AS a, 'x' AS b FROM range(2)");
  }

  @AfterAll
  static void stop() throws Exception {
    stage.close();
  }

  @Test
  void valuesFollowTheTypeTable() throws Exception {
    List<String[]> cases =
        """
        true => bit => 1
        1 => bit => error 15813
        (-32768)::smallint => smallint => -32768
        32768 => smallint => error 13812
        18446744073709551615::ubigint => decimal(20,0) => 18446744073709551615
        -1.999 => decimal(5,2) => -1.99
        99.5 => decimal(3,2) => error 13812
        12 => decimal(38,2) => 12.00
        '-0.0'::double => float => -0.0
        0.1::float => real => 0.1
        'nan'::double => float => error 24762
        'é😀' => varchar(6) => é😀
        'é😀' => varchar(5) => error 13812
        'é' => char(4) => é  .
        '12' => int => error 15813
        '\\x00\\xFF'::blob => varbinary(max) => 00FF
        repeat('x', 16777217) => varchar(max) => error 7119
        DATE '0001-01-01' => date => 0001-01-01
        DATE '10000-01-01' => date => error 24789
        'infinity'::date => date => error 24789
        TIME '23:59:59.999999' => time(2) => 23:59:59.99
        '23:59:59.5+00'::timetz => time(1) => 23:59:59.5
        TIMESTAMPTZ '9999-12-31 23:59:59.999999+00' => datetime2(6) => 9999-12-31 23:59:59.999999
        TIMESTAMPTZ '1969-12-31 23:59:59.9999+00' => datetime2(3) => 1969-12-31 23:59:59.999
        TIMESTAMP '1970-01-01 00:00:01' => datetime2(6) => error 15813
        TIMESTAMP '1970-01-01 00:00:01' => bigint => 1000000
        '2020-01-01'::timestamp_ns => datetime2(6) => error 15813
        '00112233-4455-6677-8899-aabbccddeeff'::uuid => uniqueidentifier => 00112233-4455-6677-8899-AABBCCDDEEFF
        '00112233-4455-6677-8899-aabbccddeeff' => uniqueidentifier => 00112233-4455-6677-8899-AABBCCDDEEFF
        'no' => uniqueidentifier => error 13812
        [{'x': 1}] => varchar(max) => error 15813
        NULL::timestamptz => datetime2(0) => null
        NULL::int => int NOT NULL => error 515
        """
            .lines()
            .map(line -> line.replace("  .", "  ").split(" => "))
            .toList();
    stage.putParquet(
        "values",
        IntStream.range(0, cases.size())
            .mapToObj(i -> cases.get(i)[0] + " AS v" + i)
            .collect(joining(", ", "SELECT ", "")));
    for (int i = 0; i < cases.size(); i++) {
      assertThat(stage.load("v" + i + " " + cases.get(i)[1], "", "values", PARQUET))
          .as(String.join(" => ", cases.get(i)))
          .isEqualTo(cases.get(i)[2]);
    }
  }

  @Test
  void columnsMatchByExactNameAndTheOthersAreSilentlyNull() throws Exception {
    assertThat(stage.load("b char(1), A int", "", "two", PARQUET)).isEqualTo("x|null; x|null");
    assertThat(stage.load("a int, b char(1), c int", "(c DEFAULT 7, a)", "two", PARQUET))
        .isEqualTo("1|null|7; 2|null|7");
  }

  @Test
  void identityValuesNeedTheOption() throws Exception {
    String table = "b char(1), a bigint IDENTITY";
    assertThat(stage.load(table, "", "two", PARQUET)).isEqualTo("error 24813");
    assertThat(stage.load(table, "(b)", "two", PARQUET)).matches("x\\|[0-9]+; x\\|[0-9]+");
    assertThat(stage.load(table, "(a, b)", "two", PARQUET + ", IDENTITY_INSERT = 'ON'"))
        .isEqualTo("x|1; x|2");
  }

  @Test
  void oneBadFileOrARollbackUndoesAll() throws Exception {
    stage.put("bad", "PAR1");
    assertThat(stage.load("a int", "", "two bad", PARQUET)).isEqualTo("error 13822");
    assertThat(stage.load("a int", "", "two", PARQUET + ", MAXERRORS = 1"))
        .isEqualTo("error 46526");

    Jdbc.execute(stage.connection, "BEGIN TRAN; " + stage.statement("", "two two", PARQUET));
    assertThat(Jdbc.count(stage.connection, "t")).isEqualTo(4);
    Jdbc.execute(stage.connection, "ROLLBACK");

    assertThat(Jdbc.count(stage.connection, "t")).isZero();
    assertThat(stage.warehouse.stageFolder().resolveSibling("scratch")).isEmptyDirectory();
  }

  @Test
  void faultsStrikeBeforeAndAfter() throws Exception {
    stage.table("a int");
    String copy = stage.statement("", "two", PARQUET);
    stage.warehouse.inject("transient=24556@before-copy");
    assertThat(Jdbc.failure(() -> Jdbc.execute(stage.warehouse, copy)).getErrorCode())
        .isEqualTo(24556);
    stage.warehouse.inject("cut@after-copy");
    Jdbc.failure(() -> Jdbc.execute(stage.warehouse, "BEGIN TRAN; " + copy));
    assertThat(Jdbc.count(stage.connection, "t")).isZero();

    stage.warehouse.inject("cut@after-copy");
    Jdbc.failure(() -> Jdbc.execute(stage.warehouse, copy));

    assertThat(Jdbc.count(stage.connection, "t")).isEqualTo(2);
  }

  @Test
  void discardingCountsRowsAndChecksTheFooter() throws Exception {
    try (Staging discarding = new Staging(LocalWarehouse.builder().discard(true))) {
      discarding.putParquet("p", "SELECT range AS a, nullif(range, 5) AS b FROM range(1000)");
      discarding.put("c", "h\n\"1\n\"\n2");
      assertThat(discarding.load("a date", "", "p", PARQUET)).isEqualTo("error 15813");
      assertThat(discarding.load("b int NOT NULL", "", "p", PARQUET)).isEqualTo("error 515");
      discarding.table("a int NOT NULL");

      Jdbc.execute(
          discarding.connection,
          discarding.statement("", "p", PARQUET),
          discarding.statement("", "c", "FIRSTROW = 2"));

      assertThat(Jdbc.count(discarding.connection, "t")).isEqualTo(1002);
      assertThat(Jdbc.query(discarding.connection, "SELECT * FROM t")).isEmpty();
    }
  }

  @Test
  void aDamagedPageIsTheFilesFault() throws Exception {
    byte[] bytes = Files.readAllBytes(stage.file("two"));
    Arrays.fill(bytes, 4, 12, (byte) -1);
    Files.write(stage.file("damaged"), bytes);
    assertThat(stage.load("a int", "", "damaged", PARQUET)).isEqualTo("error 13822");
  }

  @Test
  void sqlServerRefusesTheWholeBatch() throws Exception {
    try (Staging server = new Staging(LocalWarehouse.builder().profile(Profile.SQLSERVER))) {
      server.table("a int");
      String batch = "INSERT t VALUES (1); " + server.statement("", "two", PARQUET);
      assertThat(Jdbc.failure(() -> Jdbc.execute(server.connection, batch)).getMessage())
          .isEqualTo("Incorrect syntax near the keyword 'INTO'.");
      assertThat(Jdbc.count(server.connection, "t")).isZero();
    }
  }
}
