package io.github.fbcp.cli.mcp;

import io.github.fbcp.cli.terminal.Json;
import io.github.fbcp.internal.failure.Failure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;

/** A command's option or parameter as a tool's argument: {@code --max-errors} is max_errors. */
record Argument(ArgSpec spec) {
  private static final Set<Class<?>> WHOLE =
      Set.of(int.class, long.class, Integer.class, Long.class);

  String name() {
    String word =
        spec instanceof OptionSpec option ? option.longestName().substring(2) : spec.paramLabel();
    return word.toLowerCase(Locale.ROOT).replace('-', '_');
  }

  /** Its JSON Schema. */
  Map<String, Object> schema(String description) {
    Map<String, Object> schema = new LinkedHashMap<>();
    Map<String, Object> list = Map.of("type", "array", "items", Map.of("type", "string"));
    if (isFlag()) {
      schema.put("type", "boolean");
    } else if (hasOptionalValue()) {
      schema.put("anyOf", List.of(Map.of("type", "boolean"), list));
    } else if (spec.typeInfo().isMap()) {
      schema.put("type", "object");
      schema.put("additionalProperties", Map.of("type", "string"));
    } else if (spec.isMultiValue()) {
      schema.putAll(list);
    } else {
      boolean whole = WHOLE.contains(spec.type()) && spec.converters().length == 0;
      schema.put("type", whole ? "integer" : "string");
    }
    if (spec.type().isEnum()) {
      schema.put(
          "enum",
          Arrays.stream(spec.type().getEnumConstants())
              .map(constant -> Json.word((Enum<?>) constant))
              .toList());
    }
    schema.put("description", description);
    return schema;
  }

  /** The help of the command, and the form of a value where that says more than its type. */
  String description() {
    String help = String.join(" ", spec.description());
    return spec.paramLabel().matches(".*[=:].*")
        ? help + " Form: " + spec.paramLabel() + "."
        : help;
  }

  private boolean isFlag() {
    return spec.typeInfo().isBoolean();
  }

  private boolean hasOptionalValue() {
    return spec.isOption() && !isFlag() && spec.arity().min() == 0;
  }

  /** The texts in a JSON value. True is one empty text, and one value will do for a list. */
  List<String> texts(Object value) {
    if (value instanceof Boolean on && (isFlag() || hasOptionalValue())) {
      return on ? List.of("") : List.of();
    } else if (isFlag()) {
      throw wrong("true or false");
    } else if (spec.typeInfo().isMap()) {
      return pairs(value);
    } else if (value instanceof List<?> items && spec.isMultiValue()) {
      return items.stream().map(this::text).toList();
    }
    return List.of(text(value));
  }

  private List<String> pairs(Object value) {
    if (!(value instanceof Map<?, ?> members)) {
      throw wrong("an object");
    }
    List<String> pairs = new ArrayList<>();
    members.forEach(
        (key, member) -> {
          if (text(key).contains("=")) {
            throw wrong("no key that holds =");
          }
          pairs.add(text(key) + "=" + text(member));
        });
    return pairs;
  }

  private String text(@Nullable Object value) {
    if (!(value instanceof String || value instanceof Number || value instanceof Boolean)) {
      throw wrong(spec.isMultiValue() ? "only text and numbers" : "one value");
    }
    String text = value.toString();
    // Where a value is optional, picocli would take this one for another option.
    if (hasOptionalValue() && text.startsWith("-")) {
      throw wrong("no value that starts with a dash");
    }
    return text;
  }

  /** One value as a word of the command line. Attached, it cannot pass for an option. */
  String word(String text) {
    if (!(spec instanceof OptionSpec option)) {
      return text;
    }
    return option.longestName() + (isFlag() ? "" : "=" + text);
  }

  private Failure wrong(String expected) {
    return Failure.usage("the argument " + name() + " takes " + expected);
  }
}
