package io.github.fbcp.local.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fbcp.local.Profile;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Java computes constants, and DuckDB computes some of the same for columns. They must agree. */
class TwoWaysTest {
  private static final List<String> NUMBERS =
      List.of(
          "tinyint",
          "int",
          "bigint",
          "money",
          "decimal(4,4)",
          "decimal(9,2)",
          "decimal(17,0)",
          "decimal(18,9)",
          "decimal(38,10)",
          "real");

  private final Random random = new Random(7);

  @Test
  void arithmeticAndConversionsAgree() throws IOException {
    int computed = 0;
    try (Database database = Client.open(Profile.SQLSERVER);
        Client client = new Client(database)) {
      for (int i = 0; i < 300; i++) {
        String a = number();
        String b = number();
        String formula =
            i % 4 == 3 ? "CAST(a AS " + type() + ")" : "a " + "+-*".charAt(i % 4) + " b";
        String declare = "DECLARE @a " + a + ", @b " + b + " SELECT ";
        String inJava = client.ask(declare + formula.replaceAll("\\b([ab])\\b", "@$1"));
        String inDuck = client.ask(declare + formula + " FROM (SELECT @a AS a, @b AS b) t");

        assertThat(inDuck).as(declare + formula).isEqualTo(inJava);
        computed += client.errors.isEmpty() ? 1 : 0;
      }
    }
    assertThat(computed).isBetween(150, 299);
  }

  /** A type and a value that is often near its limit. */
  private String number() {
    String type = type();
    String digits =
        switch (type) {
          case "tinyint" -> String.valueOf(random.nextInt(256));
          case "int", "real" -> String.valueOf(random.nextInt());
          case "bigint" -> String.valueOf(random.nextLong());
          case "decimal(4,4)" -> "-0.9999";
          case "decimal(9,2)" -> "9999999.99";
          case "decimal(17,0)" -> "9".repeat(17);
          default -> BigDecimal.valueOf(random.nextLong() / 10, 9).toPlainString();
        };
    return type + " = " + digits;
  }

  private String type() {
    return NUMBERS.get(random.nextInt(NUMBERS.size()));
  }
}
