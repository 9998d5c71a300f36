package io.github.fbcp.cli.mcp;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.github.fbcp.cli.terminal.CommandFailure;
import io.github.fbcp.internal.failure.Failure;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;

/**
 * A tool's result: what its command prints with {@code --json}, as one object of bounded size.
 *
 * @param whole false if some of what was printed is missing already
 */
record Answer(ObjectNode body, boolean whole, boolean failed) {
  /** Some 12,000 tokens, which leaves an assistant room to think. */
  static final int MOST_CHARACTERS = 50_000;

  private static final int SHORTEST_TEXT = 200;
  private static final String INCOMPLETE =
      "Lists or long values were cut to fit the limit of "
          + MOST_CHARACTERS
          + " characters. Ask for less to see the rest.";

  /** Numbers keep the digits that they were printed with. */
  private static final ObjectMapper JSON =
      new ObjectMapper()
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .configure(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES, false);

  static Answer refusing(Failure refusal) {
    ObjectNode body = JSON.createObjectNode();
    body.putObject("error")
        .put("code", "usage")
        .put("message", CommandFailure.of(refusal).getMessage());
    return new Answer(body, true, true);
  }

  static Answer ofCommand(int exitCode, String out, boolean overflowed, String err) {
    ObjectNode body = JSON.createObjectNode();
    boolean whole = read(out, body) && !overflowed;
    if (exitCode != 0 && !body.has("error")) {
      body.putObject("error").put("message", err.strip());
    } else if (exitCode == 0 && !err.isBlank() && !body.has("notices")) {
      err.lines().forEach(body.putArray("notices")::add);
    }
    return new Answer(body, whole, exitCode != 0);
  }

  /** Takes an array, an object, or an array and then an error, as far as they are whole. */
  private static boolean read(String out, ObjectNode body) {
    try (JsonParser json = JSON.createParser(out)) {
      while (json.nextToken() != null) {
        if (json.hasToken(JsonToken.START_ARRAY)) {
          readMember("rows", json, body);
        } else {
          for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
            json.nextToken();
            readMember(name, json, body);
          }
        }
      }
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  private static void readMember(String name, JsonParser json, ObjectNode body) throws IOException {
    if (!json.hasToken(JsonToken.START_ARRAY)) {
      body.set(name, JSON.readTree(json));
      return;
    }
    ArrayNode items = body.putArray(name);
    while (json.nextToken() != JsonToken.END_ARRAY) {
      items.add(JSON.<JsonNode>readTree(json));
    }
  }

  McpSchema.CallToolResult toResult() {
    ObjectNode shown = whole ? body : body.put("incomplete", INCOMPLETE);
    // Long values give way first, and then whole items from the end of each list.
    for (int room = MOST_CHARACTERS; room > 0 && isTooLong(shown); room = room * 3 / 4) {
      shown = cut(room);
    }
    return McpSchema.CallToolResult.builder()
        .addTextContent(shown.toString())
        .structuredContent(shown)
        .isError(failed)
        .build();
  }

  private static boolean isTooLong(JsonNode value) {
    return value.toString().length() > MOST_CHARACTERS;
  }

  /** A copy in which each list has about that many characters, and each value a tenth of them. */
  private ObjectNode cut(int room) {
    int longest = Math.max(SHORTEST_TEXT, room / 10);
    ObjectNode copy = JSON.createObjectNode();
    body.forEachEntry(
        (name, member) -> {
          if (!member.isArray()) {
            copy.set(name, shortened(member, longest));
            return;
          }
          ArrayNode items = copy.putArray(name);
          int left = room;
          for (JsonNode item : member) {
            JsonNode shown = shortened(item, longest);
            left -= shown.toString().length() + 1;
            if (left < 0) {
              break;
            }
            items.add(shown);
          }
        });
    return copy.put("incomplete", INCOMPLETE);
  }

  private static JsonNode shortened(JsonNode value, int longest) {
    if (value.isObject()) {
      ObjectNode copy = JSON.createObjectNode();
      value.forEachEntry((name, member) -> copy.set(name, shortened(member, longest)));
      return copy;
    } else if (value.isArray()) {
      return JSON.createArrayNode()
          .addAll(value.valueStream().map(item -> shortened(item, longest)).toList());
    }
    String text = value.asText();
    return value.isTextual() && text.codePointCount(0, text.length()) > longest
        ? TextNode.valueOf(text.substring(0, text.offsetByCodePoints(0, longest)) + "...")
        : value;
  }
}
