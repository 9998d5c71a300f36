package io.github.fbcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.util.Throwables.getStackTrace;

import io.github.fbcp.PlayedAzure.Heard;
import io.github.fbcp.local.LocalWarehouse;
import io.github.fbcp.local.Profile;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What storage is sent, and what becomes of its failures. Every host is played on loopback. */
class StorageFaultsTest {
  private static final String AZURE = "https://account.dfs.core.windows.net/c/a.csv";
  private static final String OTHER = "https://other.blob.core.windows.net/c/a.csv";
  private static final List<String> BARE_SECRETS = List.of("sig=S", "a2V5");
  private static final String ROWS = "id\n1\n";
  private static final String[] FILE = {
    "ETag",
    "\"1\"",
    "Last-Modified",
    "Sat, 02 Jan 2027 10:00:00 GMT",
    "Content-Range",
    "bytes 0-4/5"
  };

  private PlayedAzure azure;

  @BeforeEach
  void start() throws IOException {
    azure = new PlayedAzure();
  }

  @AfterEach
  void stop() {
    azure.close();
  }

  private FbcpException failure(Warehouse.Builder builder, String... urls) {
    return catchThrowableOfType(
        FbcpException.class, () -> builder.withoutWarehouse(Source.files(urls)).preview(1));
  }

  @Test
  void anEntraTokenGoesToAzureAloneAndFollowsNoRedirect() {
    azure.on("HEAD", 307, "", "Location", azure.url() + "/elsewhere");

    assertThat(failure(azure.builder("sql"), AZURE))
        .hasMessageContaining("Redirects are not followed");
    failure(azure.builder("sql"), AZURE + "?sig=S");
    failure(azure.builder("sql").storageHost("127.0.0.1"), "https://127.0.0.1/c/a.csv");
    failure(azure.builder("sql"), "https://127.0.0.1/c/unnamed.csv");
    failure(azure.builder("sql").accessToken("sql"), AZURE);

    assertThat(azure.heard)
        .extracting(request -> request.host() + request.target() + " " + request.authorization())
        .containsExactly(
            "https://account.blob.core.windows.net/c/a.csv Bearer https://storage.azure.com/.default",
            "https://account.blob.core.windows.net/c/a.csv?sig=S ",
            "https://127.0.0.1/c/a.csv ",
            "https://account.blob.core.windows.net/c/a.csv ");
  }

  @Test
  void theSecretGoesOnlyToTheAccountOfItsUrlOrOfTheStage() {
    azure.on("HEAD", 403, "");
    String own = "https://account.blob.core.windows.net";
    String other = "https://other.blob.core.windows.net";
    List<UnaryOperator<Warehouse.Builder>> tied =
        List.of(
            builder -> builder.storageSecret("sig=S").stage(own + "/stage"),
            builder -> builder.storageSecret(own + "/?sig=S"),
            builder -> builder.storageSecret(own + "/c?sig=S").stage(other + "/stage"));

    for (UnaryOperator<Warehouse.Builder> settings : tied) {
      azure.heard.clear();
      Warehouse.Builder builder = settings.apply(azure.builder("sql")).storageHost("127.0.0.1");
      failure(builder, AZURE);
      assertThat(failure(builder, other + "/c/a.csv")).hasMessageContaining("only to the account");
      failure(builder, "https://127.0.0.1/c/a.csv");

      assertThat(azure.heard)
          .extracting(request -> request.host() + request.target() + " " + request.authorization())
          .containsExactly(
              own + "/c/a.csv?sig=S ",
              other + "/c/a.csv Bearer https://storage.azure.com/.default",
              "https://127.0.0.1/c/a.csv ");
    }
  }

  @Test
  void aStageWithItsOwnTokenLeavesTheSecretToTheSource() {
    azure.on("HEAD", 403, "");
    String stage = "https://other.blob.core.windows.net/stage?sig=T";

    failure(azure.builder("sql").storageSecret("sig=S").stage(stage), AZURE);

    assertThat(azure.heard).extracting(Heard::target).containsExactly("/c/a.csv?sig=S");
  }

  @Test
  void aBareSecretGoesToNeitherOfTwoAccountsInALoadOrAJob() {
    for (String secret : BARE_SECRETS) {
      Warehouse.Builder builder = withServer().storageSecret(secret).storageHost("127.0.0.1");

      assertThat(failure(builder, AZURE, OTHER))
          .hasMessageContainingAll("//account.blob", "//other.blob", "a whole SAS URL")
          .hasMessageNotContaining(secret);
      assertThat(failure(builder, "https://127.0.0.1/c/a.csv", AZURE))
          .hasMessageContaining("does not say whether");
      try (Warehouse warehouse = builder.build()) {
        CopyJob job = warehouse.job("two");
        job.copy(Source.files(AZURE)).into("a");
        job.copy(Source.files(OTHER)).into("b");
        assertThatThrownBy(job::check).hasMessageContaining("does not say whether");
      }
      try (Warehouse warehouse = builder.build()) {
        Load load = warehouse.load(Source.files(AZURE)).into("a").maxErrors(1);
        assertThatThrownBy(load.errorLocation(OTHER)::run)
            .hasMessageContaining("does not say whether");
      }
    }
    assertThat(azure.heard).isEmpty();
  }

  @Test
  void aBareSecretStaysWithTheFirstAccountOfAWarehouse() {
    azure.on("HEAD", 403, "");

    try (Warehouse warehouse = withServer().storageSecret("sig=S").build()) {
      for (String url : List.of(AZURE, OTHER, OTHER + "?sig=T", AZURE.replace("dfs", "blob"))) {
        assertThatThrownBy(() -> warehouse.load(Source.files(url)).preview(1))
            .hasMessageContaining(url.equals(OTHER) ? "does not say whether" : "HTTP 403");
      }
    }

    String own = "https://account.blob.core.windows.net/c/a.csv?sig=S";
    assertThat(azure.heard)
        .extracting(request -> request.host() + request.target())
        .containsExactly(own, OTHER + "?sig=T", own);
  }

  @Test
  void onlyAWholeSasUrlOpensSourcesThatOthersChoose() {
    azure.on("HEAD", 403, "");
    String own = "https://account.blob.core.windows.net";

    for (String secret : BARE_SECRETS) {
      Warehouse.Builder builder = azure.builder("sql").untrustedSources().storageSecret(secret);
      assertThat(failure(builder, AZURE)).hasMessageContaining("a whole SAS URL");
      assertThat(failure(builder.stage(own + "/stage"), AZURE))
          .hasMessageContaining("a whole SAS URL");
    }
    assertThat(azure.heard).isEmpty();

    Warehouse.Builder tied = azure.builder("sql").untrustedSources().storageSecret(own + "?sig=S");
    failure(tied, AZURE);
    failure(tied, OTHER);
    assertThat(azure.heard)
        .extracting(request -> request.host() + request.target())
        .containsExactly(own + "/c/a.csv?sig=S", OTHER);
  }

  @Test
  void copyIntoIsLentNoIdentityForAStageOutsideAzure() {
    Warehouse.Builder builder = azure.builder("sql").stage("https://127.0.0.1/c/stage");

    assertThatThrownBy(builder.storage.build(null, Optional.empty())::stage)
        .hasMessageContaining("no Entra identity");
    builder.storageCredential(StorageCredential.WORKSPACE_IDENTITY);
    assertThatThrownBy(builder.storage.build(null, Optional.empty())::stage)
        .hasMessageContaining("no Entra identity");
  }

  @Test
  @Tag("slow")
  void theClientReadsAnOpenSourceOutsideAzure() {
    playFile().on("GET /c/a.csv", 206, ROWS, FILE);

    try (TestWarehouse db = TestWarehouse.local(Profile.FABRIC, LocalWarehouse.builder());
        Warehouse warehouse =
            azure
                .builder("sql")
                .environment(db.local().environment())
                .storageHost("127.0.0.1")
                .build()) {
      String table = db.table("id int");

      assertThat(
              warehouse
                  .load(Source.files("https://127.0.0.1/c/a.csv"))
                  .into(table)
                  .run()
                  .routeReason())
          .contains("Entra identity");
      assertThat(db.rows("SELECT id FROM " + table)).containsExactly("1");
    }
  }

  /**
   * Names the played host as the server, to which none of these tests gets as far as to connect.
   */
  private Warehouse.Builder withServer() {
    return azure
        .builder("sql")
        .host(azure.url().substring("http://".length()).replace(':', ','))
        .database("d");
  }

  /** Plays a file's properties, and a listing that shows no Delta log. */
  private PlayedAzure playFile() {
    return azure
        .on("HEAD", 200, "", FILE[0], FILE[1], FILE[2], FILE[3], "Content-Length", "5")
        .on(
            "GET",
            200,
            "<EnumerationResults><Blobs/></EnumerationResults>",
            "Content-Type",
            "application/xml");
  }

  @Test
  void aRefusalIsFinalAndRepeatsNothingThatStorageEchoes() {
    azure.on(
        "GET",
        403,
        "<Error><Message>sig=SECRET</Message></Error>",
        "x-ms-error-code",
        "AuthenticationFailed");

    FbcpException refused = failure(azure.builder("sql"), AZURE + "*?sig=SECRET");

    assertThat(refused.code()).isEqualTo(ErrorCode.STORAGE_REFUSED);
    assertThat(refused).hasMessageContainingAll("HTTP 403 AuthenticationFailed", "may list there");
    assertThat(getStackTrace(refused)).doesNotContain("SECRET");
    assertThat(azure.heard).hasSize(1);
  }

  @Test
  @Tag("slow")
  void aLoadOutlastsABusyStorageAndStopsAtAChangedFile() {
    playFile();
    IntStream.range(0, 4).forEach(i -> azure.on("GET /c/a.csv", 503, ""));
    azure.on("GET /c/a.csv", 206, ROWS, FILE).on("GET /c/a.csv", 412, "");

    try (TestWarehouse db = TestWarehouse.local(Profile.FABRIC, LocalWarehouse.builder());
        Warehouse warehouse = azure.builder("sql").environment(db.local().environment()).build()) {
      String table = db.table("id int");
      Load load = warehouse.load(Source.files(AZURE)).into(table).route(Route.BULK);

      assertThat(load.run().retries()).isEqualTo(1);
      assertThat(catchThrowableOfType(FbcpException.class, load::run).code())
          .isEqualTo(ErrorCode.SOURCE_CHANGED);
      assertThat(db.rows("SELECT id FROM " + table)).containsExactly("1");
    }
    assertThat(azure.heard).extracting(Heard::authorization).containsOnly("");
  }
}
