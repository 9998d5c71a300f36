package io.github.fbcp.internal.convert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fbcp.internal.source.Cell;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The number readers against BigDecimal, Double and Float. */
class NumbersTest {
  private final Random random = new Random(20_241_101);

  private String from(String alphabet, int length) {
    StringBuilder text = new StringBuilder();
    random.ints(length, 0, alphabet.length()).forEach(i -> text.append(alphabet.charAt(i)));
    return text.toString();
  }

  private String digits(int length) {
    return from(random.nextInt(4) == 0 ? "09" : "0123456789", length);
  }

  @ParameterizedTest
  @ValueSource(chars = {'.', ','})
  void plainNumbersOfEveryLengthAreReadAsBigDecimalReadsThem(char mark) {
    PlainNumber number = new PlainNumber();
    for (int i = 0; i < 40_000; i++) {
      StringBuilder text =
          new StringBuilder(random.nextBoolean() ? "-" : "").append(digits(i % 42));
      for (int extra = random.nextInt(3); extra > 0; extra--) {
        String inserted = random.nextInt(3) > 0 ? "" + mark : from(".,/:- e+é\0º", 1);
        text.insert(random.nextInt(text.length() + 1), inserted);
      }
      String written = text.toString();
      Cell cell = Conversion.amongDigits(written, random);
      boolean plain = written.matches("-?\\d*[" + mark + "]?\\d*") && i % 42 >= 1 && i % 42 <= 38;

      assertThat(number.parse(cell.bytes, cell.start, cell.end, mark)).as(written).isEqualTo(plain);
      if (plain) {
        BigInteger magnitude =
            BigInteger.valueOf(number.high)
                .shiftLeft(64)
                .add(new BigInteger(Long.toUnsignedString(number.low)));
        assertThat(
                new BigDecimal(number.negative ? magnitude.negate() : magnitude, number.fraction))
            .isEqualTo(new BigDecimal(written.replace(mark, '.')));
      }
    }
  }

  @Test
  void aPlainNumberNextToAHalfwayPointGoesToTheNearestDouble() {
    PlainNumber number = new PlainNumber();
    int quick = 0;
    for (int i = 0; i < 30_000; i++) {
      // Every fourth lies at a power of two, where the steps change size.
      double below = Math.scalb(i % 4 == 0 ? 1 : 1 + random.nextDouble(), random.nextInt(-8, 64));
      below = random.nextBoolean() ? below : Math.nextDown(below);
      BigDecimal halfway = new BigDecimal(below).add(new BigDecimal(Math.ulp(below) / 2));
      RoundingMode side = random.nextBoolean() ? RoundingMode.UP : RoundingMode.DOWN;
      String text = halfway.round(new MathContext(random.nextInt(12, 20), side)).toPlainString();

      assertThat(number.parse(text.getBytes(UTF_8), 0, text.length(), '.')).isTrue();
      if (!Double.isNaN(number.toDouble())) {
        assertThat(number.toDouble()).as(text).isEqualTo(Double.parseDouble(text));
        quick++;
      }
    }
    assertThat(quick).isGreaterThan(15_000);
  }

  @Test
  void decimalsOfEveryPrecisionAndScaleAgreeWithBigDecimal() {
    for (int precision = 1; precision <= 38; precision++) {
      for (int scale = 0; scale <= precision; scale++) {
        BigDecimal greatest =
            new BigDecimal(BigInteger.TEN.pow(precision).subtract(BigInteger.ONE), scale);
        check("decimal(" + precision + "," + scale + ")", greatest.negate(), greatest, 15);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "tinyint, 0, 255",
    "smallint, -32768, 32767",
    "int, -2147483648, 2147483647",
    "bigint, -9223372036854775808, 9223372036854775807",
    "smallmoney, -214748.3648, 214748.3647",
    "money, -922337203685477.5808, 922337203685477.5807"
  })
  void integersAndMoneyAgreeWithBigDecimal(String type, BigDecimal least, BigDecimal greatest) {
    check(type, least, greatest, 2000);
  }

  /** Tries the limits, their neighbours and random values, as text and as typed cells. */
  private void check(String type, BigDecimal least, BigDecimal greatest, int count) {
    int scale = greatest.scale();
    char mark = random.nextBoolean() ? '.' : ',';
    Conversion exact = new Conversion(type, "mark=" + mark);
    Conversion rounding = new Conversion(type, "mark=" + mark, "round");
    BigDecimal[] edges = {
      least, greatest, least.subtract(least.ulp()), greatest.add(greatest.ulp())
    };
    for (int i = 0; i < count; i++) {
      BigDecimal value =
          i < edges.length
              ? edges[i]
              : new BigDecimal(
                  from("+-", 1)
                      + "0"
                      + digits(random.nextInt(greatest.precision() - scale + 2))
                      + "."
                      + digits(random.nextInt(scale + 3)));
      BigDecimal kept = value.setScale(scale, RoundingMode.HALF_UP);
      String expected =
          kept.compareTo(least) < 0 || kept.compareTo(greatest) > 0 ? "!" : kept.toPlainString();
      boolean changed = kept.compareTo(value) != 0;
      String text =
          (i % 5 == 4 ? value.unscaledValue() + "e" + -value.scale() : value.toPlainString())
              .replace('.', mark);
      Cell typed = new Cell();
      if (value.unscaledValue().bitLength() < 64) {
        typed.setDecimal(value.unscaledValue().longValue(), value.scale());
      } else {
        typed.setDecimal(value);
      }
      for (Cell cell : new Cell[] {Conversion.amongDigits(text, random), typed, wide(value)}) {
        rounding.losses.clear();
        assertThat(brief(exact.outcomeOf(cell)))
            .as("%s into %s", cell, type)
            .isEqualTo(changed ? "!" : expected);
        assertThat(brief(rounding.outcomeOf(cell)))
            .as("%s into %s", cell, type)
            .isEqualTo(expected);
        if (!expected.equals("!")) {
          assertThat(rounding.losses).hasSize(changed ? 1 : 0);
        }
      }
    }
  }

  /** The value as 128 bits, if it fits. */
  private static Cell wide(BigDecimal value) {
    BigInteger magnitude = value.unscaledValue().abs();
    Cell cell = new Cell();
    cell.setDecimal(value);
    if (magnitude.bitLength() <= 128) {
      long high = magnitude.shiftRight(64).longValue();
      cell.setDecimal(value.signum() < 0, high, magnitude.longValue(), value.scale());
    }
    return cell;
  }

  private static String brief(String outcome) {
    return outcome.startsWith("!") ? "!" : outcome;
  }

  @ParameterizedTest
  @ValueSource(chars = {'.', ','})
  void floatsAreTheNearestValueAndOnlyDecimalTextIsOne(char mark) {
    Conversion doubles = new Conversion("float", "mark=" + mark);
    Conversion singles = new Conversion("real", "mark=" + mark);
    for (int i = 0; i < 20_000; i++) {
      String text =
          switch (i % 4) {
            case 0 -> Double.toString(Double.longBitsToDouble(random.nextLong()));
            case 1 ->
                String.format(
                    Locale.ROOT, "%." + random.nextInt(50) + "f", random.nextGaussian() * 1e4);
            case 2 -> Float.toString(Float.intBitsToFloat(random.nextInt()));
            default -> from("00112233.-+eExXpdfDF_", 1 + random.nextInt(7));
          };
      boolean decimal = text.matches("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");
      double nearest = decimal ? Double.parseDouble(text) : Double.NaN;
      float nearestSingle = decimal ? Float.parseFloat(text) : Float.NaN;
      Cell cell = Conversion.amongDigits(text.replace('.', mark), random);

      assertThat(brief(doubles.outcomeOf(cell)))
          .as(text)
          .isEqualTo(Double.isFinite(nearest) ? "" + nearest : "!");
      assertThat(brief(singles.outcomeOf(cell)))
          .as(text)
          .isEqualTo(Float.isFinite(nearestSingle) ? "" + nearestSingle : "!");
    }
  }
}
