package io.github.fbcp.internal.source.json;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.source.Cell;
import io.github.fbcp.internal.source.Limits;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One row as Jackson reads it: maps, lists, strings, booleans, nulls, and numbers as written. */
final class Tree {
  static final int LONGEST_NUMBER = 1000;
  private static final int DEEPEST = 256;

  private static final JsonFactory JSON = factory(DEEPEST);
  private static final JsonFactory WITHIN_ROW = factory(DEEPEST - 1);

  private record Numeral(String digits) {}

  private Tree() {}

  private static JsonFactory factory(int deepest) {
    return new JsonFactoryBuilder()
        // Python writes NaN, which --null can then name.
        .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
        .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
        .streamReadConstraints(
            StreamReadConstraints.builder()
                .maxNestingDepth(deepest)
                .maxNumberLength(LONGEST_NUMBER)
                .maxStringLength(Limits.FIELD_BYTES)
                .build())
        .build();
  }

  /**
   * Reads an object or array within a row. Returns null for a fault, which {@link #parse} names.
   */
  static @Nullable Object tryNested(byte[] bytes, int from, int to) {
    try {
      CharBuffer text = decode(bytes, from, to);
      try (JsonParser parser = WITHIN_ROW.createParser(text.array(), 0, text.limit())) {
        parser.nextToken();
        Object value = value(parser);
        return parser.nextToken() == null ? value : null;
      }
    } catch (IOException | Failure e) {
      return null;
    }
  }

  /**
   * Reads the one object that the bytes hold. A failure's line counts from their start.
   *
   * @param ifMalformed the code of a fault in the syntax
   */
  static Map<String, @Nullable Object> parse(byte[] bytes, int from, int to, ErrorCode ifMalformed)
      throws IOException {
    CharBuffer text = decode(bytes, from, to);
    try (JsonParser parser = JSON.createParser(text.array(), 0, text.limit())) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        value(parser);
        throw badRow("is not a JSON object, as each row must be").withValue(text.toString());
      }
      Map<String, @Nullable Object> row = members(parser);
      if (parser.nextToken() != null) {
        throw new JsonParseException(parser, "more follows the object on its line");
      }
      return row;
    } catch (StreamConstraintsException e) {
      throw new Failure(ErrorCode.LIMIT_EXCEEDED, limitBehind(e)).atLine(0);
    } catch (JsonParseException e) {
      JsonLocation place = e.getLocation();
      boolean cutOff =
          e instanceof JsonEOFException || e.getOriginalMessage().contains("end-of-input");
      throw new Failure(
              ifMalformed, "malformed JSON: " + (cutOff ? "the row breaks off" : reason(e)))
          .atLine(cutOff ? 0 : place.getLineNr() - 1);
    }
  }

  private static CharBuffer decode(byte[] bytes, int from, int to) {
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes, from, to - from));
    } catch (CharacterCodingException e) {
      throw badRow("the row holds bytes that are not valid text")
          .use("--encoding to name the file's encoding, such as windows-1252");
    }
  }

  private static Failure badRow(String problem) {
    return new Failure(ErrorCode.BAD_ROW, problem).atLine(0);
  }

  /** Jackson's words, without its advice to programmers. */
  private static String reason(JsonParseException e) {
    String words =
        e.getOriginalMessage()
            .replaceFirst("(?s)(: enable `| \\(for \\w+ starting| \\(not recognized as).*", "");
    return Character.toLowerCase(words.charAt(0)) + words.substring(1);
  }

  private static String limitBehind(StreamConstraintsException e) {
    String words = e.getOriginalMessage();
    if (words.contains("nesting")) {
      return "the row is nested deeper than the limit of " + DEEPEST + " levels";
    } else if (words.startsWith("Number")) {
      return "a number is longer than the limit of 1,000 digits";
    }
    return words.startsWith("Name")
        ? "a key is longer than the limit of 50,000 characters"
        : "a string is longer than the limit of 16 MB";
  }

  private static Map<String, @Nullable Object> members(JsonParser parser) throws IOException {
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      int before = members.size();
      parser.nextToken();
      members.put(key, value(parser));
      if (members.size() == before) {
        throw badRow("an object has the key " + Wording.quote(key) + " twice");
      }
    }
    return members;
  }

  private static @Nullable Object value(JsonParser parser) throws IOException {
    return switch (parser.currentToken()) {
      case START_OBJECT -> members(parser);
      case START_ARRAY -> {
        List<@Nullable Object> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          items.add(value(parser));
        }
        yield items;
      }
      case VALUE_STRING -> parser.getText();
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT ->
          parser.isNaN() ? parser.getDoubleValue() : new Numeral(parser.getText());
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      default -> null;
    };
  }

  /** Fills the cell with a value of a tree. One that is nested becomes compact JSON. */
  static void read(@Nullable Object value, Cell cell) throws IOException {
    if (value == null) {
      cell.setNull();
    } else if (value instanceof Boolean truth) {
      cell.setBoolean(truth);
    } else if (value instanceof Double notFinite) {
      cell.setDouble(notFinite);
    } else if (value instanceof Numeral number) {
      cell.setNumber(number.digits.getBytes(US_ASCII), 0, number.digits.length());
    } else {
      cell.setText(value instanceof String text ? text : compact(value));
      cell.quoted = true;
    }
  }

  private static String compact(Object value) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = JSON.createGenerator(text)) {
      write(value, out);
    }
    return text.toString();
  }

  private static void write(@Nullable Object value, JsonGenerator out) throws IOException {
    if (value instanceof Map<?, ?> members) {
      out.writeStartObject();
      for (Map.Entry<?, ?> member : members.entrySet()) {
        out.writeFieldName((String) member.getKey());
        write(member.getValue(), out);
      }
      out.writeEndObject();
    } else if (value instanceof List<?> items) {
      out.writeStartArray();
      for (Object item : items) {
        write(item, out);
      }
      out.writeEndArray();
    } else if (value instanceof Numeral number) {
      out.writeNumber(number.digits);
    } else if (value instanceof Double) {
      throw Failure.badValue("is within a nested value, and JSON has no such number")
          .withValue(value.toString());
    } else {
      out.writeObject(value);
    }
  }
}
