package io.github.fbcp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fbcp.local.LocalWarehouseExtension;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class LayoutOptionsTest {
  @RegisterExtension static final LocalWarehouseExtension LOCAL = new LocalWarehouseExtension();

  private static final String ROW = "070000000000000040420F00";

  @TempDir Path folder;

  @Test
  void makesATableFromAScriptAndLoadsANativeFileByIt() throws IOException {
    String script =
        Files.writeString(
                folder.resolve("s.sql"), "CREATE TABLE s (id int NOT NULL, price money NOT NULL)")
            .toString();
    Path data = Files.write(folder.resolve("s.dat"), HexFormat.of().parseHex(ROW));
    String[] load = {
      "load", data.toString(), "--table", "sales.t", "--format", "bcp-native", "--layout", script
    };

    assertThat(fbcp("table", "create", "sales.t", "--layout", script).out())
        .contains("price: money became decimal(19,4)");
    assertThat(fbcp("table", "create", "sales.t", "--layout", script).exit()).isOne();
    assertThat(fbcp(Arrays.copyOf(load, 6)).err()).contains("--layout target");
    assertThat(fbcp(load).exit()).isZero();

    Files.write(data, HexFormat.of().parseHex(ROW + ROW.substring(0, 12)));
    assertThat(fbcp(load).err())
        .contains(
            "s.dat:2: column price: field 2 of row 2, at byte 16, is cut short by the end of the file.");
    assertThat(fbcp("sql", "SELECT * FROM sales.t", "--format", "csv").out())
        .isEqualToNormalizingNewlines("id,price\n7,100.0000\n");
  }

  @Test
  void describesANewTableAsJson() throws IOException {
    Path format =
        Files.writeString(folder.resolve("s.fmt"), "14.0\n1\n1 SQLTINYINT 1 1 \"\" 1 n \"\"\n");

    assertThat(
            fbcp("table", "create", "n", "--layout", format.toString(), "--json")
                .json()
                .at("/columns/0/type")
                .asText())
        .isEqualTo("smallint");
  }

  private static Outcome fbcp(String... args) {
    return Outcome.of(LOCAL.warehouse().environment(), args);
  }
}
