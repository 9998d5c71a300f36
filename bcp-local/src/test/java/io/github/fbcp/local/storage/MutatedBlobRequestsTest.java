package io.github.fbcp.local.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fbcp.local.LocalWarehouseExtension;
import io.github.fbcp.local.Mutations;
import io.github.fbcp.local.Trust;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The stage answers a damaged request, or refuses it with a code, soon and in little memory. */
class MutatedBlobRequestsTest {
  @RegisterExtension static final LocalWarehouseExtension LOCAL = new LocalWarehouseExtension();

  private static final String BLOCK_LIST =
      "<?xml version=\"1.0\" encoding=\"utf-8\"?><BlockList><Latest>QQ==</Latest></BlockList>";
  private static final List<String> PIECES =
      List.of(
          "/",
          "..",
          "\\",
          "\0",
          "\1",
          "\uFFFF",
          "é",
          "x",
          "9",
          "-",
          "*",
          "\"",
          "%",
          "&",
          "=",
          " ",
          "<",
          "<a>",
          "&#0;",
          "&x;",
          "<![CDATA[",
          "<!--",
          "<!DOCTYPE a [",
          "?><!DOCTYPE a [\1",
          "<Latest>QQ==</Latest>");

  private final List<String> faults = new ArrayList<>();
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  private final PrintStream standardError = System.err;
  private HttpClient client;

  @BeforeEach
  void listen() throws Exception {
    client = HttpClient.newBuilder().sslContext(Trust.only(LOCAL.warehouse())).build();
    // The JDK's XML parsers can print an error as well as throw it.
    System.setErr(new PrintStream(printed, true, UTF_8));
  }

  @AfterEach
  void nothingWentWrong() {
    System.setErr(standardError);
    assertThat(String.join("\n", faults)).isEmpty();
    assertThat(printed.toString(UTF_8)).isEmpty();
  }

  @Test
  void aFewOfEachKind() throws Exception {
    survive(20);
  }

  @Tag("slow")
  @Test
  void manyOfEachKind() throws Exception {
    survive(300);
  }

  @Tag("slow")
  @Test
  void aBlockListHasLimits() throws Exception {
    String blocks = "<Latest>QQ==</Latest>".repeat(50_001);
    assertThat(commit("long", ("<BlockList>" + blocks + "</BlockList>").getBytes(UTF_8)))
        .isEqualTo(400);
    assertThat(commit("deep", "<a>".repeat(2_000_000).getBytes(UTF_8))).isEqualTo(400);
  }

  private void survive(int usualCount) throws Exception {
    assertThat(commit("good", BLOCK_LIST.getBytes(UTF_8))).isEqualTo(201);
    for (long seed : Mutations.seeds(usualCount)) {
      Random random = Mutations.random(seed);
      String method =
          Mutations.pick(List.of("PUT", "PUT", "GET", "HEAD", "DELETE", "POST"), random);
      send(
          "name, seed " + seed,
          request(method, "/" + encoded("a/b/c.csv", random), "", new byte[1]));
      String listing =
          "&restype=container&comp=list&prefix=%s&delimiter=%s&marker=%s&maxresults=%s"
              .formatted(
                  encoded("a/", random),
                  encoded("/", random),
                  encoded("", random),
                  random.nextBoolean() ? "2" : encoded("2", random));
      send("listing, seed " + seed, request("GET", "", listing, new byte[0]));
      send(
          "block, seed " + seed,
          request(
              method, "/blocks", "&comp=block&blockid=" + encoded("Qg==", random), new byte[1]));
      String header =
          Mutations.pick(
              List.of("Range", "x-ms-range", "If-Match", "If-None-Match", "x-ms-version"), random);
      String value = spliced("bytes=1-3", random).replaceAll("[^ -~]", "");
      send(
          header + ", seed " + seed,
          request("GET", "/blob", "", new byte[0]).header(header, value));
      commit("XML, seed " + seed, spliced(BLOCK_LIST, random).getBytes(UTF_8));
      commit("bytes, seed " + seed, Mutations.damaged(BLOCK_LIST.getBytes(UTF_8), random));
    }
  }

  private int commit(String which, byte[] blockList) throws InterruptedException {
    send(which, request("PUT", "/blob", "&comp=block&blockid=QQ%3D%3D", "block".getBytes(UTF_8)));
    return send(which, request("PUT", "/blob", "&comp=blocklist", blockList));
  }

  private int send(String which, HttpRequest.Builder request) throws InterruptedException {
    long before = Mutations.allocated();
    try {
      HttpResponse<byte[]> reply =
          client.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
      int status = reply.statusCode();
      if (status >= 500
          || (status >= 400 && reply.headers().firstValue("x-ms-error-code").isEmpty())) {
        faults.add(which + ": status " + status);
      }
      if (Mutations.allocated() - before > Mutations.MEMORY_CAP) {
        faults.add(which + ": took too much memory");
      }
      if (reply.headers().allValues("Content-Type").contains("application/xml")) {
        Documents.texts(reply.body(), Set.of());
      }
      return status;
    } catch (IOException noReplyOrBadXml) {
      faults.add(which + ": " + noReplyOrBadXml);
      return 0;
    }
  }

  private static HttpRequest.Builder request(
      String method, String path, String query, byte[] body) {
    return HttpRequest.newBuilder(
            URI.create(LOCAL.warehouse().stage().replace("?", path + "?") + query))
        .timeout(Duration.ofSeconds(30))
        .method(method, HttpRequest.BodyPublishers.ofByteArray(body));
  }

  private static String encoded(String text, Random random) {
    return URLEncoder.encode(spliced(text, random), UTF_8);
  }

  private static String spliced(String text, Random random) {
    return Mutations.spliced(text, PIECES, 2000, random);
  }
}
