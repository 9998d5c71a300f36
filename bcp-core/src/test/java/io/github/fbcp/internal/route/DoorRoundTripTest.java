package io.github.fbcp.internal.route;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.fbcp.Source;
import io.github.fbcp.TestWarehouse;
import io.github.fbcp.Warehouse;
import io.github.fbcp.local.Profile;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.TimeZone;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every type is written and read back through each door, from text and from typed cells. */
class DoorRoundTripTest {
  @RegisterExtension static final TestWarehouse FABRIC = TestWarehouse.of(Profile.FABRIC);
  @RegisterExtension static final TestWarehouse SQL_SERVER = TestWarehouse.of(Profile.SQLSERVER);

  private final TimeZone usualZone = TimeZone.getDefault();
  @TempDir Path folder;

  @AfterEach
  void restoreZone() {
    TimeZone.setDefault(usualZone);
  }

  @ParameterizedTest
  @CsvSource({
    "FABRIC, ENCODED, NULL, Europe/Berlin",
    "FABRIC, ENCODED, NOT NULL, Asia/Tokyo",
    "FABRIC, PUBLIC, NULL, Australia/Lord_Howe",
    "FABRIC, PUBLIC, NOT NULL, Europe/Berlin",
    "SQLSERVER, ENCODED, NULL, Australia/Sydney",
    "SQLSERVER, ENCODED, NOT NULL, Europe/Berlin",
    "SQLSERVER, PUBLIC, NULL, Europe/Berlin",
    "SQLSERVER, PUBLIC, NOT NULL, Pacific/Apia"
  })
  void everyTypeComesBackUnchanged(Profile profile, Door door, String nullability, String zone)
      throws IOException, SQLException {
    TestWarehouse server = profile == Profile.FABRIC ? FABRIC : SQL_SERVER;
    List<TypeSample> samples = TypeSample.all(profile == Profile.FABRIC);
    List<List<String>> rows = TypeSample.rows(samples, nullability.equals("NULL"));
    String fromText = server.table(TypeSample.columns(samples, nullability));
    String fromCells = server.table(TypeSample.columns(samples, nullability));
    TimeZone.setDefault(TimeZone.getTimeZone(zone));

    try (Warehouse warehouse = server.builder().publicDriverApiOnly(door == Door.PUBLIC).build();
        Connection connection = warehouse.connect();
        Statement statement = connection.createStatement()) {
      warehouse.load(Source.file(TypeSample.write(folder, rows)).noHeader()).into(fromText).run();
      try (ResultSet cells = statement.executeQuery("SELECT * FROM " + fromText)) {
        List<String> notices = warehouse.load(Source.of(cells)).into(fromCells).run().notices();
        assertThat(notices.toString().contains("public interface")).isEqualTo(door == Door.PUBLIC);
      }
    }

    TimeZone.setDefault(TimeZone.getTimeZone("UTC"));
    for (String table : List.of(fromText, fromCells)) {
      List<List<String>> stored = server.cells("SELECT * FROM " + table + " ORDER BY id");
      assertThat(stored).hasSameSizeAs(rows);
      for (int row = 0; row < rows.size(); row++) {
        for (int i = 1; i <= samples.size(); i++) {
          assertThat(stored.get(row).get(i))
              .as(samples.get(i - 1).type())
              .isEqualTo(rows.get(row).get(i));
        }
      }
    }
  }

  @Test
  void anEmojiInFabricsVarcharMaxIsKeptOrElseRefused() throws IOException {
    String table = FABRIC.table("note varchar(max)");
    Source source = Source.file(TypeSample.write(folder, List.of(List.of("a😀")))).noHeader();

    FABRIC.load(source).into(table).run();
    try (Warehouse slow = FABRIC.builder().publicDriverApiOnly(true).build()) {
      assertThatThrownBy(slow.load(source).into(table)::run).hasMessageContaining("would spoil");
    }

    assertThat(FABRIC.rows("SELECT * FROM " + table)).containsExactly("a😀");
  }
}
