package io.github.fbcp.cli.job;

import io.github.fbcp.Copy;
import io.github.fbcp.CopyJob;
import io.github.fbcp.FbcpException;
import io.github.fbcp.cli.job.YamlFile.Value;
import io.github.fbcp.cli.load.JdbcOptions;
import io.github.fbcp.cli.load.LoadCommand;
import io.github.fbcp.cli.options.Converters;
import io.github.fbcp.cli.options.Flags;
import io.github.fbcp.cli.terminal.CommandFailure;
import io.github.fbcp.cli.terminal.Terminal;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns the entries under a job's {@code tables} into its copies. */
final class JobEntries {
  private static final List<String> ENTRY_KEYS =
      List.of(
          "from",
          "files",
          "to",
          "exclude",
          "incremental",
          "lookback",
          "capture-instance",
          "source");
  private static final List<String> FOR_DATABASES =
      List.of("exclude", "incremental", "lookback", "capture-instance", "source");

  /** The keys that stand for an option of load. */
  private static final Map<String, String> SYNONYMS = Map.of("from", "from-table", "to", "table");

  private static final Map<String, String> SOURCE_KEYS =
      Map.of(
          "url",
          "from-jdbc",
          "user",
          "from-user",
          "driver-jar",
          "driver-jar",
          "password",
          "password");

  /** Commas part names, as they do in key, except between quotes or brackets. */
  private static final Pattern LISTED_NAME =
      Pattern.compile("(?:\"[^\"]*+\"|`[^`]*+`|\\[(?:[^\\]]|]])*+]|[^,])++");

  private final Terminal terminal;
  private final LoadKeys load;
  private final Map<String, Value> defaults = new LinkedHashMap<>();

  /** Takes the folder from which relative paths start. */
  JobEntries(Terminal terminal, Path home) {
    this.terminal = terminal;
    load = new LoadKeys(terminal, home);
  }

  void useSource(Value source) {
    defaults.putAll(source(source));
  }

  void useDefaults(Value given) {
    defaults.putAll(keys(given));
  }

  /** An entry's values, by the names that load has for them. */
  private Map<String, Value> keys(Value entry) {
    Map<String, Value> values = new LinkedHashMap<>();
    entry
        .members(Stream.concat(ENTRY_KEYS.stream(), load.keys().stream()).toList())
        .forEach(
            (key, value) -> {
              if (values.put(SYNONYMS.getOrDefault(key, key), value) != null) {
                throw value.mistake(key + " is given twice, under two names");
              } else if (key.equals("source")) {
                values.putAll(source(value));
              }
            });
    return values;
  }

  private static Map<String, Value> source(Value source) {
    Map<String, Value> values = new LinkedHashMap<>();
    source
        .secretMembers(new TreeSet<>(SOURCE_KEYS.keySet()))
        .forEach((key, value) -> values.put(SOURCE_KEYS.getOrDefault(key, key), value));
    Value url = values.get("from-jdbc");
    if (url == null || !url.text().startsWith("jdbc:")) {
      throw Objects.requireNonNullElse(url, source)
          .mistake("a source needs a url such as jdbc:postgresql://db.example.com/shop");
    }
    return values;
  }

  void add(Value entry, CopyJob job) {
    Map<String, Value> values = withDefaults(entry);
    Value files = values.get("files");
    if (!values.containsKey("table")) {
      throw entry.mistake("an entry needs the key to, which names its target");
    } else if (files == null && !values.containsKey("from-jdbc")) {
      throw entry.mistake("the job has no source to read this from");
    }
    LoadCommand command = load.parse(entry, values, files == null ? List.of() : files.items());
    Map<String, String> environment = new HashMap<>(terminal.environment());
    Optional.ofNullable(values.get("password"))
        .ifPresent(password -> environment.put(JdbcOptions.PASSWORD, password.text()));
    Copy copy;
    try {
      copy = job.copy(command.source(environment));
    } catch (CommandFailure | FbcpException e) {
      throw entry.mistake(String.valueOf(e.getMessage()));
    }
    copy.into(command.table()).options(command::applyTo).definedAt(entry.file(), entry.line);
    values.forEach((key, value) -> describe(copy, key, value, values));
  }

  /** Leaves out the defaults that do not suit the entry, and refuses such keys of its own. */
  private Map<String, Value> withDefaults(Value entry) {
    Map<String, Value> own = keys(entry);
    if (Stream.of("from-table", "query", "files").filter(own::containsKey).count() != 1) {
      throw entry.mistake("an entry needs one of from, query and files");
    }
    boolean files = own.containsKey("files");
    Predicate<String> suits =
        key -> load.suits(key, files) && !(files && FOR_DATABASES.contains(key));
    own.forEach(
        (key, value) -> {
          if (!suits.test(key)) {
            throw value.mistake(value.key + " is not for " + (files ? "files" : "a database"));
          }
        });
    Map<String, Value> values = new LinkedHashMap<>(defaults);
    values.keySet().removeIf(suits.negate());
    // One database's login must never be offered to another.
    if (own.containsKey("from-jdbc")) {
      values.keySet().removeAll(SOURCE_KEYS.values());
    }
    values.putAll(own);
    for (Map.Entry<String, String> unmet : unmetNeeds(values).entrySet()) {
      Value value = own.get(unmet.getKey());
      if (value != null) {
        throw value.mistake(value.key + " goes with " + unmet.getValue());
      }
      values.remove(unmet.getKey());
    }
    return values;
  }

  /** The keys that mean nothing for this way of copying, each with what it goes with. */
  private static Map<String, String> unmetNeeds(Map<String, Value> values) {
    Optional<Value> way =
        Optional.ofNullable(values.get("incremental")).filter(value -> value.asFlag().isEmpty());
    boolean cdc = way.filter(JobEntries::isCdc).isPresent();
    Value mode = values.get("mode");
    // A misspelt mode is the mistake to report, and not the key beside it.
    boolean merges = mode == null ? cdc : !mode.text().matches("(?i)append|overwrite");
    Map<String, String> unmet = new LinkedHashMap<>();
    Flags.when(way.isEmpty() || cdc, () -> unmet.put("lookback", "incremental by a column"));
    Flags.when(!cdc, () -> unmet.put("capture-instance", "incremental: cdc"));
    Flags.when(!merges && way.isEmpty(), () -> unmet.put("key", "mode: merge, or incremental"));
    Flags.when(!merges, () -> unmet.put("latest-by", "mode: merge"));
    return unmet;
  }

  private static boolean isCdc(Value way) {
    return way.text().equalsIgnoreCase("cdc");
  }

  private static void describe(Copy copy, String key, Value value, Map<String, Value> all) {
    switch (key) {
      case "exclude" ->
          value.items().stream()
              .flatMap(tables -> LISTED_NAME.matcher(tables.text()).results())
              .forEach(name -> copy.exclude(name.group()));
      case "new-files" -> Flags.when(!value.flag(), copy::everyFile);
      case "incremental" -> increment(copy, value, all);
      default -> {}
    }
  }

  /** False takes back a default. */
  private static void increment(Copy copy, Value way, Map<String, Value> all) {
    Value lookback = all.get("lookback");
    if (way.asFlag().isPresent()) {
      if (way.flag()) {
        throw way.mistake("incremental names a watermark column, or is cdc");
      }
    } else if (isCdc(way)) {
      copy.cdc();
      Optional.ofNullable(all.get("capture-instance")).map(Value::text).ifPresent(copy::cdc);
    } else {
      copy.watermark(way.text());
      if (lookback != null) {
        lookback.as(
            text ->
                text.matches("\\d+")
                    ? copy.lookback(Long.parseLong(text))
                    : copy.lookback(new Converters.Time().convert(text)));
      }
    }
  }
}
