package io.github.fbcp;

import static io.github.fbcp.TextLoads.csv;
import static io.github.fbcp.TextLoads.refusal;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fbcp.local.Profile;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The types that {@code --create} chooses. */
class CreateTableTest {
  @RegisterExtension static final TestWarehouse FABRIC = TestWarehouse.of(Profile.FABRIC);
  @RegisterExtension static final TestWarehouse SQL_SERVER = TestWarehouse.of(Profile.SQLSERVER);

  /**
   * Two values, their type on Fabric, and their type on SQL Server if it differs by more than an n.
   */
  private static final String CASES =
      """
      1 | -9223372036854775808 | bigint
      1 | 9223372036854775808 | decimal(38,0)
      1 | 123456789012345678901234567890123456789 | varchar(100)
      1 | 00501 | varchar(50)
      1 | +4930123 | varchar(50)
      1 | 12E3 | varchar(50)
      1 | 555 123 456 | varchar(50)
      1 | 192.168.100.200 | varchar(50)
      1 | 20241101 | bigint
      29.9 | 3 | decimal(18,2)
      1,234.5 | 1,234 | decimal(18,2)
      29,99 | 1,234 | decimal(18,3)
      29,99 | 29.99 | varchar(50)
      1.5 | 1,234 | decimal(18,2)
      12 | 1,234,567 | bigint
      104 | 101,102,103 | varchar(50)
      0.30000000000000004 | 1 | decimal(38,17)
      0.30000000000000004 | 1.5e-30 | float
      19.99 | 1.5e3 | decimal(18,2)
      1.0000000000000001 | 1.5e-9 | decimal(38,16)
      9007199254740993 | 1.5e-30 | varchar(50)
      1.5 | 1.5e999 | varchar(50)
      true | FALSE | bit
      Y | N | varchar(50)
      2024-11-01 | 1 Nov 2024 | date
      2024-11-01 | 2024-02-30 | varchar(50)
      14/04/2024 | 04/14/2024 | varchar(50)
      14/04/24 | 15/04/24 | varchar(50)
      2024-11-01 | 2024-11-01 10:15 | datetime2(6)
      2024-11-01 | 2024-11-01 10:15:00.1234567 | varchar(100) | datetime2(7)
      2024-11-01T10:15Z | 2024-11-01T10:15+05:30 | datetime2(6) | datetimeoffset(6)
      2024-11-01T10:15Z | 2024-11-01T10:15 | varchar(50)
      2024-11-01T10:15Z | 0001-01-01T00:00+01:00 | varchar(50)
      2024-11-01T10:15Z | 2024-11-01T10:15+15:00 | varchar(50)
      10:15 | 23:59:59.5 | time(6)
      10:15 | 25:00 | varchar(50)
      6F9619FF-8B86-D011-B42D-00C04FC964FF | 6f9619ff-8b86-d011-b42d-00c04fc964ff | uniqueidentifier
      a | ああああああああああああああああああああ | varchar(255) | nvarchar(50)
      """;

  @TempDir Path folder;

  private static String line(int columns, IntFunction<String> field) {
    return IntStream.range(0, columns).mapToObj(field).collect(joining("\t", "", "\n"));
  }

  private static String create(TestWarehouse server, Source source, UnaryOperator<Load> options) {
    String table = server.newName();
    options.apply(server.load(source).into(table).create()).run();
    return table;
  }

  @Test
  void eachColumnGetsATypeThatHoldsItsValuesUnchanged() {
    List<String[]> cases = CASES.lines().map(line -> line.split(" \\| ", -1)).toList();
    int width = cases.size();
    Source source =
        csv(
            folder,
            line(width, i -> "c" + i)
                + line(width, i -> cases.get(i)[0])
                + line(width, i -> cases.get(i)[1]));
    List<String> onFabric = FABRIC.columns(create(FABRIC, source, load -> load));
    List<String> onSqlServer = SQL_SERVER.columns(create(SQL_SERVER, source, load -> load));

    SoftAssertions each = new SoftAssertions();
    for (int i = 0; i < width; i++) {
      String[] known = cases.get(i);
      String other = known.length > 3 ? known[3] : known[2].replace("varchar", "nvarchar");
      each.assertThat(onFabric.get(i)).as(known[1]).isEqualTo("c" + i + " " + known[2]);
      each.assertThat(onSqlServer.get(i)).as(known[1]).isEqualTo("c" + i + " " + other);
    }
    each.assertAll();
  }

  @Test
  void listsOfNumbersStayTextAndAmountsDoNot() {
    Source source =
        csv(
            folder,
"""
few,pairs,ids,money,padded,weight
2,"1,2",10,"29,99",7,1.234
"2,2","3,4",11,"149,50",8,2.345
3,"5,6","12,13",5,"9,05",3.5
""");

    assertThat(FABRIC.rows("SELECT * FROM " + create(FABRIC, source, load -> load)))
        .containsExactly(
            "2|1,2|10|29.99|7.00|1.234",
            "2,2|3,4|11|149.50|8.00|2.345",
            "3|5,6|12,13|5.00|9.05|3.500");
  }

  @Test
  void aShortListCastsNoDoubtOnAnotherColumnsPoint() {
    String table = create(FABRIC, csv(folder, "a,b\n\"1,2\",1.234"), load -> load);

    assertThat(FABRIC.rows("SELECT * FROM " + table)).containsExactly("1,2|1.234");
  }

  @Test
  void aLoneColumnWithDecimalCommasIsToldItsDelimiter() {
    Load load = FABRIC.load(csv(folder, "v\n1,5\n2,5")).into(FABRIC.newName()).create();

    assertThat(refusal(load)).hasMessageContaining("--delimiter ';'");
  }

  @Test
  void betweenSemicolonsOneDecimalCommaIsProof() {
    String table = create(FABRIC, csv(folder, "a;b\n1;2\n2;3\n3;2,2"), load -> load);

    assertThat(FABRIC.columns(table)).containsExactly("a bigint", "b decimal(18,2)");
  }

  @Test
  void anyMixtureOfNumbersIsReadBackAsTheSameNumbers() {
    Random random = new Random(38);
    int width = 300;
    List<List<String>> rows = new ArrayList<>();
    for (int row = 0; row < 3; row++) {
      rows.add(IntStream.range(0, width).mapToObj(i -> anyNumber(random)).toList());
    }
    String text =
        line(width + 1, i -> "c" + i)
            + IntStream.range(0, 3)
                .mapToObj(row -> String.join("\t", rows.get(row)) + "\t" + row + "\n")
                .collect(joining());

    List<List<String>> stored =
        FABRIC.cells(
            "SELECT * FROM "
                + create(FABRIC, csv(folder, text), load -> load)
                + " ORDER BY c"
                + width);

    for (int row = 0; row < 3; row++) {
      for (int i = 0; i < width; i++) {
        BigDecimal written = new BigDecimal(rows.get(row).get(i));
        String read = stored.get(row).get(i);
        if (new BigDecimal(read).compareTo(written) != 0) {
          // A float has many spellings, and prints in the shortest.
          assertThat(
                  new BigDecimal(Double.parseDouble(read))
                      .round(new MathContext(written.precision())))
              .isEqualByComparingTo(written);
        }
      }
    }
  }

  private static String anyNumber(Random random) {
    String digits = Long.toString(random.nextLong() >> random.nextInt(64));
    return switch (random.nextInt(4)) {
      case 0 -> digits;
      case 1 -> new BigDecimal(digits).movePointLeft(random.nextInt(25)).toPlainString();
      case 2 -> digits + ".5e" + random.nextInt(-30, 30);
      default -> Double.toString(random.nextGaussian() * Math.pow(10, random.nextInt(-9, 9)));
    };
  }

  @Test
  void aFileIsNotFailedByItsOwnLastRow() {
    String early = "1,2,2024-11-01,a," + "x".repeat(300) + "\n";
    Source source =
        csv(
            folder,
            "a,b,c,d,e\n" + early.repeat(20_000) + "00501,0.125,soon," + "é".repeat(4001) + ",x\n");

    String table = create(FABRIC, source, load -> load);

    assertThat(FABRIC.columns(table))
        .containsExactly(
            "a varchar(50)",
            "b decimal(18,3)",
            "c varchar(50)",
            "d varchar(max)",
            "e varchar(1000)");
    assertThat(FABRIC.rows("SELECT a, b, c, LEN(d) FROM " + table + " WHERE e = 'x'"))
        .containsExactly("00501|0.125|soon|4001");
  }

  @Test
  void optionsShapeTheNewTable() {
    Source source = csv(folder, "id,at,note\n1,2024-11-01 10:15:00.1234567,NA\n2,,7\n");

    assertThat(FABRIC.columns(create(FABRIC, source, Load::allVarchar)))
        .containsExactly("id varchar(50)", "at varchar(100)", "note varchar(50)");
    assertThat(FABRIC.columns(create(FABRIC, source, load -> load.varcharLength(30))))
        .containsExactly("id bigint", "at varchar(30)", "note varchar(30)");
    assertThat(
            FABRIC.columns(
                create(FABRIC, source, load -> load.round().nullText("NA").clusterBy("ID"))))
        .containsExactly("id bigint", "at datetime2(6)", "note bigint");
    assertThat(
            FABRIC.columns(
                create(
                    FABRIC, source, load -> load.map("key", "id").ignore("at").varcharLength(-1))))
        .containsExactly("key bigint", "note varchar(max)");
    assertThat(
            FABRIC.columns(
                create(FABRIC, csv(folder, "1,1.234\n").noHeader(), load -> load.decimalMark(','))))
        .containsExactly("column1 bigint", "column2 bigint");
    assertThat(FABRIC.columns(create(FABRIC, csv(folder, "a,b\n"), load -> load)))
        .containsExactly("a varchar(255)", "b varchar(255)");
  }

  @Test
  void aRefusedLoadLeavesNoTable() {
    Source source = csv(folder, "id,note\n1,abc\n");
    String table = FABRIC.newName();

    assertThat(refusal(FABRIC.load(source).into(table).create().ignore("nte")))
        .hasMessageContaining("--ignore names \"nte\"");
    assertThat(refusal(FABRIC.load(source).into(table).create().clusterBy("day")))
        .hasMessageContaining("--cluster-by names \"day\"");
    assertThat(refusal(FABRIC.load(source).into(table).create().varcharLength(2)))
        .hasMessageContaining("varchar(2) holds 2");
    assertThat(refusal(SQL_SERVER.load(source).into(table).create().clusterBy("id")))
        .hasMessageContaining("is for Fabric");
    assertThat(FABRIC.exists(table)).isFalse();
  }

  @Test
  void typesThatFabricLacksBecomeOnesThatHoldTheSameValues() throws SQLException {
    String from =
        SQL_SERVER.table(
            "a tinyint, b money, c datetime, d datetimeoffset(3), e nvarchar(100), f nchar(2), g binary(2)");
    SQL_SERVER.sql(
        "INSERT INTO "
            + from
            + " VALUES (200, 1.5, '2024-11-01 10:15:00.997', '2024-11-01 12:00:00 +09:00', REPLICATE(N'é', 100), N'é', 0xFF00)");

    String table = copy(from, load -> load);
    String allText = copy(from, Load::allVarchar);

    assertThat(FABRIC.columns(table))
        .containsExactly(
            "a smallint",
            "b decimal(19,4)",
            "c datetime2(3)",
            "d datetime2(3)",
            "e varchar(300)",
            "f varchar(6)",
            "g varbinary(2)");
    assertThat(FABRIC.rows("SELECT * FROM " + table))
        .containsExactly(
            "200|1.5000|2024-11-01 10:15:00.997|2024-11-01 03:00:00|"
                + "é".repeat(100)
                + "|é |FF00");
    assertThat(FABRIC.rows("SELECT a, d, g FROM " + allText))
        .containsExactly("200|2024-11-01 12:00:00+09:00|FF00");
  }

  private static String copy(String from, UnaryOperator<Load> options) throws SQLException {
    try (Connection connection = SQL_SERVER.warehouse().connect();
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery("SELECT * FROM " + from)) {
      return create(FABRIC, Source.of(rows), options);
    }
  }
}
