package io.github.fbcp.internal.source.jdbc;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fbcp.TestPostgres;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Binary COPY and the driver's result set must both give what is written here. */
class PostgresValuesTest {
  @RegisterExtension static final TestPostgres postgres = new TestPostgres();

  @BeforeAll
  static void makeTypes() throws SQLException {
    postgres.execute(
        """
        CREATE TYPE mood AS ENUM ('sad', 'glad');
        CREATE TYPE pair AS (a int, b text);
        CREATE DOMAIN price AS numeric(6,2)""");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          bool          | true                       | bit           | true
          int2          | -32768                     | smallint      | -32768
          int4          | -2147483648                | int           | -2147483648
          int8          | 9223372036854775807        | bigint        | 9223372036854775807
          oid           | 4294967295                 | bigint        | 4294967295
          numeric(10,2) | -0.5                       | decimal(10,2) | -0.50
          numeric(10,2) | 0                          | decimal(10,2) | 0.00
          numeric(10,2) | NaN                        | decimal(10,2) | NaN
          numeric(3,-2) | 12300                      | decimal(0,0)  | 12300
          numeric(2,4)  | 0.0012                     | decimal(0,0)  | 0.0012
          numeric       | -Infinity                  | decimal(0,0)  | -Infinity
          numeric       | Infinity                   | decimal(0,0)  | Infinity
          numeric       | 1e30                       | decimal(0,0)  | 1000000000000000000000000000000
          numeric       | -1234567890123456789012345678.0123456789 | decimal(0,0) | -1234567890123456789012345678.0123456789
          price         | 12.3                       | decimal(6,2)  | 12.30
          money         | -92233720368547758.08      | decimal(0,0)  | -92233720368547758.08
          money         | 1234.5                     | decimal(0,0)  | 1234.50
          float4        | 0.1                        | real          | 0.1
          float4        | NaN                        | real          | NaN
          float8        | 0.30000000000000004        | float         | 0.30000000000000004
          float8        | -0                         | float         | -0.0
          date          | 1066-10-14                 | date          | 1066-10-14
          date          | 1582-10-10                 | date          | 1582-10-10
          date          | 0044-03-15 BC              | date          | -0043-03-15
          date          | infinity                   | date          | infinity
          time          | 10:15:00.05                | time(6)       | 10:15:00.05
          time(0)       | 24:00                      | time(0)       | 24:00:00
          timetz        | 10:15:00.000001+05:30      | time(6)       | 10:15:00.000001+05:30
          timetz        | 24:00-03                   | time(6)       | 24:00:00
          timestamp     | 2024-10-06 02:15           | datetime2(6)  | 2024-10-06 02:15:00
          timestamp(3)  | 1582-10-10 23:59:59.999    | datetime2(3)  | 1582-10-10 23:59:59.999
          timestamp     | 0001-01-01 00:00:00.000001 | datetime2(6)  | 0001-01-01 00:00:00.000001
          timestamp     | -infinity                  | datetime2(6)  | -infinity
          timestamptz   | 2024-04-07 01:45+10:30     | datetime2(6)  | 2024-04-06 15:15:00+00:00
          timestamptz   | 1066-10-14 09:00Z          | datetime2(6)  | 1066-10-14 09:00:00+00:00
          timestamptz   | infinity                   | datetime2(6)  | infinity
          interval      | 1 year 2 days 03:00        | nvarchar(0)   | 1 year 2 days 03:00:00
          text          | ` é😀 `                     | nvarchar(0)   | ` é😀 `
          varchar(5)    | ``                         | nvarchar(10)  | ``
          char(3)       | a                          | nvarchar(6)   | `a  `
          bytea         | \\x00ff                    | varbinary(0)  | 00FF
          bit(1)        | 1                          | nvarchar(2)   | 1
          bit(4)        | 0101                       | nvarchar(8)   | 0101
          varbit        | 001                        | nvarchar(0)   | 001
          json          | {"a":  1.10}               | nvarchar(0)   | {"a":  1.10}
          jsonb         | {"a":1.10}                 | nvarchar(0)   | {"a": 1.10}
          xml           | <a>é</a>                   | nvarchar(0)   | <a>é</a>
          inet          | 192.0.2.1                  | nvarchar(0)   | 192.0.2.1
          int4range     | [1,5)                      | nvarchar(0)   | [1,5)
          point         | (1,2)                      | nvarchar(0)   | (1,2)
          mood          | glad                       | nvarchar(0)   | glad
          pair          | (,)                        | nvarchar(0)   | (,)
          int[]         | {{1,NULL},{3,4}}           | nvarchar(0)   | [[1,null],[3,4]]
          int[]         | {}                         | nvarchar(0)   | []
          text[]        | {"a\\"b",NULL,"NULL"}      | nvarchar(0)   | ["a\\"b",null,"NULL"]
          numeric[]     | {1.10,NaN}                 | nvarchar(0)   | [1.10,"NaN"]
          date[]        | {1582-10-10}               | nvarchar(0)   | ["1582-10-10"]
          jsonb[]       | {"[1]",true}               | nvarchar(0)   | [[1],true]
          uuid | a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11 | uniqueidentifier | A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11
          """)
  void givesEachTypeExactly(String type, String literal, String nearest, String value)
      throws SQLException {
    String query = "SELECT '%s'::%s UNION ALL SELECT NULL::%2$s".formatted(literal, type);
    for (Printed printed : List.of(copied(query), fetched(query))) {
      assertThat(printed.rows()).containsExactly(value, "NULL");
      assertThat(printed.type()).isEqualTo(nearest);
    }
  }

  @Test
  void decodesNumericsAsTheServerPrintsThem() {
    Random random = new Random(1);
    String numbers = Stream.generate(() -> randomNumber(random)).limit(5000).collect(joining(","));
    Printed printed =
        copied("SELECT n, n::text FROM unnest('{" + numbers + ",9e131071}'::numeric[]) n");
    assertThat(printed.rows())
        .hasSize(5001)
        .map(row -> row.split("\\|", -1))
        .allSatisfy(cells -> assertThat(cells[0]).isEqualTo(cells[1]));
  }

  private static String randomNumber(Random random) {
    BigInteger digits = new BigInteger(random.nextInt(random.nextBoolean() ? 64 : 140), random);
    BigDecimal value = new BigDecimal(digits, random.nextInt(-12, 30));
    return value.setScale(value.scale() + random.nextInt(8)).multiply(sign(random)).toPlainString();
  }

  private static BigDecimal sign(Random random) {
    return BigDecimal.valueOf(random.nextBoolean() ? 1 : -1);
  }

  @Test
  void refusesAValuePastTheLimit() throws SQLException {
    String query = "SELECT repeat('é', 8388609), convert_to(repeat('x', 16777217), 'UTF8'), 7";
    String refused = "refused: a field is longer than the limit of 16 MB|";
    assertThat(copied(query).rows()).containsExactly(refused + refused + "7");
    assertThat(fetched(query).rows()).containsExactly(refused + refused + "7");
  }

  @Test
  void runsAQueryInUtcWhateverTheJvmZone() {
    assertThat(copied("SELECT '2024-01-01 20:00Z'::timestamptz::date").rows())
        .containsExactly("2024-01-01");
  }

  private static Printed copied(String query) {
    return Printed.of(Printed.part(postgres.url(), Selection.query(query)));
  }

  private static Printed fetched(String query) throws SQLException {
    try (Connection connection = postgres.connect();
        ResultSet rows = connection.createStatement().executeQuery(query)) {
      return Printed.of(CursorPart.of(rows));
    }
  }
}
