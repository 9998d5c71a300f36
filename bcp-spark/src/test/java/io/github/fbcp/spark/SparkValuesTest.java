package io.github.fbcp.spark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.github.fbcp.local.LocalWarehouse;
import io.github.fbcp.local.Profile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What Spark's values and columns become, in a session zone that is not the JVM's, nor UTC. */
@Tag("slow")
class SparkValuesTest {
  private static final SparkSession SPARK = TestSpark.shared();

  @RegisterExtension static final TestTarget DB = new TestTarget(LocalWarehouse.builder());

  @RegisterExtension
  static final TestTarget SQL_SERVER =
      new TestTarget(LocalWarehouse.builder().profile(Profile.SQLSERVER));

  /** An expression, the column that is made for it, and what that then holds. */
  private static final String CASES =
      """
      true | bit | 1
      -128Y | smallint | -128
      -32768S | smallint | -32768
      2147483647 | int | 2147483647
      -9223372036854775808L | bigint | -9223372036854775808
      0.1F | real | 0.1
      0.1D | float | 0.1
      CAST(-1.5 AS decimal(10,4)) | decimal | -1.5000
      CAST(-1.5 AS decimal(38,18)) | decimal | -1.500000000000000000
      -99999999999999999999999999999999999999BD | decimal | -99999999999999999999999999999999999999
      0.12345678901234567890123456789012345678BD | decimal | 0.12345678901234567890123456789012345678
      CAST(0.0000001 AS decimal(38,25)) | decimal | 1.000000000000000000E-7
      'é😀 NULL' | varchar | é😀 NULL
      'a' COLLATE UTF8_LCASE | varchar | a
      X'00FF10' | varbinary | 00FF10
      DATE'0001-01-01' | date | 0001-01-01
      DATE'1582-10-10' | date | 1582-10-10
      TIMESTAMP'2024-06-01 12:00:00.123456Z' | datetime2 | 2024-06-01T12:00:00.123456
      TIMESTAMP'2024-06-01 12:00:00' | datetime2 | 2024-06-01T03:00
      TIMESTAMP'1066-10-14 09:00:00.000001Z' | datetime2 | 1066-10-14T09:00:00.000001
      TIMESTAMP_NTZ'2024-10-06 02:15:00' | datetime2 | 2024-10-06T02:15
      TIMESTAMP_NTZ'9999-12-31 23:59:59.999999' | datetime2 | 9999-12-31T23:59:59.999999
      INTERVAL '-1-2' YEAR TO MONTH | varchar | P-1Y-2M
      INTERVAL '1 02:03:04.000005' DAY TO SECOND | varchar | PT26H3M4.000005S
      array(1.50, NULL) | varchar | [1.50,null]
      map(DATE'1066-10-14', array('"😀')) | varchar | {"1066-10-14":["\\"😀"]}
      named_struct('a', X'AB', 'b', TIMESTAMP'2024-06-01 12:00:00Z') | varchar | {"a":"AB","b":"2024-06-01 12:00:00+00:00"}
      array(parse_json('{"a": [1, "b"]}')) | varchar | [{"a":[1,"b"]}]
      NULL | varchar | null
      """;

  @ParameterizedTest
  @ValueSource(strings = {"0", "16MB"})
  void everyTypeArrivesExactly(String gatherBelow) {
    List<String[]> cases = CASES.lines().map(line -> line.split(" \\| ", -1)).toList();
    String columns =
        IntStream.range(0, cases.size())
            .mapToObj(i -> "IF(id = 0, " + cases.get(i)[0] + ", NULL) AS c" + i)
            .collect(joining(", "));
    String table = DB.newName();

    write(DB, table, "SELECT id, " + columns + " FROM range(0, 2, 1, 1)")
        .option("create", true)
        .option("gather-below", gatherBelow)
        .save();

    assertThat(DB.rows("SELECT * FROM " + table + " ORDER BY id"))
        .containsExactly(
            cases.stream().map(each -> each[2]).collect(joining("|", "0|", "")),
            "1" + "|null".repeat(cases.size()));
    assertThat(
            DB.rows(
                "SELECT TYPE_NAME(user_type_id) FROM sys.columns WHERE name <> 'id' AND object_id = OBJECT_ID('%s') ORDER BY column_id"
                    .formatted(table)))
        .isEqualTo(cases.stream().map(each -> each[1]).toList());
  }

  /** Runs with a later Spark, such as {@code -Dquick -Dspark.version=4.3.0}. */
  @Test
  void timesOfDayArriveExactly() {
    assumeFalse(SPARK.version().startsWith("4.0."), "TIME came with Spark 4.1");
    SPARK.conf().set("spark.sql.timeType.enabled", true);
    String table = DB.newName();

    write(DB, table, "SELECT TIME'23:59:59.000001' AS t").option("create", true).save();

    assertThat(DB.rows("SELECT CAST(t AS varchar(20)) FROM " + table))
        .containsExactly("23:59:59.000001");
  }

  @Test
  void columnsAreMatchedByNameAndShapedByTheOptions() {
    String table =
        SQL_SERVER.table(
            "n int IDENTITY, price decimal(5,2), order_day date, who varchar(9) COLLATE Latin1_General_CI_AS, at datetimeoffset(0), origin nvarchar(9)");
    String query =
        "SELECT 'é' AS name, 1.005 AS Price, 1 AS extra, '03.04.24' AS orderDay, TIMESTAMP'2024-06-01 12:00:00' AS at";

    write(SQL_SERVER, table, query)
        .option("map", "who=name")
        .option("ignore", "extra")
        .option("round", "price")
        .option("date-format", "order_day=dd.MM.yy")
        .option("set", "\"origin=a,b\"")
        .option("gather-below", 0)
        .save();

    assertThat(SQL_SERVER.rows("SELECT * FROM " + table))
        .containsExactly("1|1.01|2024-04-03|é|2024-06-01 03:00:00 +00:00|a,b");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          int          | 1.9 AS v                   | partition 0:1: column v: "1.9"
          float        | double('NaN') AS v         | column v: "NaN"
          varchar(9)   | CAST(X'FF' AS string) AS v | not valid text
          date         | DATE'+10000-01-01' AS v    | column v: "+10000-01-01"
          int          | 1 AS v, 2 AS w             | --extra-columns
          int          | 1 AS v, 2 AS v             | columns match v: v (#1), v (#2)
          datetime2(6) | timestamp_micros(9223372036854775807L) AS v  | column v
          datetime2(6) | timestamp_micros(-9223372036854775808L) AS v | column v
          date         | date_from_unix_date(2147483647) AS v | column v
          """)
  void whatWouldNotArriveExactlyIsRefused(String type, String columns, String message) {
    String table = DB.table("v " + type);

    assertThatThrownBy(write(DB, table, "SELECT " + columns)::save).hasMessageContaining(message);
    assertThat(DB.rows("SELECT * FROM " + table)).isEmpty();
  }

  @Test
  void badRowsAreSetAsideOnTheDriver(@TempDir Path folder) throws IOException {
    String table = DB.table("id smallint");

    write(DB, table, "SELECT id * 20000 AS id FROM range(0, 4, 1, 4)")
        .option("max-errors", 2)
        .option("rejects", folder.resolve("bad.csv").toString())
        .save();

    assertThat(DB.rows("SELECT id FROM " + table + " ORDER BY id")).containsExactly("0", "20000");
    assertThat(Files.readAllLines(folder.resolve("bad.csv")))
        .containsExactly("\"id\"", "\"40000\"", "\"60000\"");
  }

  private static DataFrameWriter<Row> write(TestTarget target, String table, String query) {
    return SPARK.sql(query).write().format("fbcp").options(target.options(table)).mode("append");
  }
}
