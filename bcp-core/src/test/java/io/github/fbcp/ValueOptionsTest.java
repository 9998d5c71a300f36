package io.github.fbcp;

import static io.github.fbcp.TextLoads.csv;
import static io.github.fbcp.TextLoads.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fbcp.local.Profile;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The rules for values that span a column or a whole load. */
class ValueOptionsTest {
  @RegisterExtension static final TestWarehouse SERVER = TestWarehouse.of(Profile.FABRIC);

  /** Enough padded rows for several splits. */
  private static final int MANY = 20_000;

  private static final String PADDING = ";" + "x".repeat(300) + "\n";

  @TempDir Path folder;

  private Load load(String text, String table) {
    return SERVER.load(csv(folder, text)).into(table);
  }

  private Load large(String many, String last, String table) {
    return load("day;price;padding\n" + (many + PADDING).repeat(MANY) + last + PADDING, table)
        .ignore("padding");
  }

  @Test
  void lossesNeedLeaveAndAreCountedByColumn() {
    String table = SERVER.table("price decimal(10,2), at datetime2(0), note varchar(3)");
    String rows =
        "price,at,note\n123.456,2024-11-01 10:15:00.9,abcd\n1.5,2024-11-01,ab\n-0.005,,\n";

    FbcpException first = refusal(load(rows, table));
    assertThat(first.line()).hasValue(2);
    assertThat(first.column()).hasValue("price");
    assertThat(first.value()).hasValue("123.456");
    assertThat(refusal(load(rows, table).round("PRICE")).column()).hasValue("at");
    assertThat(refusal(load(rows, table).round().truncate()).column()).hasValue("note");
    assertThat(refusal(load(rows, table).round("cost")))
        .hasMessageContaining("--round names \"cost\"");
    LoadResult result = load(rows, table).round().truncate("at").truncate("note").run();

    assertThat(result.rounded()).isEqualTo(Map.of("price", 2L));
    assertThat(result.truncated()).isEqualTo(Map.of("at", 1L, "note", 1L));
    assertThat(SERVER.rows("SELECT * FROM " + table))
        .containsExactlyInAnyOrder(
            "123.46|2024-11-01 10:15:00|abc", "1.50|2024-11-01 00:00:00|ab", "-0.01|NULL|NULL");
  }

  @Test
  void bareEmptyIsNullAndQuotedEmptyIsEmpty() {
    String table = SERVER.table("n int, s varchar(9)");

    load("n,s\n1,\n\"\",\"\"\n3,NA\n4,NULL\nNA,\"NA\"\n", table).nullText("NA").run();

    assertThat(SERVER.rows("SELECT n, '<' + s + '>' FROM " + table))
        .containsExactlyInAnyOrder("1|NULL", "NULL|<>", "3|NULL", "4|<NULL>", "NULL|<NA>");
  }

  @Test
  void aPointThatMakesACommaGroupIsInTheSummary() {
    String table = SERVER.table("day date, price decimal(18,3)");

    LoadResult result = large("2026-04-02;1.5", "2026-04-14;1,234", table).run();

    assertThat(SERVER.rows("SELECT MAX(price) FROM " + table)).containsExactly("1234.000");
    assertThat(String.join("\n", result.notices())).contains("\"1.5\" shows (--decimal-mark .)");
  }

  @Test
  void theLastRowOfALargeFileSettlesEveryEarlierOne() {
    for (String table :
        new String[] {SERVER.table("day date, price decimal(18,3)"), SERVER.newName()}) {
      LoadResult result = large("02.04.2026;1,234", "14.04.2026;29,99", table).create().run();

      assertThat(SERVER.rows("SELECT day, price, COUNT(*) FROM " + table + " GROUP BY day, price"))
          .containsExactlyInAnyOrder("2026-04-02|1.234|" + MANY, "2026-04-14|29.990|1");
      assertThat(String.join("\n", result.notices()))
          .contains(
              "\"14.04.2026\" shows (--date-order dmy)", "\"29,99\" shows (--decimal-mark ,)");
    }
  }

  @Test
  void aLateContradictionIsAnErrorAtItsOwnLine() {
    String table = SERVER.table("day date, price decimal(18,3)");

    FbcpException order = refusal(large("14.04.2026;29,99", "04.14.2026;29,99", table));
    FbcpException mark = refusal(large("14.04.2026;29,99", "14.04.2026;29.99", table));

    assertThat(order)
        .hasMessageContaining(":" + (MANY + 2) + ": column day")
        .hasMessageContaining("--date-order");
    assertThat(mark)
        .hasMessageContaining(":" + (MANY + 2) + ": column price")
        .hasMessageContaining("--decimal-mark");
    assertThat(SERVER.count(table)).isZero();
  }

  @Test
  void withoutProofInTheColumnItselfAnOptionMustChoose() {
    String rows = "a;b;c;d\n14.04.2026;02.04.2026;29,99;1.234\n";
    for (String table :
        new String[] {SERVER.table("a date, b date, c decimal(9,2), d int"), SERVER.newName()}) {
      FbcpException order = refusal(load(rows, table).create());
      FbcpException mark = refusal(load(rows, table).create().dateOrder(DateOrder.DMY));
      load(rows, table).create().dateOrder(DateOrder.DMY).decimalMark(',').run();

      assertThat(order.code()).isEqualTo(ErrorCode.AMBIGUOUS);
      assertThat(order).hasMessageContaining(":2: column b").hasMessageContaining("--date-order");
      assertThat(mark).hasMessageContaining(":2: column d").hasMessageContaining("--decimal-mark");
      assertThat(SERVER.rows("SELECT * FROM " + table))
          .containsExactly("2026-04-14|2026-04-02|29.99|1234");
    }
  }

  @Test
  void aDateFormatIsNeverPassedOver() {
    String table = SERVER.newName();
    String rows = "Day,at\n02/04/26,1730456100123\n";

    assertThat(refusal(load(rows, table).create().dateFormat("day", "dd.MM.yy")))
        .hasMessageContaining("format dd.MM.yy");
    assertThat(
            refusal(
                load(rows, SERVER.table("Day varchar(9), at bigint"))
                    .dateFormat("day", "dd/MM/yy")))
        .hasMessageContaining("holds no dates");
    load(rows, table).create().dateFormat("day", "dd/MM/yy").dateFormat("at", "epoch-millis").run();

    assertThat(SERVER.columns(table)).containsExactly("Day date", "at datetime2(6)");
    assertThat(SERVER.rows("SELECT * FROM " + table))
        .containsExactly("2026-04-02|2024-11-01 10:15:00.123");
  }
}
