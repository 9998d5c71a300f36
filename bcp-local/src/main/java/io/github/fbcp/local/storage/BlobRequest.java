package io.github.fbcp.local.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Answers one request of Blob Storage's REST API. */
final class BlobRequest {
  private static final int MAX_PAGE = 5000;
  private static final int MAX_BLOCKS = 50_000;
  private static final int MAX_BLOCK_LIST_BYTES = 8 << 20;
  private static final int BUFFER_BYTES = 64 << 10;
  private static final Pattern RANGE = Pattern.compile("bytes=([0-9]{1,18})-([0-9]{1,18})?");

  private final HttpExchange exchange;
  private final BlobFolder blobs;
  private final Uploads uploads;

  BlobRequest(HttpExchange exchange, BlobFolder blobs, Uploads uploads) {
    this.exchange = exchange;
    this.blobs = blobs;
    this.uploads = uploads;
  }

  void answer(Sas sas) throws IOException {
    try (exchange) {
      set("x-ms-request-id", UUID.randomUUID().toString());
      header("x-ms-version").ifPresent(version -> set("x-ms-version", version));
      try {
        Map<String, String> query =
            Sas.parameters(Objects.toString(exchange.getRequestURI().getRawQuery(), ""));
        if (!sas.isIn(query)) {
          throw new Refusal(403, "AuthenticationFailed");
        }
        route(exchange.getRequestURI().getPath(), query);
      } catch (Refusal refusal) {
        refuse(refusal);
      } catch (IOException e) {
        refuse(new Refusal(500, "InternalError"));
      }
    }
  }

  private void route(String path, Map<String, String> query) throws IOException {
    if (!(path + "/").startsWith(Stage.PATH + "/")) {
      throw new Refusal(404, "ContainerNotFound");
    }
    String name = path.substring(Math.min(path.length(), Stage.PATH.length() + 1));
    String operation = (exchange.getRequestMethod() + " " + query.getOrDefault("comp", "")).trim();
    switch (name.isEmpty() ? "container " + operation : operation) {
      case "container GET list" -> list(query);
      case "container GET", "container HEAD" -> respond(200, -1);
      case "container PUT" -> throw new Refusal(409, "ContainerAlreadyExists");
      case "GET", "HEAD" -> get(name);
      case "PUT" -> publish(name, uploads.receive(exchange.getRequestBody()));
      case "PUT block" -> putBlock(name, query.getOrDefault("blockid", ""));
      case "PUT blocklist" -> putBlockList(name);
      case "DELETE" -> {
        blobs.delete(name, this::checkConditions);
        respond(202, -1);
      }
      default -> throw new Refusal(400, "UnsupportedOperation");
    }
  }

  private void list(Map<String, String> query) throws IOException {
    String size = query.getOrDefault("maxresults", Integer.toString(MAX_PAGE));
    String prefix = query.getOrDefault("prefix", "");
    if (!size.matches("[1-9][0-9]{0,8}") || !Documents.canHold(prefix)) {
      throw new Refusal(400, "InvalidQueryParameterValue");
    }
    sendXml(
        200,
        Documents.listing(
            blobs.list(prefix),
            prefix,
            query.getOrDefault("delimiter", ""),
            query.getOrDefault("marker", ""),
            Math.min(MAX_PAGE, Integer.parseInt(size))));
  }

  private void get(String name) throws IOException {
    BlobFolder.Opened opened = blobs.open(name);
    try (FileChannel bytes = opened.bytes()) {
      checkConditions(Optional.of(opened.blob()));
      describe(opened.blob());
      set("Content-Type", "application/octet-stream");
      long size = opened.blob().size();
      // HTTP ignores a malformed range, and Azure's SDK asks for an empty blob with "bytes=0--1".
      Matcher range = RANGE.matcher(header("x-ms-range").or(() -> header("Range")).orElse(""));
      if (isHead()) {
        set("Content-Length", Long.toString(size));
        respond(200, -1);
      } else if (range.matches()) {
        sendRange(bytes, size, range);
      } else {
        send(200, bytes, 0, size);
      }
    }
  }

  private void sendRange(FileChannel bytes, long size, Matcher range) throws IOException {
    long start = Long.parseLong(range.group(1));
    long end = range.group(2) == null ? size : Math.min(size, Long.parseLong(range.group(2)) + 1);
    if (start >= end) {
      set("Content-Range", "bytes */" + size);
      throw new Refusal(416, "InvalidRange");
    }
    set("Content-Range", "bytes " + start + "-" + (end - 1) + "/" + size);
    send(206, bytes, start, end);
  }

  private void send(int status, FileChannel bytes, long start, long end) throws IOException {
    respond(status, start == end ? -1 : end - start);
    ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES);
    for (long at = start; at < end; at += buffer.position()) {
      if (bytes.read(buffer.clear().limit((int) Math.min(BUFFER_BYTES, end - at)), at) < 0) {
        throw new IOException("The file shrank while it was read.");
      }
      exchange.getResponseBody().write(buffer.array(), 0, buffer.position());
    }
  }

  private void putBlock(String name, String id) throws IOException {
    if (id.isEmpty()) {
      throw new Refusal(400, "InvalidQueryParameterValue");
    }
    blobs.fileOf(name);
    uploads.putBlock(name, id, exchange.getRequestBody());
    respond(201, -1);
  }

  private void putBlockList(String name) throws IOException {
    byte[] document = exchange.getRequestBody().readNBytes(MAX_BLOCK_LIST_BYTES);
    List<String> ids = Documents.texts(document, Set.of("Latest", "Uncommitted", "Committed"));
    if (ids.size() > MAX_BLOCKS) {
      throw new Refusal(400, "BlockListTooLong");
    }
    checkConditions(blobs.find(name));
    publish(name, uploads.join(name, ids));
  }

  private void publish(String name, Path draft) throws IOException {
    try {
      describe(blobs.publish(name, draft, this::checkConditions));
    } finally {
      Files.deleteIfExists(draft);
    }
    respond(201, -1);
  }

  private void checkConditions(Optional<Blob> blob) throws Refusal {
    Predicate<String> matches =
        tag ->
            blob.isPresent()
                && (tag.equals("*") || tag.replace("\"", "").equals(blob.get().etag()));
    if (header("If-Match").filter(matches.negate()).isPresent()) {
      throw new Refusal(412, "ConditionNotMet");
    }
    if (header("If-None-Match").filter(matches).isPresent()) {
      throw exchange.getRequestMethod().equals("PUT")
          ? new Refusal(409, "BlobAlreadyExists")
          : new Refusal(412, "ConditionNotMet");
    }
  }

  private void describe(Blob blob) {
    set("ETag", '"' + blob.etag() + '"');
    set("Last-Modified", Documents.HTTP_DATE.format(blob.modified()));
    set("x-ms-creation-time", Documents.HTTP_DATE.format(blob.modified()));
    set("x-ms-blob-type", "BlockBlob");
  }

  private void refuse(Refusal refusal) throws IOException {
    set("x-ms-error-code", refusal.code());
    if (isHead()) {
      respond(refusal.status(), -1);
    } else {
      sendXml(refusal.status(), Documents.error(refusal.code()));
    }
  }

  private void sendXml(int status, String document) throws IOException {
    byte[] body = document.getBytes(UTF_8);
    set("Content-Type", "application/xml");
    respond(status, body.length);
    exchange.getResponseBody().write(body);
  }

  /**
   * Reads the request to its end first. Otherwise a client that is still sending would see a broken
   * connection, or its next request would lie unnoticed in the JDK's TLS buffer.
   */
  private void respond(int status, long length) throws IOException {
    exchange.getRequestBody().transferTo(OutputStream.nullOutputStream());
    exchange.sendResponseHeaders(status, length);
  }

  private boolean isHead() {
    return exchange.getRequestMethod().equals("HEAD");
  }

  private Optional<String> header(String name) {
    return Optional.ofNullable(exchange.getRequestHeaders().getFirst(name));
  }

  private void set(String name, String value) {
    exchange.getResponseHeaders().set(name, value);
  }
}
