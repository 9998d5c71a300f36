package io.github.fbcp.internal.convert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.fbcp.internal.source.Cell;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Objects;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.aggregator.ArgumentsAccessor;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules for single values, one line of cases.txt each. */
class CasesTest {
  @ParameterizedTest
  @CsvFileSource(resources = "cases.txt", delimiter = '|', quoteCharacter = '`')
  void aValueArrivesExactlyOrIsRefused(ArgumentsAccessor line) {
    Conversion column =
        new Conversion(line.getString(0), Objects.toString(line.getString(1), "").split(" & ", -1));
    String expected = line.getString(3);

    String outcome = column.outcomeOf(cell(line.getString(2)));

    if (expected.startsWith("!")) {
      assertThat(outcome).startsWith("!").contains(expected.substring(1));
    } else {
      assertThat(outcome).isEqualTo(expected);
      assertThat(column.losses).hasToString(line.size() > 4 ? "[" + line.getString(4) + "]" : "[]");
    }
  }

  private static Cell cell(String input) {
    Cell cell = new Cell();
    String kind = input.matches("[a-z]+:.*") ? input.substring(0, input.indexOf(':')) : "";
    String text = kind.isEmpty() ? input : input.substring(kind.length() + 1);
    cell.setText(text);
    switch (kind) {
      case "quoted" -> cell.quoted = true;
      case "number" -> cell.setNumber(cell.bytes, cell.start, cell.end);
      case "boolean" -> cell.setBoolean(Boolean.parseBoolean(text));
      case "float" -> cell.setFloat(Float.parseFloat(text));
      case "double" -> cell.setDouble(Double.parseDouble(text));
      case "date" -> cell.setDate(LocalDate.parse(text).toEpochDay());
      case "decimal" -> {
        BigDecimal value = new BigDecimal(text);
        cell.setDecimal(value.unscaledValue().longValueExact(), value.scale());
      }
      case "timestamp" -> {
        LocalDateTime value = LocalDateTime.parse(text);
        cell.setTimestamp(value.toLocalDate().toEpochDay(), value.toLocalTime().toNanoOfDay());
      }
      case "guid" -> {
        UUID value = UUID.fromString(text);
        cell.setGuid(value.getMostSignificantBits(), value.getLeastSignificantBits());
      }
      default -> assertThat(kind).isEmpty();
    }
    return cell;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"YYYY-MM-dd", "yyyy-MM-DD", "yyyy-mm-dd", "dd/mm/yyyy HH:mm", "yyyy-MM-dd hh:mm"})
  void aFormatThatWouldMisreadDatesIsRefused(String pattern) {
    assertThatThrownBy(() -> new DatePattern(pattern))
        .hasMessageContaining("does not mean what it seems to");
  }

  @Test
  void halfASurrogatePairIsRefused() {
    assertThatThrownBy(() -> new Cell().setText("a\uD83Db"))
        .hasMessageContaining("half a surrogate pair");
  }

  @Test
  void aPointContradictsADecimalCommaUnlessItMayGroup() {
    Conversion commas = new Conversion("decimal(9,3)");
    Conversion semicolons = new Conversion("decimal(9,3)", "semicolons");
    commas.valueOf(cell("29,99"));
    semicolons.valueOf(cell("29,99"));

    assertThat(commas.outcomeOf(cell("1.234")))
        .startsWith("!does not have this column's decimal mark");
    assertThat(semicolons.outcomeOf(cell("1.234"))).isEqualTo("1234.000");
  }
}
