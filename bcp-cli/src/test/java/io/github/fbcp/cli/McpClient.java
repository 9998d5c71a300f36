package io.github.fbcp.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.github.fbcp.cli.terminal.Terminal;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Talks to an {@code fbcp mcp} in this process. Its JSON may have single quotes and bare names. */
final class McpClient implements AutoCloseable {
  private static final ObjectMapper LOOSE =
      JsonMapper.builder()
          .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
          .build();

  /** Whatever came that was not the awaited reply. */
  final List<JsonNode> others = new ArrayList<>();

  private final Writer requests;
  private final BufferedReader replies;
  private final CompletableFuture<Integer> exit;
  private int lastId;

  McpClient(Map<String, String> environment, String... options) throws IOException {
    Pipe in = Pipe.open();
    Pipe out = Pipe.open();
    requests = Channels.newWriter(in.sink(), UTF_8);
    replies = new BufferedReader(Channels.newReader(out.source(), UTF_8));
    PrintWriter printed = new PrintWriter(Channels.newWriter(out.sink(), UTF_8));
    Terminal terminal =
        new Terminal(
            Channels.newInputStream(in.source()),
            printed,
            new PrintWriter(Writer.nullWriter()),
            environment,
            false,
            stop -> {});
    String[] args = Stream.concat(Stream.of("mcp"), Stream.of(options)).toArray(String[]::new);
    exit =
        CompletableFuture.supplyAsync(
                () -> Main.run(terminal, args), work -> new Thread(work).start())
            .whenComplete((code, failure) -> printed.close());
    await(
        request(
            "initialize",
            "{protocolVersion: '2025-06-18', capabilities: {}, clientInfo: {name: 'test', version: '1'}}"));
    tell("notifications/initialized", "{}");
  }

  void sendLine(String line) throws IOException {
    requests.append(line).append('\n').flush();
  }

  void tell(String method, String params) throws IOException {
    send("{jsonrpc: '2.0', method: '" + method + "', params: " + params + "}");
  }

  /** Returns the request's id. */
  int request(String method, String params) throws IOException {
    send(
        "{jsonrpc: '2.0', id: " + ++lastId + ", method: '" + method + "', params: " + params + "}");
    return lastId;
  }

  private void send(String message) throws IOException {
    sendLine(LOOSE.readTree(message).toString());
  }

  int start(String tool, String arguments) throws IOException {
    return request(
        "tools/call",
        "{name: '" + tool + "', arguments: " + arguments + ", _meta: {progressToken: 'p'}}");
  }

  /** Returns the result of a request. */
  JsonNode await(int id) throws IOException {
    while (true) {
      JsonNode message = new ObjectMapper().readTree(replies.readLine());
      if (message.path("id").asInt() == id) {
        return message.required("result");
      }
      others.add(message);
    }
  }

  /** Returns what a call that must succeed gives. */
  JsonNode call(String tool, String arguments) throws IOException {
    JsonNode result = await(start(tool, arguments));
    assertThat(result.get("isError").asBoolean()).as(result.toString()).isFalse();
    assertThat(result.at("/content/0/text").asText()).hasSizeLessThanOrEqualTo(50_000);
    return result.get("structuredContent");
  }

  /** Returns the message of a call that must fail. */
  String refusal(String tool, String arguments) throws IOException {
    JsonNode result = await(start(tool, arguments));
    assertThat(result.get("isError").asBoolean()).as(arguments + " gave " + result).isTrue();
    return result.at("/structuredContent/error/message").asText();
  }

  void endInput() throws IOException {
    requests.close();
  }

  @Override
  public void close() throws IOException {
    try (replies) {
      endInput();
      for (String line = replies.readLine(); line != null; line = replies.readLine()) {
        others.add(new ObjectMapper().readTree(line));
      }
      assertThat(exit.orTimeout(1, MINUTES).join()).isZero();
    }
  }
}
