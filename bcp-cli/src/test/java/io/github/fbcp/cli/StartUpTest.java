package io.github.fbcp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fbcp.local.LocalWarehouse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class StartUpTest {
  private static final String UNNEEDED =
      "(com.azure|com.microsoft.aad|io.netty|reactor|org.apache.parquet|org.duckdb|org.yaml"
          + "|org.snakeyaml|com.fasterxml.jackson.(databind|dataformat)|tools.jackson"
          + "|io.modelcontextprotocol|com.cronutils|io.micrometer)\\..*";

  @Test
  void aCsvLoadToAServerLoadsNoLibraryOrCommandThatItDoesNotUse(@TempDir Path folder)
      throws Exception {
    Files.writeString(folder.resolve("orders.csv"), "id,price\n1,29.99\n");
    try (LocalWarehouse warehouse = LocalWarehouse.builder().start()) {

      String said =
          Shell.run(
              "\"$JAVA\" -Xlog:class+load:file=classes:none io.github.fbcp.cli.Main"
                  + " load orders.csv --table t --create",
              folder,
              warehouse.environment());
      assertThat(said).contains("Loaded 1 row");
    }

    List<String> loaded =
        Files.readAllLines(folder.resolve("classes")).stream()
            .map(line -> line.substring(0, line.indexOf(' ')))
            .toList();
    assertThat(loaded).contains("com.microsoft.sqlserver.jdbc.SQLServerBulkCopy");
    assertThat(loaded).filteredOn(name -> name.matches(UNNEEDED)).isEmpty();
    // Building a command's model would load the classes of its subcommands.
    assertThat(loaded).doesNotContain(LocalCommand.Serve.class.getName());
  }
}
