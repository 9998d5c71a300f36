package io.github.fbcp.internal.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.fbcp.FbcpException;
import io.github.fbcp.Load;
import io.github.fbcp.LoadResult;
import io.github.fbcp.Route;
import io.github.fbcp.Source;
import io.github.fbcp.TestWarehouse;
import io.github.fbcp.Warehouse;
import io.github.fbcp.internal.server.Https;
import io.github.fbcp.local.LocalWarehouse;
import io.github.fbcp.local.Profile;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The store, staging and sources, against Microsoft's own emulator of Blob Storage. */
@Tag("slow")
class AzuriteTest extends StoreContract {
  private static final String ROWS = "id,name\n1,a\n2,b\n";

  @TempDir static Path folder;
  private static Azurite azurite;
  private static TestWarehouse db;
  private static Path certificates;

  private final String place = azurite.url + "/" + UUID.randomUUID();

  @BeforeAll
  static void start() throws Exception {
    azurite = new Azurite(folder);
    db =
        TestWarehouse.local(
            Profile.FABRIC, LocalWarehouse.builder().storage(azurite.url, azurite.certificate));
    Path own = Path.of(db.local().environment().get("FBCP_SERVER_CERTIFICATE"));
    certificates =
        Files.writeString(
            folder.resolve("both.pem"),
            Files.readString(azurite.certificate) + Files.readString(own));
  }

  @AfterAll
  static void stop() {
    try (Azurite started = azurite) {
      db.close();
    }
  }

  /** Opened with the account's key. */
  @Override
  Store store() {
    Access access = new Access(() -> place, null, null, azurite.key, Set.of(), false);
    return new Storage(access, Optional.empty(), new Https(certificates)).stage();
  }

  private Warehouse warehouse(String secret) {
    return db.builder().serverCertificate(certificates).stage(place).storageSecret(secret).build();
  }

  private static List<String> contents(String table) {
    return db.rows("SELECT id, name FROM " + table + " ORDER BY id");
  }

  @Test
  void stagesRowsAndRemovesItsFiles() throws IOException {
    String table = db.table("id int, name varchar(5)");
    Source file = Source.file(Files.writeString(folder.resolve("a.csv"), ROWS));

    try (Warehouse writer = warehouse("?" + azurite.sas("rwdl"));
        Warehouse reader = warehouse(azurite.sas("rl"))) {
      assertThat(writer.load(file).into(table).route(Route.COPY).run().route()).isEqualTo("copy");
      assertThatThrownBy(reader.load(file).into(table).route(Route.COPY)::run)
          .hasMessageContainingAll("refused to write it: HTTP 403", "may write there");
    }
    assertThat(contents(table)).containsExactly("1|a", "2|b");
    assertThat(store().list("")).isEmpty();
  }

  @Test
  void loadsSourcesOnTheServerAndThroughTheClient() {
    put(store(), "a.csv", ROWS.getBytes(UTF_8));
    put(store(), "b.csv", "name,id\nc,3\n".getBytes(UTF_8));

    for (Route route : List.of(Route.AUTO, Route.BULK)) {
      String table = db.table("id int, name varchar(5)");
      try (Warehouse warehouse = warehouse(azurite.sas("rl"))) {
        LoadResult result =
            warehouse.load(Source.files(place + "/*.csv")).into(table).route(route).run();
        assertThat(result.route()).isEqualTo(route == Route.AUTO ? "copy" : "bulk");
      }
      assertThat(contents(table)).containsExactly("1|a", "2|b", "3|c");
    }
  }

  /** Loads, well and badly, with a SAS token and a key, and prints all that comes of it. */
  public static final class Loads {
    private Loads() {}

    public static void main(String[] args) {
      String place = args[0];
      for (String secret :
          List.of(
              System.getenv("SAS"),
              System.getenv("KEY"),
              System.getenv("SAS").replace("sp=", "sp=c"))) {
        String suffix = secret.contains("sig=") ? "?" + secret : "";
        try (Warehouse warehouse =
            Warehouse.builder()
                .environment(System.getenv())
                .stage(place + suffix)
                .storageSecret(secret)
                .build()) {
          for (Route route : Route.values()) {
            Load load = warehouse.load(Source.files(place + "/a.csv" + suffix)).into(args[1]);
            print(
                load.route(route)
                    .set("origin", "@file")
                    .maxErrors(1)
                    .errorLocation(place + suffix));
          }
          print(warehouse.load(Source.files(place + "/none" + suffix)).into(args[1]));
          print(
              warehouse
                  .load(Source.files(place + "/a.csv" + suffix))
                  .into(args[1])
                  .set("origin", "@file")
                  .maxErrors(1)
                  .newFiles());
        }
      }
    }

    private static void print(Load load) {
      try {
        System.out.println(load.run());
      } catch (FbcpException e) {
        e.printStackTrace(System.out);
      }
    }
  }

  @Test
  void noSecretReachesALogAnErrorAFileOrATable(@TempDir Path work) throws Exception {
    String table = db.table("id int, name varchar(5), origin varchar(400)");
    put(store(), "a.csv", (ROWS + "x,y\n").getBytes(UTF_8));
    String sas = azurite.sas("rwdl");
    ProcessBuilder child =
        db.childJvm(
            "-XX:TieredStopAtLevel=1",
            "-Dslf4j.provider=" + PrintedLog.class.getName(),
            Loads.class.getName(),
            place,
            table);
    child.environment().put("FBCP_SERVER_CERTIFICATE", certificates.toString());
    child.environment().put("AZURE_HTTP_LOG_DETAIL_LEVEL", "bodyandheaders");
    child.environment().put("SAS", sas);
    child.environment().put("KEY", azurite.key);
    child.directory(work.toFile()).redirectOutput(work.resolve("log").toFile());

    assertThat(child.start().waitFor()).isZero();

    StringBuilder seen = new StringBuilder();
    try (var files = Files.list(work)) {
      for (Path file : files.toList()) {
        seen.append(new String(Files.readAllBytes(file), UTF_8));
      }
    }
    for (String name : db.rows("SELECT name FROM sys.tables WHERE schema_id = SCHEMA_ID('fbcp')")) {
      seen.append(db.rows("SELECT * FROM fbcp." + name));
    }
    seen.append(db.rows("SELECT * FROM " + table));
    String signature = sas.replaceFirst(".*sig=([^&]+).*", "$1");
    assertThat(seen)
        .contains(
            "DEBUG ",
            "already in storage",
            "HTTP 403",
            "no file matches",
            "|" + place + "/a.csv",
            "saved in")
        .doesNotContain(signature, URLDecoder.decode(signature, UTF_8), azurite.key);
  }
}
