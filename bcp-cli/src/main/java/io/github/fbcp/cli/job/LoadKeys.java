package io.github.fbcp.cli.job;

import io.github.fbcp.cli.job.YamlFile.Value;
import io.github.fbcp.cli.load.LayoutOptions;
import io.github.fbcp.cli.load.LoadCommand;
import io.github.fbcp.cli.options.Parsers;
import io.github.fbcp.cli.terminal.Terminal;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The options of load as keys of a job file. They are read by load's own parser. */
final class LoadKeys {
  private final Terminal terminal;
  private final Path home;
  private final Map<String, OptionSpec> options = new LinkedHashMap<>();
  private final Set<String> forFiles;
  private final Set<String> forDatabases;

  /** Takes the folder from which relative paths start. */
  LoadKeys(Terminal terminal, Path home) {
    this.terminal = terminal;
    this.home = home;
    CommandSpec load = parser(new LoadCommand(terminal)).getCommandSpec();
    load.options().forEach(option -> options.put(key(option), option));
    options.keySet().removeAll(keysOf(load, "warehouse"));
    options.keySet().removeAll(keysOf(load, "json"));
    forFiles = keysOf(load, "reading");
    forDatabases = keysOf(load, "jdbc");
  }

  private static CommandLine parser(LoadCommand command) {
    return Parsers.configured(new CommandLine(command));
  }

  private static String key(OptionSpec option) {
    return option.longestName().substring(2);
  }

  private static Set<String> keysOf(CommandSpec command, String mixin) {
    return Parsers.optionsOf(command, mixin)
        .map(name -> name.substring(2))
        .collect(Collectors.toSet());
  }

  Set<String> keys() {
    return options.keySet();
  }

  /** Whether the option means anything for that kind of source. */
  boolean suits(String key, boolean files) {
    return !(files ? forDatabases : forFiles).contains(key);
  }

  /** The command as if it had been given these options and files. */
  LoadCommand parse(Value entry, Map<String, Value> values, List<Value> files) {
    List<String> arguments = new ArrayList<>();
    values.forEach(
        (key, value) -> {
          OptionSpec option = options.get(key);
          if (option != null) {
            arguments(option, value).forEach(arguments::add);
          }
        });
    arguments.add("--");
    files.stream().map(this::source).forEach(arguments::add);
    LoadCommand command = new LoadCommand(terminal);
    try {
      parser(command).parseArgs(arguments.toArray(String[]::new));
    } catch (CommandLine.ParameterException e) {
      Value wrong =
          e.getArgSpec() instanceof OptionSpec option
              ? values.getOrDefault(key(option), entry)
              : entry;
      throw wrong.mistake(
          String.valueOf(e.getMessage())
              .replaceFirst("^Invalid value for option '--([^']*)'( \\([^)]*\\))?", "$1"));
    }
    return command;
  }

  private Stream<String> arguments(OptionSpec option, Value value) {
    String name = option.longestName();
    if (option.arity().max() == 0 || (option.arity().min() == 0 && value.asFlag().isPresent())) {
      return value.flag() ? Stream.of(name) : Stream.empty();
    }
    Stream<String> texts;
    if (option.typeInfo().isMap() && value.isMapping()) {
      texts = value.members().values().stream().map(pair -> pair.key + "=" + pair.text());
    } else {
      List<Value> items = option.isMultiValue() ? value.items() : List.of(value);
      texts = items.stream().map(item -> isPath(option, item) ? path(item) : item.text());
    }
    return texts.map(text -> name + "=" + text);
  }

  private static boolean isPath(OptionSpec option, Value value) {
    return option.longestName().equals("--layout")
        ? !value.text().equals(LayoutOptions.TARGET)
        : option.auxiliaryTypes()[0] == Path.class;
  }

  private String path(Value value) {
    return value.as(home::resolve).toString();
  }

  /** A glob is no path on Windows, so it is joined as text. */
  private String source(Value file) {
    String text = file.text();
    if (text.equals("-")) {
      throw file.mistake("a job cannot read standard input");
    }
    boolean whole = text.contains("://") || text.isEmpty() || new File(text).isAbsolute();
    return whole || home.toString().isEmpty() ? text : home + File.separator + text;
  }
}
