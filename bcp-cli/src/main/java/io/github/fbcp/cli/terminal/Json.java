package io.github.fbcp.cli.terminal;

import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.core.io.SerializedString;
import io.github.fbcp.internal.failure.Wording;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes maps, lists and plain values as JSON. */
public final class Json {
  private Json() {}

  public static void print(PrintWriter out, Object value) {
    try (JsonGenerator json = generator(out)) {
      write(json, value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    out.println();
    out.flush();
  }

  static JsonGenerator generator(PrintWriter out) throws IOException {
    return new JsonFactoryBuilder()
        .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
        .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
        .characterEscapes(new TerminalEscapes())
        .build()
        .createGenerator(out);
  }

  static void write(JsonGenerator json, @Nullable Object value) throws IOException {
    if (value instanceof Map<?, ?> members) {
      json.writeStartObject();
      for (Map.Entry<?, ?> member : members.entrySet()) {
        json.writeFieldName(String.valueOf(member.getKey()));
        write(json, member.getValue());
      }
      json.writeEndObject();
    } else if (value instanceof Collection<?> items) {
      json.writeStartArray();
      for (Object item : items) {
        write(json, item);
      }
      json.writeEndArray();
    } else {
      // Many readers of JSON would make a float of a decimal.
      json.writeObject(value instanceof BigDecimal decimal ? decimal.toPlainString() : value);
    }
  }

  /** An object with these members, in this order. */
  public static Map<String, @Nullable Object> object(
      List<String> names, @Nullable Object... values) {
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    for (int i = 0; i < values.length; i++) {
      members.put(names.get(i), values[i]);
    }
    return members;
  }

  /** An enum constant as options and JSON spell it. */
  public static String word(Enum<?> constant) {
    return word(constant.name());
  }

  public static String word(String constant) {
    return constant.toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** JSON allows the C1 controls as they are, but terminals obey them. */
  private static final class TerminalEscapes extends CharacterEscapes {
    @Override
    public int[] getEscapeCodesForAscii() {
      return standardAsciiEscapesForJSON();
    }

    @Override
    public @Nullable SerializableString getEscapeSequence(int c) {
      return c < 0xA0 ? new SerializedString(Wording.printable(Character.toString(c))) : null;
    }
  }
}
