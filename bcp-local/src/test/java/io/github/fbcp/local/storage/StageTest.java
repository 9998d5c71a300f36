package io.github.fbcp.local.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fbcp.local.LocalWarehouse;
import io.github.fbcp.local.Trust;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StageTest {
  @TempDir static Path directory;
  private static LocalWarehouse warehouse;
  private static HttpClient client;

  @BeforeAll
  static void start() throws Exception {
    warehouse = LocalWarehouse.builder().directory(directory).start();
    assertThat(directory.resolve("storage")).as("before the stage is asked for").doesNotExist();

    client = HttpClient.newBuilder().sslContext(Trust.only(warehouse)).build();
  }

  @AfterAll
  static void stop() {
    warehouse.close();
  }

  @Test
  void blocksBecomeABlobOnlyWhenTheirListIsCommitted() throws Exception {
    send("PUT", "/b%2Fx%20y", "&comp=block&blockid=QQ%3D%3D", "world");
    send("PUT", "/b/x%20y", "&comp=block&blockid=Qg%3D%3D", "hello ");
    assertThat(send("HEAD", "/b/x%20y", "", "").statusCode()).isEqualTo(404);
    String list = "<BlockList><Latest>Qg==</Latest><Latest>QQ==</Latest></BlockList>";
    assertThat(send("PUT", "/b/x%20y", "&comp=blocklist", list.replace("Qg", "Qw")).body())
        .contains("InvalidBlockList");

    assertThat(send("PUT", "/b/x%20y", "&comp=blocklist", list).statusCode()).isEqualTo(201);

    assertThat(warehouse.stageFolder().resolve("b/x y")).hasContent("hello world");
    assertThat(directory.resolve("storage/scratch")).isEmptyDirectory();
    assertThat(send("HEAD", "/b/x%20y", "", "").headers().firstValue("Content-Length"))
        .contains("11");
    assertThat(send("DELETE", "/b/x%20y", "", "").statusCode()).isEqualTo(202);
    assertThat(warehouse.stageFolder().resolve("b")).doesNotExist();
  }

  @Test
  void readsRangesOfOneVersion() throws Exception {
    String etag = send("PUT", "/r", "", "0123456789").headers().firstValue("ETag").orElseThrow();
    HttpResponse<String> part =
        send("GET", "/r", "", "", "x-ms-range", "bytes=7-99", "If-Match", etag);
    assertThat(part.body()).isEqualTo("789");
    assertThat(part.headers().firstValue("Content-Range")).contains("bytes 7-9/10");
    assertThat(send("GET", "/r", "", "", "Range", "bytes=10-").statusCode()).isEqualTo(416);
    assertThat(send("PUT", "/r", "", "new", "If-None-Match", "*").statusCode()).isEqualTo(409);

    send("PUT", "/r", "", "9876543210");

    assertThat(send("GET", "/r", "", "", "If-Match", etag).statusCode()).isEqualTo(412);
  }

  @Test
  void anEmptyBlobIsReadAsAzuresSdkReadsIt() throws Exception {
    send("PUT", "/empty", "", "");
    assertThat(
            send("GET", "/empty", "", "", "x-ms-range", "bytes=0-9")
                .headers()
                .firstValue("Content-Range"))
        .contains("bytes */0");
    assertThat(send("GET", "/empty", "", "", "x-ms-range", "bytes=0--1").statusCode())
        .isEqualTo(200);
  }

  @Test
  void listsByPrefixInPages() throws Exception {
    for (String name : List.of("l/a&b", "l/c/1", "l/c/2", "l/d", "lx")) {
      send("PUT", "/" + name, "", "");
    }
    assertThat(list("&prefix=l/&maxresults=2")).containsExactly("l/a&b", "l/c/1", "l/c/2");
    assertThat(list("&prefix=l/&marker=l/c/2")).containsExactly("l/c/2", "l/d", "");
    assertThat(list("&prefix=l/&delimiter=/")).containsExactly("l/a&b", "l/c/", "l/d", "");
  }

  @Test
  void refusesAWrongSecretAndNamesThatLeaveTheFolder() throws Exception {
    assertThat(send("PUT", "/secret", "0", "x").statusCode()).isEqualTo(403);
    Files.createSymbolicLink(warehouse.stageFolder().resolve("link"), directory);
    for (String name :
        List.of(
            "%2E%2E/x",
            "a/%2E%2E/%2E%2E/x",
            "%2Fx",
            "a%5Cb",
            "a%00",
            "a%EF%BF%BF",
            "x".repeat(256),
            "link/x")) {
      assertThat(send("PUT", "/" + name, "", "x").statusCode()).as(name).isEqualTo(400);
    }
    assertThat(send("GET", "/link/warehouse.properties", "", "").statusCode()).isEqualTo(400);
    assertThat(list("&prefix=link")).containsExactly("");
  }

  /** A page's names, and last its marker. */
  private static List<String> list(String query) throws Exception {
    String page = send("GET", "", "&restype=container&comp=list" + query, "").body();
    return Documents.texts(page.getBytes(UTF_8), Set.of("Name", "NextMarker"));
  }

  private static HttpResponse<String> send(
      String method, String path, String query, String body, String... headers) throws Exception {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(warehouse.stage().replace("?", path + "?") + query))
            .method(method, HttpRequest.BodyPublishers.ofString(body));
    if (headers.length > 0) {
      request.headers(headers);
    }
    return client.send(request.build(), HttpResponse.BodyHandlers.ofString());
  }
}
