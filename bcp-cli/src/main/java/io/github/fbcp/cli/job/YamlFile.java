package io.github.fbcp.cli.job;

import io.github.fbcp.FbcpException;
import io.github.fbcp.cli.terminal.CommandFailure;
import io.github.fbcp.cli.terminal.TextFile;
import io.github.fbcp.internal.failure.Wording;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import picocli.CommandLine;

/**
 * A YAML file whose values are all text, so that 007 and NO stay as they are written. Each value
 * knows its line.
 */
final class YamlFile {
  private static final int MOST_MEGABYTES = 3;
  private static final int MOST_CHARACTERS = MOST_MEGABYTES << 20;
  private static final String NO_BREAK_SPACE = "\u00A0";

  private final Path path;
  private final Variables variables;

  YamlFile(Path path, Variables variables) {
    this.path = path;
    this.variables = variables;
  }

  /** The whole document, under the name by which messages call it. */
  Value read(String name) {
    String text;
    try {
      text = TextFile.read(path, MOST_MEGABYTES);
    } catch (CommandFailure e) {
      throw CommandFailure.usage(String.valueOf(e.getMessage()));
    }
    Node root = compose(text);
    checkExpandedSize(root);
    return new Value(name, line(root.getStartMark()), root);
  }

  private Node compose(String text) {
    LoadSettings settings =
        LoadSettings.builder()
            .setCodePointLimit(MOST_CHARACTERS)
            .setMaxAliasesForCollections(Integer.MAX_VALUE)
            // The parser copies what it holds of a long value each time that it refills.
            .setBufferSize(text.length() + 1)
            .build();
    try {
      return new Compose(settings)
          .composeString(text)
          .orElseThrow(() -> mistake(1, "the file is empty"));
    } catch (MarkedYamlEngineException e) {
      throw mistake(
          line(e.getProblemMark()), "this is not valid YAML: " + problem(e) + noBreakSpace(text));
    } catch (ReaderException e) {
      throw mistake(
          lineOf(Character.toString(e.getCodePoint()), text),
          String.format(Locale.ROOT, "YAML does not allow the character U+%04X", e.getCodePoint()));
    } catch (YamlEngineException e) {
      throw mistake(1, "this is not valid YAML: " + e.getMessage());
    } catch (NumberFormatException e) {
      // The parser reads an escape's eight digits as an int.
      throw mistake(lineOf("\\U", text), "this is not valid YAML: \\U names no character");
    } catch (StackOverflowError e) {
      throw mistake(1, "the file is nested too deeply");
    }
  }

  /** The parser's words, less the text that they quote, which may be a password. */
  private static String problem(MarkedYamlEngineException e) {
    return e.getProblem()
        .replaceFirst("(found undefined (?:alias|tag handle)) .*", "$1")
        .replaceFirst(
            "(?s)(expected escape sequence|found unknown escape character) .*",
            "a backslash starts no known escape. Single quotes keep it as it is");
  }

  /** Text that is copied from a web page has these, and the parser blames something else. */
  private static String noBreakSpace(String text) {
    return text.contains(NO_BREAK_SPACE)
        ? ". Line "
            + lineOf(NO_BREAK_SPACE, text)
            + " has a no-break space, which is no space to YAML"
        : "";
  }

  private static int lineOf(String part, String text) {
    return TextFile.lineAfter(text.substring(0, Math.max(0, text.indexOf(part))));
  }

  /** A few aliases can stand for a great deal of text, or for themselves. */
  private void checkExpandedSize(Node root) {
    Deque<Node> unseen = new ArrayDeque<>(List.of(root));
    for (int size = 0; !unseen.isEmpty(); size++) {
      Node node = unseen.pop();
      if (node instanceof ScalarNode scalar) {
        size += scalar.getValue().length();
      } else if (node instanceof SequenceNode list) {
        unseen.addAll(list.getValue());
      } else if (node instanceof MappingNode mapping) {
        mapping
            .getValue()
            .forEach(pair -> Collections.addAll(unseen, pair.getKeyNode(), pair.getValueNode()));
      }
      if (size + unseen.size() > MOST_CHARACTERS) {
        throw mistake(
            line(node.getStartMark()),
            "with its aliases written out, the file is larger than the limit of "
                + MOST_MEGABYTES
                + " MB");
      }
    }
  }

  private static int line(Optional<Mark> mark) {
    return mark.map(Mark::getLine).orElse(0) + 1;
  }

  private CommandFailure mistake(int line, String problem) {
    return CommandFailure.usage(
        path + ":" + line + ": " + problem + (problem.matches("(?s).*[.?]") ? "" : "."));
  }

  /** A key's value. */
  final class Value {
    final String key;
    final int line;
    private final Node node;

    private Value(String key, int line, Node node) {
      this.key = key;
      this.line = line;
      this.node = node;
    }

    CommandFailure mistake(String problem) {
      return YamlFile.this.mistake(line, problem);
    }

    String file() {
      return path.toString();
    }

    boolean isMapping() {
      return node instanceof MappingNode;
    }

    String text() {
      if (!(node instanceof ScalarNode scalar)) {
        throw mistake(key + " takes one value. Put it in quotes if it starts with { or [");
      } else if (scalar.isPlain() && scalar.getValue().isEmpty()) {
        throw mistake(key + " has no value. Put one in quotes if it starts with #, ! or &");
      }
      return variables.expand(
          scalar.getValue(), name -> mistake("the variable " + name + " is not set"));
    }

    boolean flag() {
      return asFlag().orElseThrow(() -> mistake(key + " is true or false"));
    }

    Optional<Boolean> asFlag() {
      return Optional.of(this)
          .filter(value -> node instanceof ScalarNode)
          .map(Value::text)
          .filter(text -> text.matches("(?i)true|false"))
          .map(Boolean::valueOf);
    }

    /** Reads the text, and blames the line for what the reader throws. */
    <T> T as(Function<String, T> reader) {
      try {
        return reader.apply(text());
      } catch (NumberFormatException e) {
        throw mistake(key + " takes a whole number");
      } catch (FbcpException | InvalidPathException | CommandLine.TypeConversionException e) {
        throw mistake(key + ": " + e.getMessage());
      }
    }

    /** A list's items. A single value is a list of one. */
    List<Value> items() {
      return node instanceof SequenceNode list
          ? list.getValue().stream()
              .map(item -> new Value(key, line(item.getStartMark()), item))
              .toList()
          : List.of(this);
    }

    Map<String, Value> members() {
      if (!(node instanceof MappingNode mapping)) {
        throw mistake("keys with values are expected in " + key);
      }
      Map<String, Value> members = new LinkedHashMap<>();
      for (NodeTuple member : mapping.getValue()) {
        int at = line(member.getKeyNode().getStartMark());
        String name = new Value("a key", at, member.getKeyNode()).text();
        Value value = new Value(name, at, member.getValueNode());
        if (members.put(name, value) != null) {
          throw value.mistake(name + " is given twice");
        }
      }
      return members;
    }

    /** The same, for a mapping that may have only these keys. */
    Map<String, Value> members(Collection<String> known) {
      // Between braces, a colon with no space after it joins a value to its key.
      return members(known, name -> "key " + Wording.quote(name.replaceFirst("(?s):.+", ":...")));
    }

    /** The same where an unknown key may be the part of a password that follows a comma. */
    Map<String, Value> secretMembers(Collection<String> known) {
      return members(known, name -> "key in " + key);
    }

    private Map<String, Value> members(Collection<String> known, UnaryOperator<String> shown) {
      Map<String, Value> members = members();
      for (Value member : members.values()) {
        if (!known.contains(member.key)) {
          throw member.mistake(
              "unknown " + shown.apply(member.key) + ". " + Spelling.hint(member.key, known));
        }
      }
      return members;
    }
  }
}
