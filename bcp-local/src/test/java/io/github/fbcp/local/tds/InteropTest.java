package io.github.fbcp.local.tds;

import static io.github.fbcp.local.tds.Jdbc.execute;
import static io.github.fbcp.local.tds.Jdbc.query;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fbcp.local.LocalWarehouse;
import io.github.fbcp.local.LocalWarehouseExtension;
import io.github.fbcp.local.Profile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Clients other than mssql-jdbc. .ci/run installs them. */
@EnabledIfSystemProperty(named = "fbcp.interop", matches = "true")
class InteropTest {
  @RegisterExtension static final LocalWarehouseExtension FABRIC = new LocalWarehouseExtension();

  @RegisterExtension
  static final LocalWarehouseExtension SQL_SERVER =
      new LocalWarehouseExtension(LocalWarehouse.builder().profile(Profile.SQLSERVER));

  @TempDir Path folder;

  @Test
  void freebcpLoadsRowsAndReadsThemBack() throws Exception {
    LocalWarehouse warehouse = SQL_SERVER.warehouse();
    execute(
        warehouse,
        "CREATE TABLE dbo.bcp (id int NOT NULL, flag bit NOT NULL, big bigint, price decimal(10,2),"
            + " name varchar(20), wide nvarchar(20), notes varchar(max), old text, raw varbinary(4),"
            + " guid uniqueidentifier)");
    List<String> lines =
        IntStream.range(0, 2000)
            .mapToObj(
                id ->
                    id % 2 == 0
                        ? id
                            + "\t1\t-5000000000\t-12.50\tcafé\tЖук\tlong\tlegacy\t00ff\t00112233-4455-6677-8899-AABBCCDDEEFF"
                        : id + "\t0" + "\t".repeat(8))
            .toList();
    Files.write(folder.resolve("in.txt"), lines);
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
            .formatted(warehouse.port(), warehouse.environment().get("FBCP_SERVER_CERTIFICATE")));

    assertThat(freebcp(warehouse, "in")).contains("2000 rows copied");
    assertThat(query(warehouse, "SELECT * FROM dbo.bcp WHERE id < 2 ORDER BY id"))
        .containsExactly(
            "0|1|-5000000000|-12.50|café|Жук|long|legacy|00FF|00112233-4455-6677-8899-AABBCCDDEEFF",
            "1|0" + "|null".repeat(8));
    freebcp(warehouse, "out");
    assertThat(Files.readAllLines(folder.resolve("out.txt")))
        .containsExactlyInAnyOrderElementsOf(lines);
  }

  @ParameterizedTest
  @EnumSource(Profile.class)
  void tediousLoadsRowsAndReadsThemBack(Profile profile) throws Exception {
    LocalWarehouse warehouse = (profile == Profile.FABRIC ? FABRIC : SQL_SERVER).warehouse();
    String script = Path.of("src/test/node/load.js").toAbsolutePath().toString();
    assertThat(run(warehouse, "node", script).lines())
        .containsExactly(
            "[1,\"café\",-12.5,\"2024-02-29T01:02:03.456Z\",\"00112233-4455-6677-8899-AABBCCDDEEFF\"]",
            "[2,null,null,null,null]",
            "[2]");
    assertThat(query(warehouse, "SELECT name, price, at FROM dbo.node WHERE id = 1"))
        .containsExactly("café|-12.50|2024-02-29 01:02:03.456");
  }

  private String freebcp(LocalWarehouse warehouse, String direction) throws Exception {
    String password = warehouse.environment().get("FBCP_PASSWORD");
    String command =
        "freebcp warehouse.dbo.bcp %1$s %1$s.txt -c -I freetds.conf -S local -U owner -P %2$s";
    return run(warehouse, command.formatted(direction, password).split(" ", -1));
  }

  private String run(LocalWarehouse warehouse, String... command) throws Exception {
    Path log = folder.resolve("log");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    builder
        .environment()
        .keySet()
        .removeIf(name -> name.startsWith("FBCP_") || name.startsWith("TDS"));
    builder.environment().putAll(warehouse.environment());
    Process process = builder.start();
    try {
      boolean ended = process.waitFor(60, TimeUnit.SECONDS);
      String output = Files.readString(log);
      assertThat(ended && process.exitValue() == 0).as(output).isTrue();
      return output;
    } finally {
      process.destroyForcibly();
    }
  }
}
