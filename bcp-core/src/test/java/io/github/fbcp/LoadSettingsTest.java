package io.github.fbcp;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fbcp.internal.type.Digests;
import java.io.InputStream;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** Ledgers hold these digests. If one changes, every stored --id that used it is refused. */
class LoadSettingsTest {
  private static String settings(UnaryOperator<Load> options) {
    try (Warehouse unused =
        Warehouse.builder().host("127.0.0.1").database("d").accessToken("none").build()) {
      Load load = unused.load(Source.stream(InputStream.nullInputStream(), "rows")).into("dbo.t");
      return options.apply(load).plan().settings();
    }
  }

  @Test
  void theDefaultsAreLeftOutAndSoIsHowRowsTravel() {
    assertThat(settings(load -> load.streams(2).batchSize(1000).verify())).isEqualTo(Digests.of());
  }

  @Test
  void optionsAreWrittenByName() {
    String settings =
        settings(
            load ->
                load.map("a", "b")
                    .set("c", "1")
                    .ignore("d")
                    .extraColumns(ExtraColumns.ADD)
                    .missingColumns(MissingColumns.NULL)
                    .nullText("-")
                    .round()
                    .truncate("e")
                    .dateFormat("f", "yyyyMMdd")
                    .dateOrder(DateOrder.DMY)
                    .decimalMark(',')
                    .mode(Mode.MERGE)
                    .key("g")
                    .latestBy("h"));

    String stored =
        """
        date-format.f=yyyyMMdd date-order=DMY decimal-mark=COMMA extra-columns=ADD ignore.d=true key.g=true
        latest-by=h map.a=b missing-columns=NULL mode=MERGE null.-=true round.=true set.c=1 truncate.e=true
        """;
    assertThat(settings).isEqualTo(Digests.of((Object[]) stored.split("[=\\s]")));
  }

  @Test
  void oneValueDoesNotPassForTwo() {
    assertThat(settings(load -> load.nullText("a, b")))
        .isNotEqualTo(settings(load -> load.nullText("a").nullText("b")));
    assertThat(settings(load -> load.set("a", "1, b=2")))
        .isNotEqualTo(settings(load -> load.set("a", "1").set("b", "2")));
  }
}
