package io.github.fbcp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fbcp.local.LocalWarehouse;
import io.github.fbcp.local.LocalWarehouseExtension;
import io.github.fbcp.local.Profile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Character files pass between fbcp and FreeTDS's freebcp, in both directions. */
@EnabledIfSystemProperty(named = "fbcp.interop", matches = "true")
class FreeBcpTest {
  @RegisterExtension
  static final LocalWarehouseExtension SERVER =
      new LocalWarehouseExtension(LocalWarehouse.builder().profile(Profile.SQLSERVER));

  private static final String COLUMNS =
      " (id int NOT NULL, flag bit, big bigint, price decimal(10,2), cost money, ratio float, part real,"
          + " day date, clock time(3), old datetime, seen datetime2(3), code char(4), name varchar(20),"
          + " wide nvarchar(20), raw varbinary(4), guid uniqueidentifier)";

  @TempDir Path folder;

  @Test
  void eachLoadsWhatTheOtherWrote() throws IOException, InterruptedException {
    for (String table : List.of("original", "ours", "theirs")) {
      fbcp("sql", "CREATE TABLE dbo." + table + COLUMNS);
    }
    fbcp(
        "sql",
        "INSERT INTO dbo.original VALUES (1, 1, -5000000000, -0.50, 14.25, 0.03, 0.5, '2024-02-29',"
            + " '07:00:00.120', '2025-02-07 10:01:36.827', '2024-03-31 02:30:00.050', 'ab', N'café',"
            + " N'Жук', 0x00FF, '00112233-4455-6677-8899-AABBCCDDEEFF'), (2"
            + ", NULL".repeat(15)
            + ")");
    String data = folder.resolve("data.txt").toString();

    fbcp("dbo.original", "out", data, "-c");
    freebcp("dbo.theirs", "in", data);
    assertThat(rows("theirs")).isEqualTo(rows("original"));

    freebcp("dbo.original", "out", data);
    fbcp("dbo.ours", "in", data, "-c");
    assertThat(rows("ours")).isEqualTo(rows("original"));
  }

  private static String rows(String table) {
    return fbcp("sql", "SELECT * FROM dbo." + table + " ORDER BY id", "--format", "csv");
  }

  private static String fbcp(String... args) {
    Outcome outcome = Outcome.of(SERVER.warehouse().environment(), args);
    assertThat(outcome.exit()).as(outcome.toString()).isZero();
    return outcome.out();
  }

  private void freebcp(String table, String direction, String data)
      throws IOException, InterruptedException {
    Map<String, String> server = SERVER.warehouse().environment();
    Files.writeString(
        folder.resolve("freetds.conf"),
        """
        [local]
        host = localhost
        port = %s
        tds version = 7.4
        encryption = require
        ca file = %s
        client charset = UTF-8
        """
            .formatted(SERVER.warehouse().port(), server.get("FBCP_SERVER_CERTIFICATE")));
    String login = " -c -I freetds.conf -S local -U \"$FBCP_USER\" -P \"$FBCP_PASSWORD\"";
    String line = "freebcp warehouse." + table + " " + direction + " '" + data + "'" + login;
    assertThat(Shell.run(line, folder, server)).contains("2 rows copied");
  }
}
