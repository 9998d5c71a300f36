package io.github.fbcp.internal.type;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.fbcp.internal.failure.Failure;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableNameTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          Order               | [Order]
          dbo.it's            | [dbo].[it's]
          [my.schema].[a]]b]  | [my.schema].[a]]b]
          "a""b"."c]"         | [a"b].[c]]]
          t]; DROP TABLE x -- | [t]]; DROP TABLE x --]
          """)
  void aNameStaysOneName(String given, String sql) {
    TableName name = TableName.parse(given);

    assertThat(name.sql()).isEqualTo(sql);
    assertThat(TableName.parse(name.toString())).isEqualTo(name);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "a.b.c", ".t", "dbo.", "[t", "[]", "[a]b"})
  void anythingElseIsRefused(String given) {
    assertThatThrownBy(() -> TableName.parse(given)).isInstanceOf(Failure.class);
  }
}
