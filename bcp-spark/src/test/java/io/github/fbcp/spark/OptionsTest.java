package io.github.fbcp.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.FbcpException;
import io.github.fbcp.Load;
import io.github.fbcp.SpreadLoads;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionsTest {
  private static final Map<String, String> VARIABLES =
      Map.of("FBCP_SERVER", "127.0.0.1,1", "FBCP_ACCESS_TOKEN", "none");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          batchSize     | 1MB       | no option "batchSize" in Spark
          url           | secret    | Its options are access-token, all-varchar,
          Batch-Size    | lots      | batch-size is "lots", not a size
          stall-timeout | 30        | not a time with its unit
          create        | yes       | create is "yes", not true or false
          map           | a         | not a list such as a=b,c=d
          extra-columns | keep      | not one of fail, ignore, add
          streams       | 33        | streams is from 1 to 32
          retries       | 4294967295 | not a whole number of up to 9 digits
          mode          | overwrite | are at odds
          key           | id        | go with --mode merge
          user          | sa        | needs a user and a password
          token-provider| java.io.File | must name a public Supplier<String>
          """)
  void refusesByName(String option, String value, String message) {
    assertThatThrownBy(() -> check(Map.of("table", "t", option, value)))
        .isInstanceOfSatisfying(
            FbcpException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.USAGE))
        .hasMessageContaining(message)
        .hasMessageNotContaining("secret");
  }

  @Test
  void maxErrorsMayBeMoreThanAnIntHolds() {
    assertThat(new OptionValue("max-errors", "3000000000").count()).isEqualTo(3_000_000_000L);
    assertThatCode(() -> check(Map.of("table", "t", "max-errors", "3000000000")))
        .doesNotThrowAnyException();
  }

  @Test
  void readsListsAsCsv() {
    assertThat(new OptionValue("set", "a=1, \"b=x,y\",c==").pairs())
        .isEqualTo(Map.of("a", "1", "b", "x,y", "c", "="));
  }

  private static void check(Map<String, String> given) {
    Failures.translating(
        () -> {
          Options options = new Options(given);
          Load load =
              WarehouseOptions.warehouse(options, VARIABLES)
                  .load(SpreadLoads.source("", List.of()));
          options.applyTo(load, false);
          return SpreadLoads.run(load, false);
        });
  }
}
