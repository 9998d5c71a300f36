package io.github.fbcp.cli.job;

import io.github.fbcp.Copy;
import io.github.fbcp.CopyJob;
import io.github.fbcp.FbcpException;
import io.github.fbcp.Warehouse;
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

/** A job's YAML file. Each mistake in it is thrown with its line. */
final class JobFile {
  private static final List<String> JOB_KEYS =
      List.of("name", "source", "defaults", "tables", "parallel", "lease");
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

  private final Path path;
  private final Terminal terminal;
  private final Value root;
  private final Map<String, Value> job;

  JobFile(Path path, Terminal terminal, Variables variables) {
    this.path = path;
    this.terminal = terminal;
    root = new YamlFile(path, variables).read("a job's file");
    job = root.members(JOB_KEYS);
  }

  /** The job with no tables, which is all that its status and a reset need. */
  CopyJob named(Warehouse warehouse) {
    CopyJob named = required("name").as(warehouse::job);
    Optional.ofNullable(job.get("lease"))
        .ifPresent(lease -> lease.as(text -> named.lease(new Converters.Time().convert(text))));
    return named;
  }

  CopyJob whole(Warehouse warehouse) {
    Path home = Objects.requireNonNullElse(path.getParent(), Path.of(""));
    CopyJob whole = named(warehouse).home(home);
    Optional.ofNullable(job.get("parallel"))
        .ifPresent(count -> count.as(text -> whole.parallel(Integer.parseInt(text))));
    LoadKeys load = new LoadKeys(terminal, home);
    Map<String, Value> defaults = new LinkedHashMap<>();
    Optional.ofNullable(job.get("source")).ifPresent(source -> defaults.putAll(source(source)));
    Optional.ofNullable(job.get("defaults")).ifPresent(given -> defaults.putAll(keys(given, load)));
    Value tables = required("tables");
    if (tables.items().isEmpty()) {
      throw tables.mistake("the job has no tables");
    }
    tables.items().forEach(entry -> add(whole, entry, defaults, load));
    return whole;
  }

  private Value required(String key) {
    Value value = job.get(key);
    if (value == null) {
      throw root.mistake("the job needs the key " + key);
    }
    return value;
  }

  /** An entry's values, by the names that load has for them. */
  private static Map<String, Value> keys(Value entry, LoadKeys load) {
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

  private void add(CopyJob whole, Value entry, Map<String, Value> defaults, LoadKeys load) {
    Map<String, Value> values = withDefaults(entry, defaults, load);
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
      copy = whole.copy(command.source(environment));
    } catch (CommandFailure | FbcpException e) {
      throw entry.mistake(String.valueOf(e.getMessage()));
    }
    copy.into(command.table()).options(command::applyTo).definedAt(path.toString(), entry.line);
    values.forEach((key, value) -> describe(copy, key, value, values));
  }

  /** Leaves out the defaults that do not suit the entry, and refuses such keys of its own. */
  private static Map<String, Value> withDefaults(
      Value entry, Map<String, Value> defaults, LoadKeys load) {
    Map<String, Value> own = keys(entry, load);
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
    boolean cdc = way.filter(JobFile::isCdc).isPresent();
    Value mode = values.get("mode");
    boolean merges = mode == null ? cdc : mode.text().equalsIgnoreCase("merge");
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
