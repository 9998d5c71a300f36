package io.github.fbcp;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fbcp.local.Profile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rejected rows load from their file once they are mended, with what their folders gave them. */
class MendedRejectsTest {
  @RegisterExtension static final TestWarehouse SERVER = TestWarehouse.of(Profile.FABRIC);

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,n\r\n1,bad\r\n2,bad\r\n",
        "id;n\n1;bad\n2;bad",
        "{\"id\":1,\"n\":\"bad\"}\n{\"id\":2,\"n\":bad}",
        "[{\"id\":1,\"n\":\"bad\"}, {\n\"id\":2,\r\n\"n\":\"bad\"\n}]"
      })
  void mendedRowsLoadWhole(String content) throws IOException {
    Path source = folder.resolve("source");
    Path partition = source.resolve("shop=a,%22b%3B/day=__HIVE_DEFAULT_PARTITION__/hour=7");
    Files.writeString(Files.createDirectories(partition).resolve("rows"), content);
    String table = SERVER.table("shop varchar(9), id int, day date, hour int, n int");
    Path rejects = folder.resolve("rejects.txt");

    SERVER.load(Source.file(source)).into(table).maxErrors(2).rejects(rejects).run();
    Files.writeString(rejects, Files.readString(rejects).replace("bad", "5"));
    SERVER.load(Source.file(rejects)).into(table).run();

    assertThat(SERVER.rows("SELECT * FROM " + table + " ORDER BY id"))
        .containsExactly("a,\"b;|1|NULL|7|5", "a,\"b;|2|NULL|7|5");
  }
}
